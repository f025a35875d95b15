import { GAUSSIAN_TEXELS } from '../geometry/splats.js';
import type { Vec3 } from '../geometry/types.js';
import { dot, multiply, transformPoint } from '../math.js';
import type { SplatDraw } from './splat-model.js';

/** Each capture is cut into this many layers of depth. A layer may cost a draw call. */
const LAYERS = 256;

/** A stretch of one capture's order. */
export interface Layer {
  draw: SplatDraw;
  first: number;
  end: number;
}

function layersOf(draw: SplatDraw, back: Vec3): (Layer & { nearness: number })[] {
  const { count, gaussians } = draw.splats;
  const order = draw.orderFor(back);
  const toWorld = multiply(draw.nodes[0].world, draw.shape);
  const length = Math.ceil(count / LAYERS);
  let nearness = -Infinity;
  return Array.from({ length: Math.ceil(count / length) }, (_, index) => {
    const [first, end] = [index * length, Math.min((index + 1) * length, count)];
    const at = order[(first + end) >> 1] * GAUSSIAN_TEXELS * 4;
    const middle = transformPoint(toWorld, [gaussians[at], gaussians[at + 1], gaussians[at + 2]]);
    // An order that is a little out of date must still be kept to.
    nearness = Math.max(nearness, dot(middle, back));
    return { draw, first, end, nearness };
  });
}

/** The splats of several captures from back to front, for a camera with that `back`. */
export function interleave(draws: SplatDraw[], back: Vec3): Layer[] {
  const joined: Layer[] = [];
  for (const layer of draws.flatMap((draw) => layersOf(draw, back)).sort((a, b) => a.nearness - b.nearness)) {
    const last = joined.at(-1);
    if (last?.draw === layer.draw) last.end = layer.end;
    else joined.push(layer);
  }
  return joined;
}
