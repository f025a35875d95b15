import type { Job } from './job.js';
import { model } from './model.js';

/** A mesh or a cloud that is coloured by value. */
export const colors: Job = {
  isFor: ({ localName, values }) => localName.includes('mesh') && (values.colorBy || values.contours),
  load: () => [
    ...model.load(),
    import('../formulas/engine.js'),
    import('../tags/plots/mesh-colors.js'),
    import('../features/plots/plots.js'),
    import('../../gl/features/colormap.js'),
  ],
};
