import type { Job } from './job.js';

/** Steps and named views. */
export const steps: Job = {
  isFor: ({ localName }) => localName === 'scene-step',
  load: () => [import('../features/steps/story.js'), import('../features/views.js')],
};
