import type { Vec3 } from '../geometry/types.js';
import { oncePer } from '../identity.js';
import { distance, transformPoint, type BoundingSphere } from '../math.js';
import { boundsRound, cornersOf } from '../plot/node-bounds.js';
import { middleOf } from '../geometry/bounds.js';
import { BRICK } from './texels.js';
import type { Volume } from './volume.js';

/** A sphere round all that rises above the background, which in a scan is much less than its box. */
export const occupiedSphere = oncePer(({ field, texels, survey }: Volume): BoundingSphere | undefined => {
  const { size, extremes } = texels.bricks;
  const sides = texels.factors.map((factor) => factor * BRICK);
  const points: Vec3[] = [];
  // The first and the last brick of each row are enough.
  for (let row = 0; row < size[1] * size[2]; row++) {
    const shows = (x: number): boolean =>
      extremes.subarray((row * size[0] + x) * 2, (row * size[0] + x + 1) * 2).some((value) => value > survey.range[0]);
    const shown = [...Array(size[0]).keys()].filter(shows);
    if (!shown.length) continue;
    const voxelAt = (brick: number[]): Vec3 =>
      brick.map((index, axis) => Math.min(index * sides[axis], field.size[axis] - 1)) as Vec3;
    const [y, z] = [row % size[1], Math.floor(row / size[1])];
    const corners = cornersOf({ min: voxelAt([shown[0], y, z]), max: voxelAt([shown.at(-1)! + 1, y + 1, z + 1]) });
    points.push(...corners.map((corner) => transformPoint(field.affine, corner)));
  }
  if (!points.length) return undefined;
  const centre = middleOf(boundsRound(points)!);
  const radius = points.reduce((most, point) => Math.max(most, distance(centre, point)), 0);
  return radius ? { centre, radius } : undefined;
});
