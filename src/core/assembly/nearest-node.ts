import { distanceToPrimitives } from '../geometry/distance.js';
import { rangesOf } from '../geometry/placements.js';
import { CORNERS } from '../geometry/topology.js';
import type { Bounds, Vec3 } from '../geometry/types.js';
import { invert, transformPoint, transformSphere } from '../math.js';
import type { PlacedModel } from '../scene/placed-model.js';
import { treeOf } from './part-tree.js';

export const distanceToBox = (point: Vec3, { min, max }: Bounds): number =>
  Math.hypot(...point.map((value, axis) => Math.max(min[axis] - value, value - max[axis], 0)));

/** The node whose surface is nearest, within `reach`. `pointFor` says where the point is to each node that counts. */
export function nearestNode(
  { model, placements }: PlacedModel,
  pointFor: (node: number) => Vec3 | undefined,
  reach = Infinity,
): { node: number; distance: number } | undefined {
  const { boxes } = treeOf(model);
  const candidates = placements.flatMap((placement) => {
    const point = pointFor(placement.node);
    return point ? { placement, point, gap: distanceToBox(point, boxes[placement.node]!) } : [];
  });
  let nearest: number | undefined;
  for (const { placement, point, gap } of candidates.sort((a, b) => a.gap - b.gap)) {
    if (gap >= reach) break;
    const { streams, indices, parts } = model.meshes[placement.mesh];
    const stored = transformPoint(invert(placement.matrix), point);
    const scale = transformSphere(placement.matrix, { centre: point, radius: 1 }).radius;
    for (const { part, start, count } of rangesOf(model, placement)) {
      const corners = indices.subarray(start, start + count);
      distanceToPrimitives(
        stored,
        streams.positions,
        corners,
        CORNERS[parts[part].primitive],
        reach / scale,
        (_, away) => {
          [reach, nearest] = [away * scale, placement.node];
        },
      );
    }
  }
  return nearest === undefined ? undefined : { node: nearest, distance: reach };
}
