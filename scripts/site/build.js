import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from '../lib/bundling.js';
import { articlePage } from './article.js';
import { bundleAssets } from './assets.js';
import { ASSET_FOLDERS, readExamples } from './examples.js';
import { gradientPage } from './gradient.js';
import { homePage } from './home.js';
import { manualPages } from './manual.js';
import { moonPage } from './moon.js';
import { playgroundPages } from './playground.js';
import { searchIndex } from './search.js';

export const SITE_FOLDER = join(root, 'site-dist');

/** The library and the models lie beside the pages, so that the markup on show is the markup that runs. */
export async function buildSite(folder) {
  rmSync(folder, { recursive: true, force: true });
  for (const name of ['meshlight.js', 'meshlight.standalone.js', 'chunks', 'THIRD-PARTY-LICENSES.txt']) {
    cpSync(join(root, 'dist', name), join(folder, name), { recursive: true });
  }
  for (const assets of ASSET_FOLDERS) cpSync(assets, folder, { recursive: true });

  const examples = readExamples();
  const files = {
    'icon.svg': readFileSync(join(root, 'demo/icon.svg')),
    'index.html': homePage(examples),
    'article.html': articlePage(),
    'moon.html': moonPage(),
    'gradient.html': gradientPage(),
    ...playgroundPages(examples),
    ...manualPages(),
    'docs/search.json': await searchIndex(),
  };
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  await bundleAssets(join(folder, 'assets'), examples);
}
