import { join } from 'node:path';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import { root } from '../lib/bundling.js';

/** The element classes are typed from the tables instead, which gives each property its help and a wider setter. */
const withoutElements = {
  name: 'without-elements',
  resolveId: (id) => (id === 'meshlight:define' ? '\0no-elements.d.ts' : undefined),
  load: (id) => (id === '\0no-elements.d.ts' ? 'export {};' : undefined),
};

/** core.d.ts, and shared.d.ts with the rest of the index less its elements. Only what the exports reach is kept. */
export async function sharedTypes() {
  const bundle = await rollup({
    input: { core: join(root, 'src/core/index.ts'), shared: join(root, 'src/index.ts') },
    treeshake: { moduleSideEffects: false },
    logLevel: 'silent',
    plugins: [withoutElements, dts({ tsconfig: join(root, 'tsconfig.build.json') })],
  });
  const { output } = await bundle.generate({ entryFileNames: '[name].d.ts', chunkFileNames: 'chunks/[name].d.ts' });
  return {
    files: Object.fromEntries(output.map(({ fileName, code }) => [fileName, code])),
    exportsOf: (entry) => output.find(({ name }) => name === entry).exports,
  };
}
