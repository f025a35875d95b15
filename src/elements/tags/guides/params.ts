import { color, flag, folder, number, text, vector } from '../../../core/params/kinds.js';
import { transformParams } from '../shared-params.js';

const guideParams = {
  ...folder('Appearance', { color: color('#7c8698', 'Colour of the lines.') }),
  ...transformParams,
};

export const axesParams = {
  ...folder('Shape', {
    labels: text(
      'The three titles, separated by spaces or by commas. By default, the names of a table’s columns, or x, y and z.',
      { live: true },
    ),
    range: text('The ends of any axis, as "x: 0..10; z: -1..k". An axis that is left out follows the content.'),
    log: text('The axes that are logarithmic, as "x y".'),
    noClip: flag('Lets the plots and meshes inside it reach beyond `range`.', { when: ({ values }) => !!values.range }),
    box: flag('Draws grid planes at the back, in place of three arrows.'),
    aspect: vector(null, 'Stretches the ranges to a box of these proportions.', {
      uniform: true,
      min: 1e-3,
      suggested: [1, 1, 1],
    }),
  }),
  ...guideParams,
};

export const gridParams = {
  ...folder('Shape', {
    size: number(null, 'Length of a side. By default, it reaches a little beyond the content.', {
      min: 1e-9,
      suggested: 10,
    }),
    step: number(null, 'Distance between lines. By default, a round tenth of the size.', { min: 1e-9, suggested: 1 }),
  }),
  ...guideParams,
};
