import type { Job } from './job.js';

/** Surfaces, curves, fields, axes and grids. */
export const plot: Job = {
  isFor: ({ localName }) => /^scene-(surface|curve|field|axes|grid)$/.test(localName),
  load: () => [
    import('../formulas/engine.js'),
    import('../tags/plots/surface-content.js'),
    import('../tags/plots/curve-content.js'),
    import('../tags/plots/field-content.js'),
    import('../tags/guides/axes-content.js'),
    import('../tags/guides/grid-content.js'),
    import('../features/plots/plots.js'),
    import('../../gl/passes/guides.js'),
    import('../../gl/passes/marks.js'),
    import('../../gl/passes/colored-marks.js'),
    import('../../gl/features/colormap.js'),
  ],
};
