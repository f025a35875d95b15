import { colors } from './colors.js';
import type { Job } from './job.js';

/** A mesh that is warped, or a series of VTK files. */
export const simulation: Job = {
  isFor: ({ localName, values }) =>
    localName.includes('mesh') && (values.warpBy || /\.pvd\b/i.test(values.src as string)),
  load: () => [
    ...colors.load(),
    import('../tags/mesh/warp.js'),
    import('../tags/mesh/series-player.js'),
    import('../../load/series.js'),
  ],
};
