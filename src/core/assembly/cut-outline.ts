import type { Vec3 } from '../geometry/types.js';
import { transformPoint, type Mat4 } from '../math.js';
import type { Body } from './bodies.js';

/** Adds to `ends` the lines where a body's triangles cross a plane of its own space, as `matrix` moves them. */
export function traceCut({ mesh, parts }: Body, [x, y, z, w]: number[], matrix: Mat4, ends: number[]): void {
  const {
    indices,
    streams: { positions },
  } = mesh.data;
  const beyond = (corner: number): number => {
    const at = indices[corner] * 3;
    return x * positions[at] + y * positions[at + 1] + z * positions[at + 2] + w;
  };
  function addCrossing(from: number, to: number): void {
    const [here, there] = [beyond(from), beyond(to)];
    if (here > 0 === there > 0) return;
    const fraction = here / (here - there);
    const mixed = (axis: number): number =>
      positions[indices[from] * 3 + axis] * (1 - fraction) + positions[indices[to] * 3 + axis] * fraction;
    ends.push(...transformPoint(matrix, [0, 1, 2].map(mixed) as Vec3));
  }
  for (const { start, count } of parts) {
    for (let corner = start; corner < start + count; corner += 3) {
      const isGone = beyond(corner) > 0;
      if (isGone === beyond(corner + 1) > 0 && isGone === beyond(corner + 2) > 0) continue;
      for (let side = 0; side < 3; side++) addCrossing(corner + side, corner + ((side + 1) % 3));
    }
  }
}
