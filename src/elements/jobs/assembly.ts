import type { Job } from './job.js';
import { model } from './model.js';

/** A model whose parts are styled, moved, cut or measured. */
export const assembly: Job = {
  isFor: ({ localName, values }) =>
    /^scene-(part|dimension)$/.test(localName) || values.explode || values.section || values.ruler || values.grid,
  load: () => [
    ...model.load(),
    import('../tags/mesh/assembly.js'),
    import('../tags/parts/part-content.js'),
    import('../tags/parts/dimension-content.js'),
    import('../features/drafting/drafting.js'),
    import('../../gl/passes/section.js'),
    import('../../gl/features/explode.js'),
  ],
};
