import { along, subtract } from '../../core/math.js';
import type { Camera } from '../../core/scene/camera.js';
import frag from '../../shaders/skybox.frag.glsl';
import type { Shader } from '../draw-call.js';
import { ENVIRONMENT, environmentUniforms, smoothTexture, TONE_MAPPING, toneCurve } from '../environment.js';
import type { Frame, View } from '../frame.js';
import { PICTURE } from '../graph.js';
import { KEEP_DEPTH } from '../states.js';
import { fullScreenPass } from './full-screen-pass.js';

const CHUNKS = [ENVIRONMENT, TONE_MAPPING, { name: 'skybox', frag }];
/** Parallel rays would all show one colour, so an orthographic view gets the sky of a 45° lens. */
const FLAT_SLOPE = Math.tan(Math.PI / 8);

function raysOf(camera: Camera, aspect: number): number[] {
  const { right, up, back, eye } = camera;
  if (camera.orthographic) {
    const scales = [FLAT_SLOPE * aspect, FLAT_SLOPE, -1];
    return [right, up, back].flatMap((axis, index) => along([0, 0, 0], axis, scales[index]));
  }
  const through = (x: number, y: number): ReturnType<Camera['unproject']> => camera.unproject(x, y, camera.far);
  const middle = through(0.5, 0.5);
  return [subtract(through(1, 0.5), middle), subtract(through(0.5, 0), middle), subtract(middle, eye)]
    .flat()
    .map((value) => value / camera.far);
}

/** From a point of the view's clip space, with z = 1, to the direction that shows there. */
function raysThrough({ camera, width, height, tile }: View): number[] {
  if (!tile) return raysOf(camera, width / height);
  const { whole, scale, offset } = tile;
  const rays = raysThrough(whole);
  const middle = [0, 1, 2].map((axis) => rays[axis] * offset[0] + rays[3 + axis] * offset[1] + rays[6 + axis]);
  return [...rays.slice(0, 6).map((value, at) => value * scale[Math.floor(at / 3)]), ...middle];
}

function shader(frame: Frame): Partial<Shader> {
  const picture = frame.view.lighting.environment?.picture;
  return {
    chunks: CHUNKS,
    defines: { PICTURE: !!picture, CURVE: toneCurve(frame, 'neutral') },
    uniforms: {
      ...environmentUniforms(frame),
      mlRays: raysThrough(frame.view),
      mlPicture: picture && smoothTexture(frame, picture),
    },
  };
}

const hasSky = ({ lighting: { settings } }: View): boolean => settings.skybox && settings.environment !== 'none';

export const passes = [fullScreenPass({ name: 'skybox', target: PICTURE, when: hasSky, shader, state: KEEP_DEPTH })];
