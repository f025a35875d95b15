import { folder, text } from '../../../core/params/kinds.js';
import type { Param } from '../../../core/params/param.js';
import { stroke } from '../marks/params.js';
import { surfaceParams, transformParams } from '../shared-params.js';
import { colorParams } from './color-params.js';

const plotParams = {
  ...folder('Shape', {
    of: text('The formula to plot.'),
    range: text('The free variables with their ends, as "x: -pi..pi; y: 0..k".'),
    segments: {
      ...text(
        'Number of cells along each variable: one number, or one for each. By default, it suits the kind of plot.',
      ),
      kind: 'value',
      min: 1,
      integer: true,
      slider: [1, 200],
      suggested: 64,
    } as Param<number | number[] | null>,
  }),
  ...colorParams,
};

export const surfacePlotParams = { ...plotParams, ...surfaceParams };

export const strokePlotParams = { ...plotParams, ...stroke('#2f7bf5', 2), ...transformParams };
