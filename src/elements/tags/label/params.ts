import { choice, flag, folder, text, vector } from '../../../core/params/kinds.js';
import type { Param } from '../../../core/params/param.js';
import { transformParams } from '../shared-params.js';

export const labelParams = {
  position: transformParams.position,
  hidden: transformParams.hidden,
  view: text('Makes it a button that glides to this view.'),
  ...folder('Appearance', {
    offset: {
      ...vector(null, 'Offset to the right and down, in CSS pixels. By default, the label keeps clear of its mark.'),
      length: 2,
      slider: [-100, 100],
      suggested: [0, 0],
    } as Param<[number, number] | null>,
    leader: flag('Draws a line from the label to its point.'),
    occlusion: choice(['fade', 'hide', 'none'], 'What the label does while its point is behind another object.'),
  }),
};
