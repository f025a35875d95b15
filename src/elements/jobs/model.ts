import type { Job } from './job.js';

/** Any model file or table. */
export const model: Job = {
  isFor: ({ values }) => values.src,
  load: () => [import('../../load/models.js'), import('../../core/scene/loaded-model.js')],
};
