import type { Job } from './job.js';

/** Images on a surface. */
export const textures: Job = {
  isFor: ({ values }) => values.texture ?? values.normalMap,
  load: () => [import('../../load/textures.js'), import('../../gl/features/maps.js'), import('../../gl/textures.js')],
};
