import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { packagePatches } from './package-patches.js';
import { generated, glsl, litCss, temmlCss, wasm } from './source-plugins.js';
import { defineModules } from './tags.js';

export const root = fileURLToPath(new URL('../../', import.meta.url));

/** Bundles the source in memory, and resolves to the chunks. `plugins` come before those that every build needs. */
export async function bundle({ plugins = [], ...options }) {
  const { output } = await build({
    cwd: root,
    platform: 'browser',
    write: false,
    // On a page with RequireJS, a UMD package such as papaparse would register there and export nothing to us.
    transform: { target: 'es2022', define: { 'define.amd': 'false' } },
    checks: { ineffectiveDynamicImport: false, pluginTimings: false, sourcemapBroken: false },
    plugins: [
      ...plugins,
      generated({ ...defineModules(root), 'meshlight:studio': studio }),
      packagePatches,
      glsl,
      temmlCss,
      litCss,
      wasm,
    ],
    ...options,
  });
  return output;
}

/** Imports a module of the source into this process, without the code that it loads on demand. */
export async function importSource(input, ...plugins) {
  const withoutLazyCode = {
    name: 'without-lazy-code',
    resolveId: (id, _, { kind }) => (kind === 'dynamic-import' ? false : undefined),
  };
  const [{ code }] = await bundle({ input, platform: 'node', plugins: [withoutLazyCode, ...plugins] });
  return import(`data:text/javascript;base64,${Buffer.from(code).toString('base64')}`);
}

let baking;

/** The built-in environment, blurred for each roughness, and the tables of the BRDF. */
async function studio() {
  const baked = await (baking ??= importSource('scripts/studio/bake.js'));
  return `export default ${JSON.stringify(baked)};`;
}
