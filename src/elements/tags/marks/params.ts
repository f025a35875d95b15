import { choice, color, flag, folder, number, points, text, vector } from '../../../core/params/kinds.js';
import type { Param } from '../../../core/params/param.js';
import { transformParams } from '../shared-params.js';

// The default colours are mid-tones, which show on a white page and on a black one.
const ink = (
  initial: string,
): Record<'color', Param<string>> & Record<'opacity', Param<number>> & Record<'label', Param<string | null>> => ({
  color: color(initial, 'Colour of the mark and its label.'),
  opacity: number(1, 'Opacity, from transparent to solid.', { min: 0, max: 1 }),
  label: text('Text beside the mark. It may hold a live value as `{=k}`, and TeX as `\\(…\\)`.', { live: true }),
});

export const stroke = (
  initial: string,
  width: number,
): ReturnType<typeof ink> & { lineWidth: Param<number>; dashed: Param<boolean> } =>
  folder('Appearance', {
    ...ink(initial),
    lineWidth: number(width, 'Width of lines in CSS pixels.', { min: 0, max: 100, slider: [0, 8] }),
    dashed: flag('Draws the line in dashes.'),
  });

export const arrowParams = {
  ...folder('Shape', {
    from: vector([0, 0, 0], 'Position of the tail.'),
    to: vector([1, 0, 0], 'Position of the tip.'),
  }),
  ...stroke('#2f7bf5', 2.5),
  ...transformParams,
};

export const lineParams = {
  ...folder('Shape', {
    points: points(
      [
        [0, 0, 0],
        [1, 0, 0],
      ],
      'The points of the line, as "0 0 0, 1 0 0, 0 1 0".',
    ),
    closed: flag('Joins the last point to the first.'),
  }),
  ...stroke('#7c8698', 2),
  ...transformParams,
};

export const angleParams = {
  ...folder('Shape', {
    at: vector([0, 0, 0], 'Position of the vertex.'),
    from: vector([1, 0, 0], 'A point on the first arm.'),
    to: vector([0, 1, 0], 'A point on the second arm.'),
    radius: number(null, 'Radius of the arc. By default, three tenths of the shorter arm.', {
      min: 0,
      slider: [0, 2],
      suggested: 0.3,
    }),
  }),
  ...stroke('#c27a00', 2),
  ...transformParams,
};

export const pointParams = {
  name: text('Declares the position as a variable of this name.'),
  ...folder('Shape', {
    position: { ...transformParams.position, declares: ({ values }) => values.name },
    on: text('The id of a surface, curve, line, shape or mesh that the point stays on.'),
    drag: choice(
      ['none', 'view', 'x', 'y', 'z', 'xy', 'xz', 'yz', 'sphere'],
      'Lets a reader move the point: in the plane of the view if bare, along its parent’s axes, or on a sphere round their origin.',
      { bare: 'view' },
    ),
    snap: number(0, 'Step to which a moved point snaps.', { min: 0, slider: [0, 1] }),
    size: number(10, 'Diameter of the point in CSS pixels.', { min: 0, max: 200, slider: [2, 24] }),
    ...ink('#e2561b'),
    hidden: transformParams.hidden,
  }),
};
