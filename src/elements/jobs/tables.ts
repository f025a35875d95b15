import type { Job } from './job.js';
import { plot } from './plot.js';

/** Plots of tables. */
export const tables: Job = {
  isFor: (tag) => tag.localName === 'scene-scatter' || (plot.isFor(tag) && tag.values.src),
  load: () => [
    ...plot.load(),
    import('../tags/tables/scatter-content.js'),
    import('../tags/tables/stroke-plots.js'),
    import('../tags/tables/surface-plot.js'),
    import('../../load/tables.js'),
    import('../../gl/passes/dots.js'),
  ],
};
