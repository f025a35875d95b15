import { DEGREES_A_SECOND } from '../setting.js';

/** Half the height of the orthographic picture, in voxels. It is NiiVue's own: 0.8 of half the diagonal. */
export const HALF_HEIGHT = 0.8 * 128 * Math.sqrt(3);
export const MIDDLE = [127.5, 127.5, 127.5];

/** Calls `draw` in every frame, with an angle in degrees. */
export function turn(draw) {
  const next = (time) => {
    draw((time / 1000) * DEGREES_A_SECOND);
    requestAnimationFrame(next);
  };
  requestAnimationFrame(next);
}
