import type { Job } from './job.js';
import { plot } from './plot.js';
import { volume } from './volume.js';

/** A volume that comes from a formula, or is shown as a surface. */
export const volumeExtras: Job = {
  isFor: (tag) => volume.isFor(tag) && (tag.values.of || tag.values.mode === 'surface'),
  load: () => [
    ...volume.load(),
    ...plot.load(),
    import('../tags/volume/formula-source.js'),
    import('../tags/volume/surface-tools.js'),
  ],
};
