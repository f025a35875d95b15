import { rangesOf } from '../geometry/placements.js';
import { CORNERS } from '../geometry/topology.js';
import type { Vec3 } from '../geometry/types.js';
import { clamp, cross, dot, RADIANS, subtract, transformPoint, unit } from '../math.js';
import type { PlacedModel } from '../scene/placed-model.js';
import { finishOf, type Style } from './arrangement.js';

/** Faces that differ by less than this are one smooth surface. */
const SHARP = 25 * RADIANS;

/** A vertex that the eye can single out. */
export interface Corner {
  point: Vec3;
  /** It is a tip, and not just one of the vertices along a sharp edge. */
  isTip: boolean;
}

/** The corners of a node within `reach` of a point, but for those of hidden materials. All is measured from the model's origin. */
export function cornersNear(
  { model, placements }: PlacedModel,
  node: number,
  point: Vec3,
  reach: number,
  style: Style = {},
): Corner[] {
  const fans = new Map<string, { point: Vec3; angle: number; normals: Vec3[] }>();
  for (const placement of placements.filter((each) => each.node === node)) {
    const { matrix: m } = placement;
    const {
      streams: { positions: p },
      indices,
      parts,
    } = model.meshes[placement.mesh];
    const pointAt = (corner: number): Vec3 =>
      transformPoint(m, [...p.subarray(indices[corner] * 3, indices[corner] * 3 + 3)] as Vec3);
    const isNear = (at: number): boolean => {
      let squared = 0;
      for (let axis = 0; axis < 3; axis++)
        squared +=
          (m[axis] * p[at] + m[axis + 4] * p[at + 1] + m[axis + 8] * p[at + 2] + m[axis + 12] - point[axis]) ** 2;
      return squared <= reach * reach;
    };
    for (const { part, start, count } of rangesOf(model, placement)) {
      if (finishOf(style, parts[part]).hidden) continue;
      for (let corner = start; corner < start + count; corner++) {
        if (!isNear(indices[corner] * 3)) continue;
        const here = pointAt(corner);
        const fan = fans.get(String(here)) ?? { point: here, angle: 0, normals: [] };
        fans.set(String(here), fan);
        if (CORNERS[parts[part].primitive] < 3) continue;
        const place = (corner - start) % 3;
        const [next, last] = [1, 2].map((step) => unit(subtract(pointAt(corner - place + ((place + step) % 3)), here)));
        fan.angle += Math.acos(clamp(dot(next, last), -1, 1));
        const normal = unit(cross(next, last));
        if (normal.some(Boolean)) fan.normals.push(normal);
      }
    }
  }
  return [...fans.values()].flatMap(({ point, angle, normals }) => {
    // Round any other vertex, the faces' angles come to nearly a full turn.
    const isTip = Math.abs(angle - 2 * Math.PI) > SHARP;
    return isTip || normals.some((normal) => dot(normal, normals[0]) < Math.cos(SHARP)) ? { point, isTip } : [];
  });
}
