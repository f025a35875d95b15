import { rangesOf, type Placement } from '../geometry/placements.js';
import type { IndexRange, Model, Vec3 } from '../geometry/types.js';
import { oncePer } from '../identity.js';
import { clamp, transformPoint } from '../math.js';
import { nextSide, SHARP, Surface } from '../measuring/surface.js';
import { finishOf, type Style } from './arrangement.js';

/** A vertex that the eye can single out. */
export interface Corner {
  point: Vec3;
  /** It is a tip, and not just one of the vertices along a sharp edge. */
  isTip: boolean;
}

const shownRanges = (model: Model, placement: Placement, style: Style, faces: boolean): IndexRange[] =>
  rangesOf(model, placement).filter(({ part }) => {
    const own = model.meshes[placement.mesh].parts[part];
    return (own.primitive === 'triangles') === faces && !finishOf(style, own).hidden;
  });

const lastOf = oncePer<Placement, { key?: string; surface?: Surface }>(() => ({}));

/** The faces of a placement, but for those of hidden materials, measured from the model's origin. It is built on first use. */
export function surfaceOf(model: Model, placement: Placement, style: Style): Surface {
  const { streams, indices } = model.meshes[placement.mesh];
  const ranges = shownRanges(model, placement, style, true);
  const last = lastOf(placement);
  const key = ranges.map(({ start }) => start).join();
  if (last.key !== key) {
    const runs = ranges.map(({ start, count }) => indices.subarray(start, start + count));
    Object.assign(last, { key, surface: new Surface(streams.positions, runs, placement.matrix) });
  }
  return last.surface!;
}

export const cornersOf = oncePer((surface: Surface): Corner[] => {
  const { indices, positions: p } = surface;
  const angles = new Float32Array(p.length / 3);
  const isOnEdge = new Uint8Array(angles.length);
  for (let side = 0; side < indices.length; side++) {
    const here = indices[side] * 3;
    const next = indices[nextSide(side)] * 3;
    const last = indices[nextSide(nextSide(side))] * 3;
    let product = 0;
    let toNext = 0;
    let toLast = 0;
    for (let axis = 0; axis < 3; axis++) {
      const a = p[next + axis] - p[here + axis];
      const b = p[last + axis] - p[here + axis];
      product += a * b;
      toNext += a * a;
      toLast += b * b;
    }
    angles[here / 3] += Math.acos(clamp(product / Math.sqrt(toNext * toLast), -1, 1));
    if (!surface.isSmooth(side, SHARP)) isOnEdge[here / 3] = 1;
  }
  const corners: Corner[] = [];
  angles.forEach((angle, vertex) => {
    // Round any other vertex, the faces' angles come to nearly a full turn.
    const isTip = angle > 0 && Math.abs(angle - 2 * Math.PI) > SHARP;
    if (isTip || isOnEdge[vertex]) corners.push({ point: surface.vertex(vertex), isTip });
  });
  return corners;
});

/** Those vertices of a placement's lines and points that `isWanted` accepts. */
export function looseCorners(
  model: Model,
  placement: Placement,
  style: Style,
  isWanted: (point: Vec3) => boolean,
): Corner[] {
  const {
    streams: { positions: p },
    indices,
  } = model.meshes[placement.mesh];
  const corners: Corner[] = [];
  for (const { start, count } of shownRanges(model, placement, style, false))
    for (let corner = start; corner < start + count; corner++) {
      const at = indices[corner] * 3;
      const point = transformPoint(placement.matrix, [p[at], p[at + 1], p[at + 2]]);
      if (isWanted(point)) corners.push({ point, isTip: true });
    }
  return corners;
}
