import { flag, folder, integer, number, points, vector } from '../../../core/params/kinds.js';
import type { Param } from '../../../core/params/param.js';
import { surfaceParams } from '../shared-params.js';

const length = (initial: number, help: string): Param<number> =>
  number(initial, help, { min: 1e-6, slider: [0.05, 3] });

const segments = integer(48, 'Number of steps round the axis.', { min: 3, max: 512, slider: [3, 128] });

export const boxParams = {
  ...folder('Shape', {
    size: vector([1, 1, 1], 'Size of the box: one length, or one for each axis.', {
      uniform: true,
      min: 0,
      slider: [0, 3],
    }),
  }),
  ...surfaceParams,
};

export const roundParams = {
  ...folder('Shape', {
    radius: length(0.5, 'Radius of the base.'),
    height: length(1, 'Length along y.'),
    segments,
    open: flag('Leaves out the flat faces.'),
  }),
  ...surfaceParams,
};

export const torusParams = {
  ...folder('Shape', {
    radius: length(1, 'Distance from the axis to the middle of the tube.'),
    tube: length(0.25, 'Radius of the tube.'),
    segments,
  }),
  ...surfaceParams,
};

export const polygonParams = {
  ...folder('Shape', {
    points: points(
      [
        [0, 0, 0],
        [1, 0, 0],
        [0, 1, 0],
      ],
      'The corners of the polygon, as "0 0 0, 1 0 0, 0 1 0".',
    ),
  }),
  ...surfaceParams,
};
