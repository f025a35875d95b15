import type { Job } from './job.js';

export const repeat: Job = {
  isFor: ({ localName }) => localName === 'scene-repeat',
  load: () => [import('../formulas/engine.js'), import('../tags/repeat/content.js')],
};
