import { fileURLToPath } from 'node:url';
import { neutralBasis } from './basis-plugin.js';
import { neutralGltfPackages } from './draco-plugin.js';
import { leanRegl } from './regl-plugin.js';
import { glsl, litCss } from './source-plugins.js';
import { studio } from './studio-plugin.js';

export const root = fileURLToPath(new URL('../../', import.meta.url));

/** What every build of the source needs, the unit tests' build included. */
export const sourceOptions = {
  absWorkingDir: root,
  bundle: true,
  target: 'es2022',
  logLevel: 'warning',
  // On a page with RequireJS, a UMD package such as papaparse would register there and export nothing to us.
  define: { 'define.amd': 'false' },
  loader: { '.wasm': 'binary' },
  plugins: [neutralGltfPackages, neutralBasis, glsl, litCss, leanRegl(root), studio(root)],
};
