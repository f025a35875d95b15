import type { Job } from './job.js';

/** Arrows, lines, angles and points, with their labels. */
export const marks: Job = {
  isFor: ({ localName }) => /^scene-(arrow|line|angle|point)$/.test(localName),
  load: () => [
    import('../tags/marks/content.js'),
    import('../../gl/passes/marks.js'),
    import('../features/labels.js'),
    // This joins two small chunks, which keeps a plot within the six files that a browser asks for at a time.
    import('../../core/plot/ticks.js'),
  ],
};
