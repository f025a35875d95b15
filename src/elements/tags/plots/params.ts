import { flag, folder, integer, text, vector } from '../../../core/params/kinds.js';
import type { Param } from '../../../core/params/param.js';
import { stroke } from '../marks/params.js';
import { surfaceParams, transformParams } from '../shared-params.js';
import { categoryParams, columnParam, tableParams } from '../tables/params.js';
import { colorParams } from './color-params.js';

const plotParams = {
  ...folder('Shape', {
    of: text('The formula to plot.'),
    range: text('The free variables with their ends, as "x: -pi..pi; y: 0..k".'),
    where: text('Draws the plot only where this condition is true.'),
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
  ...tableParams,
  ...colorParams,
};

export const surfacePlotParams = { ...plotParams, ...surfaceParams };

const strokeParams = { ...categoryParams, ...stroke('#2f7bf5', 2), ...transformParams };

export const curveParams = {
  name: text('Declares the curve as a function of this name, which gives its point.', {
    declares: ({ values }) => values.name,
  }),
  ...plotParams,
  ...folder('Shape', {
    rate: text('In place of `of`: the velocity of a point, as a vector of x, y, z and the range’s variable.', {
      when: ({ values }) => !values.of || !!values.rate,
    }),
    from: vector([1, 0, 0], 'Where the point that `rate` moves starts.', { when: ({ values }) => !!values.rate }),
  }),
  ...folder('Table', { groupBy: columnParam('Draws one line for each value of this column.') }),
  ...strokeParams,
};

export const fieldParams = {
  ...plotParams,
  ...folder('Shape', {
    lines: integer(0, 'Draws about this many evenly spaced flow lines, in place of the arrows.', {
      min: 0,
      max: 200,
      slider: [0, 60],
      bare: 30,
    }),
    equalLength: flag('Draws all arrows at one length.', { when: ({ values }) => !values.lines }),
  }),
  ...strokeParams,
};
