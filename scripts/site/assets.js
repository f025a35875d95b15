import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { importSource, root } from '../lib/bundling.js';
import { ASSET_FOLDERS } from './examples.js';

function readTags() {
  const { modules } = JSON.parse(readFileSync(join(root, 'dist/custom-elements.json'), 'utf8'));
  const elements = modules.flatMap((module) => module.declarations ?? []).filter(({ tagName }) => tagName);
  return elements.map(({ tagName, description = '', attributes = [] }) => ({
    name: tagName,
    description,
    attributes: attributes.map((attribute) => ({
      name: attribute.name,
      description: attribute.description ?? '',
      type: attribute.type?.text ?? '',
      default: attribute.default,
    })),
  }));
}

async function readFormats() {
  const { FORMATS, FORMAT_NAMES } = await importSource('src/core/formats/formats.ts');
  const tableExtensions = Object.values(FORMATS).flatMap(({ isTable, extensions }) => (isTable ? extensions : []));
  return { names: FORMAT_NAMES, tableExtensions };
}

const libraryPaths = () =>
  readdirSync(join(root, 'dist'), { recursive: true })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => /^(meshlight\.js|chunks\/.*\.\w+|THIRD-PARTY-LICENSES\.txt)$/.test(path));

/** Provides the modules that demo/site-data.d.ts declares. */
function siteData(examples) {
  const modules = {
    'site:examples': () => examples,
    'site:files': () => ASSET_FOLDERS.flatMap((folder) => readdirSync(folder)),
    'site:formats': readFormats,
    'site:library': libraryPaths,
    'site:tags': readTags,
    'site:viewers': () =>
      readTags()
        .map(({ name }) => name)
        .filter((name) => name.endsWith('-viewer')),
  };
  return {
    name: 'site-data',
    setup(builder) {
      builder.onResolve({ filter: /^site:/ }, ({ path }) => ({ path, namespace: 'site' }));
      builder.onLoad({ filter: /./, namespace: 'site' }, async ({ path }) => ({
        contents: JSON.stringify(await modules[path]()),
        loader: 'json',
      }));
    },
  };
}

/** Scripts are classic ones, since the sandbox has no origin and could load a module only with CORS headers. */
export async function bundleAssets(outdir, examples) {
  await build({
    absWorkingDir: join(root, 'demo'),
    entryPoints: [
      { in: 'home/main.ts', out: 'home' },
      { in: 'figures/main.ts', out: 'figures' },
      { in: 'search/main.ts', out: 'search' },
      { in: 'playground/main.ts', out: 'playground' },
      { in: 'sandbox/main.ts', out: 'sandbox' },
      { in: 'sandbox/embedded-files.ts', out: 'embedded-files' },
      ...['home', 'article', 'moon', 'gradient', 'manual', 'playground', 'sandbox'].map((name) => ({
        in: `styles/${name}.css`,
        out: name,
      })),
    ],
    plugins: [siteData(examples)],
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2022',
    logLevel: 'warning',
    outdir,
  });
}
