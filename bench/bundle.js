import { join } from 'node:path';
import { build } from 'esbuild';
import { cache } from './inputs/files.js';

/** Bundles each side by itself, so that three.js is shaken down to what that side uses. */
export function bundleSides() {
  const pages = [
    'timing',
    'meshlight',
    'formulas',
    'assemblies',
    'clips',
    'pictures',
    'plots',
    'plotly',
    'scans/meshlight',
    'scans/loaders-gl',
    'model-viewer',
    'online-3d-viewer',
    'volumes/meshlight',
    'volumes/niivue',
    'volumes/vtk',
    'splats/meshlight',
    'splats/spark',
    'splats/compare',
    'three/bare',
    'three/meshes',
    'three/sky',
    'three/three-mf',
    'three/viewers',
    'three/particles',
  ];
  return build({
    absWorkingDir: import.meta.dirname,
    entryPoints: {
      cloth: 'cloth/work.js',
      poses: 'poses/work.js',
      ...Object.fromEntries(pages.map((name) => [name, `pages/${name}.js`])),
    },
    // The poses' side reads no Draco, LAZ or 3MF data.
    external: [
      '/dist/*',
      '/peers/*',
      '*/draco.js',
      '*/draco-wasm.js',
      '*/laz-wasm.js',
      '*/compressed.js',
      '*/cut-holes.js',
      '*/manifold-wasm.js',
    ],
    alias: { url: './pages/volumes/no-url.js' },
    outdir: join(cache, 'code'),
    bundle: true,
    format: 'esm',
    target: 'es2022',
    minify: true,
    legalComments: 'none',
  });
}
