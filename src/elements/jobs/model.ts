import type { Job } from './job.js';

/** Any model file, or a table in a mesh tag. */
export const model: Job = {
  isFor: ({ localName, values }) => values.src && /mesh|particle/.test(localName),
  load: () => [
    import('../../load/models.js'),
    import('../../core/scene/loaded-model.js'),
    import('../features/stray-tags.js'),
  ],
};
