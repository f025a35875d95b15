import type { Job } from './job.js';

/** Suns, spots and the shadows of any light. */
export const shadows: Job = {
  isFor: ({ localName, values }) => localName === 'scene-light' && (values.shadows || values.kind !== 'omni'),
  load: () => [import('../../gl/features/light-kinds.js'), import('../../gl/features/shadows.js')],
};
