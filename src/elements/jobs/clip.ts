import type { Job } from './job.js';

/** Axes whose range may cut a surface. */
export const clip: Job = {
  isFor: ({ localName, values }) => localName === 'scene-axes' && values.range && !values.noClip,
  load: () => [import('../../gl/features/clip.js')],
};
