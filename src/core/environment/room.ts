// The built-in environment: a grey room with soft boxes. The key light is strong enough, and the floor dark enough, that
// faces of a pale model which look different ways differ in shade.
import type { Vec3 } from '../geometry/types.js';
import { dot } from '../math.js';
import { axesOf } from '../scene/camera.js';

/** The key, the fill, the rim and a side light. The half width and half height are slopes, as seen from the middle. */
const SOFT_BOXES = [
  [-24, 40, 0.36, 0.29, 6],
  [100, 12, 0.08, 0.4, 3],
  [168, 30, 0.32, 0.2, 4.5],
  [-100, 8, 0.08, 0.4, 2.4],
].map(([yaw, pitch, halfWidth, halfHeight, radiance]) => ({
  axes: axesOf({ yaw, pitch, distance: 1, target: [0, 0, 0] }),
  halfWidth,
  halfHeight,
  radiance,
}));

function smoothstep(from: number, to: number, value: number): number {
  const fraction = Math.min(Math.max((value - from) / (to - from), 0), 1);
  return fraction * fraction * (3 - 2 * fraction);
}

/** The radiance that arrives from a unit direction. `edge` is how far the soft boxes fade out, as a slope. */
export function roomLight(direction: Vec3, edge = 0.05): number {
  let sum = 0.11 + 0.11 * smoothstep(-1, -0.1, direction[1]) + 0.17 * smoothstep(-0.12, 0.06, direction[1]);
  for (const { axes, halfWidth, halfHeight, radiance } of SOFT_BOXES) {
    const ahead = dot(direction, axes.back);
    if (ahead < 0.7) continue;
    const across = Math.abs(dot(direction, axes.right)) / ahead - halfWidth;
    const above = Math.abs(dot(direction, axes.up)) / ahead - halfHeight;
    // Squared, so that the edge stays soft where tone mapping takes all above 1 for white.
    sum += radiance * (smoothstep(edge, -2 * edge, across - edge) * smoothstep(edge, -2 * edge, above - edge)) ** 2;
  }
  return sum;
}
