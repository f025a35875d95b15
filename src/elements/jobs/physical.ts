import type { Job } from './job.js';

/** Physical materials that a tag asks for. */
export const physical: Job = {
  isFor: ({ values }) => (values.metalness ?? values.roughness ?? values.emissive ?? values.normalMap ?? null) !== null,
  load: () => [import('../../gl/features/physical.js')],
};
