// Writes dist/. With --bundles, skips the type declarations, which take longest.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cssData, htmlData } from './describe/editor-data.js';
import { manifest } from './describe/manifest.js';
import { buildBundles } from './lib/bundles.js';
import { root } from './lib/bundling.js';
import { bundledLicenses } from './lib/licenses.js';
import { occtFiles } from './lib/occt.js';

const dist = join(root, 'dist');
const withTypes = !process.argv.includes('--bundles');

const chunks = await buildBundles();
const texts = {
  'custom-elements.json': manifest(),
  'meshlight.html-data.json': htmlData(),
  'meshlight.css-data.json': cssData(),
  'THIRD-PARTY-LICENSES.txt': bundledLicenses(chunks),
  ...occtFiles(),
  // These entries exist for their typings.
  'lib/react.js': "import './index.js';\n",
  'lib/vue.js': "import './index.js';\n",
  ...(withTypes && (await (await import('./describe/declarations.js')).declarations())),
};
const files = new Map([
  ...chunks.map(({ fileName, code }) => [join(dist, fileName), code]),
  ...Object.entries(texts).map(([name, text]) => [join(dist, name), text]),
]);

// Old files go only after the new ones are written, so that a page being served never finds dist/ empty.
for (const [path, contents] of files) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}
for (const name of readdirSync(dist, { recursive: true })) {
  const isRebuilt = name.endsWith('.js') || (withTypes && name.endsWith('.d.ts'));
  if (isRebuilt && !files.has(join(dist, name))) rmSync(join(dist, name), { force: true });
}
