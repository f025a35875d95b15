import type { Job } from './job.js';
import { model } from './model.js';

/** Gaussian splats, where the file's name tells. That of a PLY file does not. */
export const splats: Job = {
  isFor: (tag) => model.isFor(tag) && /\.(spz|splat|compressed\.ply)\b/i.test(tag.values.src as string),
  load: () => [...model.load(), import('../../load/splats.js'), import('../../gl/passes/splats.js')],
};
