import { distance, transformPoint, type Mat4 } from '../math.js';
import { emptyBounds, middleOf } from './bounds.js';
import { placementsOf, type Placement } from './placements.js';
import type { Bounds, Model, ModelMesh, Vec3 } from './types.js';

/** The box round all of them. */
export function unionOf(boxes: Iterable<Bounds>): Bounds {
  const whole = emptyBounds();
  for (const { min, max } of boxes) {
    for (let axis = 0; axis < 3; axis++) {
      whole.min[axis] = Math.min(whole.min[axis], min[axis]);
      whole.max[axis] = Math.max(whole.max[axis], max[axis]);
    }
  }
  return whole;
}

/** Widens `bounds` to hold what a placement shows. `vertices` lists the mesh's vertices in use, where that is known. */
function includePlacement(
  bounds: Bounds,
  { streams: { positions }, indices }: ModelMesh,
  { matrix, ranges }: Placement,
  vertices: ArrayLike<number> = indices,
): void {
  for (const list of ranges?.map(({ start, count }) => indices.subarray(start, start + count)) ?? [vertices]) {
    for (let axis = 0; axis < 3; axis++) {
      const [x, y, z, shift] = [matrix[axis], matrix[axis + 4], matrix[axis + 8], matrix[axis + 12]];
      let least = bounds.min[axis];
      let most = bounds.max[axis];
      for (let i = 0; i < list.length; i++) {
        const at = list[i] * 3;
        const value = x * positions[at] + y * positions[at + 1] + z * positions[at + 2] + shift;
        if (value < least) least = value;
        if (value > most) most = value;
      }
      bounds.min[axis] = least;
      bounds.max[axis] = most;
    }
  }
}

/** For each node that shows anything, the box round that, in the model's space. */
export function boundsByNode({ nodes, meshes }: Pick<Model, 'nodes' | 'meshes'>): Map<number, Bounds> {
  const boxes = new Map<number, Bounds>();
  const used: Uint32Array[] = [];
  for (const placement of placementsOf({ nodes, meshes, origin: [0, 0, 0] })) {
    const { node, mesh, ranges } = placement;
    if (!boxes.has(node)) boxes.set(node, emptyBounds());
    includePlacement(
      boxes.get(node)!,
      meshes[mesh],
      placement,
      ranges ? undefined : (used[mesh] ??= usedVertices(meshes[mesh])),
    );
  }
  return boxes;
}

function usedVertices({ streams, indices }: ModelMesh): Uint32Array {
  const used = new Uint32Array(streams.positions.length / 3);
  for (let i = 0; i < indices.length; i++) used[indices[i]] = 1;
  let count = 0;
  for (let vertex = 0; vertex < used.length; vertex++) if (used[vertex]) used[count++] = vertex;
  return used.subarray(0, count);
}

/** The distance to the farthest vertex from `centre`, which is measured from the model's origin. */
export function farthestFrom(model: Model, centre: Vec3): number {
  let farthest = 0;
  const shared = new Set<number>();
  for (const { mesh, matrix: m, ranges } of placementsOf(model)) {
    if (ranges && shared.has(mesh)) continue;
    if (ranges) shared.add(mesh);
    const { streams, bounds } = model.meshes[mesh];
    if (bounds) {
      // Most copies of a repeated mesh lie too near the middle to matter.
      const reach = (Math.hypot(...m.slice(0, 11)) * distance(bounds.min, bounds.max)) / 2;
      if ((distance(transformPoint(m, middleOf(bounds)), centre) + reach) ** 2 < farthest) continue;
    }
    farthest = Math.max(farthest, farthestSquared(streams.positions, m, centre));
  }
  return Math.sqrt(farthest);
}

function farthestSquared(p: Float32Array, m: Mat4, [cx, cy, cz]: Vec3): number {
  const [xx, xy, xz, , yx, yy, yz, , zx, zy, zz, , tx, ty, tz] = m;
  let farthest = 0;
  for (let at = 0; at < p.length; at += 3) {
    const x = Math.fround(xx * p[at] + yx * p[at + 1] + zx * p[at + 2] + tx) - cx;
    const y = Math.fround(xy * p[at] + yy * p[at + 1] + zy * p[at + 2] + ty) - cy;
    const z = Math.fround(xz * p[at] + yz * p[at + 1] + zz * p[at + 2] + tz) - cz;
    const squared = x * x + y * y + z * z;
    if (squared > farthest) farthest = squared;
  }
  return farthest;
}
