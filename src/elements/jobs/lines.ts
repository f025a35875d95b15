import type { Job } from './job.js';

/** Edges, wireframes and normals. */
export const lines: Job = {
  isFor: ({ values }) => values.edges || values.wireframe || values.showNormals,
  load: () => [import('../../gl/passes/lines.js')],
};
