// OpenCASCADE reads STEP. It is under the LGPL, so no build holds it: it lies in a folder of its own, with its notice.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './bundling.js';
import { serveKernel } from './occt-worker.js';
import { patch } from './package-patches.js';
import { generated } from './source-plugins.js';

const FOLDER = 'chunks/occt/';
const [SCRIPT, WASM] = ['occt-worker.js', 'occt-import-js.wasm'];
const packaged = (path) => join(root, 'node_modules/occt-import-js', path);
const read = (path) => readFileSync(packaged(path), 'utf8');
const { version } = JSON.parse(read('package.json'));

export const OCCT_NOTICE = `occt-import-js ${version}, with Open CASCADE Technology (LGPL-2.1)

meshlight reads STEP files with facilities provided by the Open CASCADE Technology software, through occt-import-js.
They lie in ${FOLDER}, with their licences in LICENSE.txt there, and you may replace them with your own build.
${WASM} is unchanged. ${SCRIPT} is occt-import-js.js as changed by meshlight in 2026: its two calls of the
Function constructor are replaced, and a function that answers the page's messages is added at its end.
The source is at https://github.com/kovacsv/occt-import-js, under the tag ${version}, with OpenCASCADE as a submodule.`;

/** By their paths in dist/. */
export function occtFiles() {
  const script = patch(read('dist/occt-import-js.js'), packaged('dist/occt-import-js.js'));
  const licenses = ['occt-import-js', 'occt'].map((name) => read(`dist/license.${name}.txt`));
  return {
    [FOLDER + SCRIPT]: `/*! ${OCCT_NOTICE} */\n${script}\n(${serveKernel})(self, occtimportjs);\n`,
    [FOLDER + WASM]: readFileSync(packaged(`dist/${WASM}`)),
    [`${FOLDER}LICENSE.txt`]: [OCCT_NOTICE, ...licenses].join('\n\n'),
  };
}

const urls = (path, base) =>
  `({ script: new URL('${path}${SCRIPT}', ${base}), wasm: new URL('${path}${WASM}', ${base}) })`;
const providing = (code, before = '') =>
  generated({ 'meshlight:occt': `${before}export const kernelUrls = () => ${code};` });

/** For each build, the plugin that provides `meshlight:occt`. */
export const occtPlaces = {
  dropIn: providing(urls('occt/', 'chunkFolder')),
  // Beside the script or, where that is inline, beside the page. A script knows its address only while it first runs.
  standalone: providing(
    urls(FOLDER, 'script || document.baseURI'),
    'const script = globalThis.document?.currentScript?.src;',
  ),
  // Vite and webpack copy the files that are named in just this way. A bundle in one classic script has no address.
  forBundlers: providing(
    `import.meta.url ? ${urls(`../../${FOLDER}`, 'import.meta.url')} : ${urls(`/${FOLDER}`, 'document.baseURI')}`,
  ),
};
