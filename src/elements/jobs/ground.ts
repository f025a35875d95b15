import type { Job } from './job.js';

/** A shadow on the ground. */
export const ground: Job = {
  isFor: ({ values }) => values.groundShadow,
  load: () => [import('../features/ground-shadow.js'), import('../../gl/passes/ground-shadow.js')],
};
