import type { Job } from './job.js';

/** A volume. */
export const volume: Job = {
  isFor: ({ localName }) => localName === 'scene-volume',
  load: () => [
    import('../tags/volume/content.js'),
    import('../features/plots/plots.js'),
    import('../../gl/passes/volume.js'),
  ],
};
