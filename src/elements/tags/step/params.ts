import { number, text, vector } from '../../../core/params/kinds.js';

export const stepParams = {
  for: text(
    'The id of a viewer. The step is then a block of the article, and shows when it crosses the middle of the window.',
  ),
  set: text(
    'What changes, as "k: 2; #lid.rotation: -100 0 0". A bare name is a variable, or else an attribute of the viewer.',
  ),
  view: text('The view that the camera goes to, as on a viewer.'),
  cameraPosition: vector(null, 'Where the camera goes.'),
  cameraTarget: vector(null, 'The point that the camera then looks at.'),
  duration: number(1, 'Seconds that the change takes.', { min: 0, max: 60, slider: [0, 5] }),
};
