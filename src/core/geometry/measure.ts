import { boundsOf, middleOf } from './bounds.js';
import { forEachEdge, forEachTriangle } from './edges.js';
import { faceNormal } from './face-normal.js';
import type { ModelMesh, Primitive, Vec3 } from './types.js';
import { withoutUnusable } from './unusable.js';
import { weldByPosition } from './weld.js';

export interface Measurements {
  triangles: number;
  /** Points drawn as points, as in a point cloud; not the corners of triangles. */
  points: number;
  min: Vec3;
  max: Vec3;
  area: number;
  /** Positive when the faces wind anticlockwise seen from outside. */
  volume: number;
  watertight: boolean;
}

export function countIndices({ parts }: ModelMesh, primitive: Primitive): number {
  return parts.reduce((sum, part) => sum + (part.primitive === primitive ? part.count : 0), 0);
}

/** True when every edge is crossed as often one way as the other, so that the faces enclose a volume. */
export function isWatertight(data: ModelMesh): boolean {
  if (!countIndices(data, 'triangles')) return false;
  let edges = 0;
  let open = 0;
  forEachEdge(data, weldByPosition(data.streams.positions), (_low, _high, imbalance) => {
    edges++;
    if (imbalance) open++;
  });
  return edges > 0 && open === 0;
}

export function measureData(mesh: ModelMesh): Measurements {
  const data = withoutUnusable(mesh);
  const { streams, indices, origin } = data;
  const p = streams.positions;
  const { min, max } = data.bounds ?? boundsOf({ positions: p, indices });
  // Tetrahedra to the middle of the mesh stay small, so their sum keeps its digits wherever the mesh lies.
  const [x, y, z] = middleOf({ min, max });
  const sums = new Float64Array(5);
  forEachTriangle(data, (a, b, c) => {
    const { x: nx, y: ny, z: nz } = faceNormal(p, a * 3, b * 3, c * 3);
    sums[0] += Math.sqrt(nx * nx + ny * ny + nz * nz);
    sums[1] += (p[a * 3] - x) * nx + (p[a * 3 + 1] - y) * ny + (p[a * 3 + 2] - z) * nz;
    sums[2] += nx;
    sums[3] += ny;
    sums[4] += nz;
  });
  const watertight = isWatertight(data);
  // An open surface has no volume of its own: it gets that of the cone from it to the origin, as is usual.
  const cone = watertight ? 0 : (x + origin[0]) * sums[2] + (y + origin[1]) * sums[3] + (z + origin[2]) * sums[4];
  const fromOrigin = (corner: Vec3): Vec3 => corner.map((value, axis) => value + origin[axis]) as Vec3;
  return {
    triangles: countIndices(data, 'triangles') / 3,
    points: countIndices(data, 'points'),
    min: fromOrigin(min),
    max: fromOrigin(max),
    area: sums[0] / 2,
    volume: (sums[1] + cone) / 6,
    watertight,
  };
}
