import type { Job } from './job.js';

/** Surfaces that a tag makes transparent. */
export const transparency: Job = {
  isFor: ({ values }) => (values.opacity as number) < 1,
  load: () => [import('../../gl/passes/transparency.js')],
};
