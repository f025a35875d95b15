import { along } from '../core/math.js';
import { Batch, type Draw } from '../core/scene/draw-list.js';
import type { SceneNode } from '../core/scene/node.js';
import type { View } from './frame.js';
import { CHANNELS, instanceWithId, pickPass, wholeNumber, type Spot } from './passes/pick.js';
import { readPass } from './read-pass.js';
import { offscreen } from './targets.js';

/** The map has at most this many pixels on a side. */
const LONGEST_SIDE = 400;
/** From this opacity up, a surface hides text as a solid one does. */
const NEARLY_OPAQUE = 0.9;

function hidesText(draw: Draw): boolean {
  if (!draw.blended || draw.hidesLabels) return true;
  if (!(draw instanceof Batch) || draw.kind !== 'surface') return false;
  // At 1, it is a texture or a hook that makes the surface transparent, and only in places.
  const [, , , alpha] = draw.drawable.material.linearColor;
  return alpha >= NEARLY_OPAQUE && alpha < 1;
}

/** Draws the nearest solid surface of each pixel once, so that any number of spots can be looked up. */
export function solidMap(view: View): (spot: Spot) => { node: SceneNode; depth: number } | undefined {
  const solid = view.list.draws.filter(hidesText);
  if (!solid.length) return () => undefined;
  const scale = Math.min(LONGEST_SIDE / Math.max(view.width, view.height), 1);
  const [width, height] = [view.width, view.height].map((side) => Math.ceil(side * scale));
  const { clip, back, near, far } = view.camera;
  const mlDistancePlane = [...along([0, 0, 0], back, -1 / (far - near)), -near / (far - near)];
  const pass = pickPass(solid, []);
  const pixels = readPass(view, {
    ...pass,
    variant: { ...pass.variant, defines: { OUTPUT: true, DEPTH_ONLY: true, UNLIT: true } },
    target: offscreen({ name: 'solids', size: () => [width, 2 * height] }),
    cameras: () =>
      [CHANNELS.distance, CHANNELS.id].map((mlChannel, half) => {
        const viewport = { x: 0, y: half * height, width, height };
        return { clip, viewport, scissor: viewport, uniforms: { mlChannel, mlDistancePlane } };
      }),
  });
  return ([x, y]) => {
    const [column, row] = [x * width, (1 - y) * height].map((at) => Math.ceil(at) - 1);
    if (column < 0 || column >= width || row < 0 || row >= height) return undefined;
    const [distance, id] = [row, row + height].map((each) => pixels.subarray((each * width + column) * 4));
    if (!distance[3]) return undefined;
    const [draw, instance] = instanceWithId(solid, wholeNumber(id));
    return { node: draw.nodes[instance], depth: near + (wholeNumber(distance) / 0xffffff) * (far - near) };
  };
}
