import type { Job } from './job.js';

/** An emitter. */
export const particles: Job = {
  isFor: ({ localName }) => localName.includes('particle'),
  load: () => [import('../tags/particles/content.js'), import('../../gl/passes/particles.js')],
};
