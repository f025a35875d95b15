import { transformSync } from 'esbuild';
import { bundle } from './bundling.js';
import { bundleInChunks } from './drop-in.js';
import { occtPlaces } from './occt.js';
import { privateLit } from './package-patches.js';
import { generated } from './source-plugins.js';
import { TAGS } from './tags.js';

/** The page hands a format's WebAssembly to the worker when a file needs it, so the worker carries no copy. */
const withoutAssets = {
  name: 'without-assets',
  load: { filter: { id: /-wasm\.ts$/ }, handler: () => 'export default undefined;' },
};

const CLASSIC_SCRIPT = { format: 'iife', codeSplitting: false, minify: true, comments: false };

/** Provides `meshlight:worker`; `code` is the expression that `workerCode()` resolves to. */
const workerModule = (code, more) =>
  generated({ 'meshlight:worker': `export const workerCode = async (kind) => (${code});`, ...more });

const within = (folder, chunks) =>
  chunks.map(({ fileName, code, moduleIds }) => ({ fileName: folder + fileName, code, moduleIds }));

async function dropIn() {
  const [mesh, table] = await Promise.all(
    ['mesh', 'table'].map((kind) =>
      bundleInChunks(`src/load/workers/${kind}.ts`, {
        scriptName: `${kind}-worker-[hash].js`,
        folder: 'worker/',
        plugins: [withoutAssets],
      }),
    ),
  );
  const names = JSON.stringify({ mesh: mesh[0].fileName, table: table[0].fileName });
  const page = await bundleInChunks('src/index.ts', {
    scriptName: 'meshlight.js',
    folder: 'chunks/',
    plugins: [privateLit, occtPlaces.dropIn, workerModule(`{ url: new URL(${names}[kind], chunkFolder) }`)],
  });
  return [...page, ...within('chunks/', [...mesh, ...table])];
}

/** A classic script is read in its page's encoding, so it keeps to ASCII. */
async function standalone(inlineWorker) {
  const [{ code, moduleIds }] = await bundle({
    input: 'src/standalone.ts',
    plugins: [privateLit, occtPlaces.standalone, inlineWorker],
    output: CLASSIC_SCRIPT,
  });
  // Only a parser can tell a name, which needs another kind of escape. That leaves regular expressions and tagged text.
  const ascii = transformSync(code, { charset: 'ascii', minifyWhitespace: true }).code;
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return [{ fileName: 'meshlight.standalone.js', code: ascii.replace(/[\x80-\uffff]/g, escape), moduleIds }];
}

async function forBundlers(inlineWorker) {
  const tags = Object.fromEntries(TAGS.map((tag) => [tag, `meshlight:define/${tag}`]));
  const chunks = await bundle({
    input: { index: 'src/index.ts', core: 'src/core/index.ts', ...tags },
    external: [/^lit($|\/)/, '@lit/reactive-element', 'tweakpane', 'earcut', 'sval'],
    plugins: [occtPlaces.forBundlers, inlineWorker],
    output: { chunkFileNames: 'chunks/[name]-[hash].js', comments: { legal: false, jsdoc: false } },
  });
  return within('lib/', chunks);
}

/** The files for dist/, not yet written. */
export async function buildBundles() {
  // Outside the drop-in, the worker is one string, which no bundler can lose.
  const [worker] = await bundle({ input: 'src/load/worker.ts', plugins: [withoutAssets], output: CLASSIC_SCRIPT });
  const inlineWorker = workerModule(`{ text: (await import('meshlight:worker-text')).default }`, {
    'meshlight:worker-text': `export default ${JSON.stringify(worker.code)};`,
  });
  return (await Promise.all([dropIn(), standalone(inlineWorker), forBundlers(inlineWorker)])).flat();
}
