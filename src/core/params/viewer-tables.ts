import { choice, color, flag, folder, number, text, vector } from './kinds.js';
import type { Param } from './param.js';

export const LIGHT_INTENSITY = { min: 0, max: 1e24, slider: [0, 600] } satisfies Partial<Param>;

export const viewerParams = {
  alt: text('Accessible name.'),
  panel: text('Shows the panel: bare for all parameters, or a list of attribute names.') as Param<
    boolean | string | string[] | null
  >,
  ...folder('Light', {
    lightIntensity: number(200, 'Power of the built-in light.', LIGHT_INTENSITY),
    ambient: number(0.1, 'Light that reaches every surface.', { min: 0, max: 10, slider: [0, 1] }),
  }),
  ...folder('Light source', {
    lightColor: color('white', 'Colour of the built-in light.'),
    lightPosition: vector(null, 'Where the built-in light is. Unset, it swings round with the camera.'),
    probe: flag('Shows the lighting arithmetic under the pointer.'),
  }),
  ...folder('Camera', {
    camera: choice(['orbit', 'fly', 'fixed'], 'How the reader moves the camera.'),
    projection: choice(['perspective', 'orthographic'], 'Whether distant things look smaller.'),
    fov: number(45, 'Vertical field of view.', { min: 1, max: 179, slider: [10, 120] }),
    autoRotate: flag('Turns the camera round its target.'),
    rotateSpeed: number(30, 'Degrees a second for auto-rotate.', { min: -3600, max: 3600, slider: [-180, 180] }),
    cameraPosition: vector(null, 'Where the camera starts. Unset, it frames the content.'),
    cameraTarget: vector(null, 'What the camera looks at. Unset, the middle of the content.'),
    cameraLink: text('Viewers with the same name share one camera.'),
    flySpeed: number(null, 'Units a second for the fly camera. Unset, it suits the scene.', {
      min: 0,
      slider: [0, 20],
      suggested: 2,
      when: ['camera', 'fly'],
    }),
    near: number(null, 'Nearest distance drawn. Unset, it follows the content.', { min: 1e-9, suggested: 0.1 }),
    far: number(null, 'Farthest distance drawn. Unset, it follows the content.', { min: 1e-9, suggested: 100 }),
  }),
  time: number(0, 'The clock of the scene. Setting it seeks.', { min: 0, slider: [0, 10] }),
  paused: flag('Stops the clock.'),
  renderScale: number(
    null,
    'Share of the screen’s resolution to draw at. Unset, it drops only while frames are slow.',
    {
      min: 0.1,
      max: 2,
      suggested: 1,
    },
  ),
  loading: choice(['lazy', 'eager'], 'Whether files wait until the viewer nears the screen.'),
  poster: text('URL of an image shown until the first frame, or when drawing is impossible.'),
};

export const dropParams = {
  droppable: flag('Opens files that are dropped on the viewer or chosen with its button.'),
};

export const controlParams = {
  for: text('The id of a viewer or scene tag.'),
  name: text('The attribute or shader uniform to edit.'),
  min: number(null, 'Lower end of the slider. Unset, the parameter’s own.', {}),
  max: number(null, 'Upper end of the slider. Unset, the parameter’s own.', {}),
  step: number(null, 'Step of the slider. Unset, the parameter’s own.', { min: 1e-9 }),
};
