import { text, vector } from '../../../core/params/kinds.js';

export const viewParams = {
  name: text('The name that the viewer’s view attribute and the button use.'),
  cameraPosition: vector(null, 'Position of the camera. By default, that of the viewer.'),
  cameraTarget: vector(null, 'The point that the camera looks at. By default, that of the viewer.'),
};
