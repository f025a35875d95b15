import { boundsOf, markUsed } from '../geometry/bounds.js';
import type { Bounds, Model, ModelMesh, Vec3 } from '../geometry/types.js';
import { oncePer } from '../identity.js';
import { along, distance, multiply, scaling, transformPoint, type BoundingSphere, type Mat4 } from '../math.js';

// A mesh whose vertices move keeps its `data.indices`, and gets new ones when it gains a vertex or an index.
const usedBy = oncePer(markUsed);

/** The sphere through the corners of a box. */
export const sphereRound = ({ min, max }: Bounds): BoundingSphere => ({
  centre: along(along([0, 0, 0], min, 0.5), max, 0.5),
  radius: distance(min, max) / 2,
});

/** That of a mesh's bounds, measured from its origin. */
export const boundingSphereOf = oncePer(({ bounds, indices, streams: { positions } }: ModelMesh): BoundingSphere =>
  sphereRound(bounds ?? boundsOf({ positions, indices }, usedBy(indices, positions.length / 3))),
);

/** The same sphere, drawn in to the farthest vertex, so that a rounded model fills its picture. */
export const tightSphereOf = oncePer((data: ModelMesh): BoundingSphere => {
  const { centre, radius } = boundingSphereOf(data);
  const { positions } = data.streams;
  const [x, y, z] = centre;
  let farthest = 0;
  for (let i = 0; i < positions.length; i += 3) {
    const squared = (positions[i] - x) ** 2 + (positions[i + 1] - y) ** 2 + (positions[i + 2] - z) ** 2;
    if (squared > farthest) farthest = squared;
  }
  return { centre, radius: Math.min(radius, Math.sqrt(farthest)) };
});

/** Turns what has z up so that y is up. */
export const Z_UP: Mat4 = [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1];

/** Takes a model's own coordinates to one unit for all axes. Only a scan's heights may have another. */
export const evenUnitsOf = (model?: Model): Mat4 => scaling([1, 1, model?.scan?.heightScale ?? 1]);

/** As `shapeOf`, for a model whose heights must first be scaled. */
export function shapeOfScan(model: Model, up: 'y' | 'z', fit: boolean): Mat4 {
  const even = evenUnitsOf(model);
  const [min, max, origin] = [model.bounds.min, model.bounds.max, model.origin].map((at) => transformPoint(even, at));
  return multiply(shapeOf(sphereRound({ min, max }), origin, up, fit), even);
}

/** Takes a mesh's vertices to y-up space: in the file's units, or centred with half-diagonal 1. */
export function shapeOf({ centre, radius }: BoundingSphere, origin: Vec3, up: 'y' | 'z', fit: boolean): Mat4 {
  const scale = fit ? 1 / (radius || 1) : 1;
  const shift = fit ? along([0, 0, 0], centre, -scale) : origin;
  const fitted: Mat4 = [scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0, shift[0], shift[1], shift[2], 1];
  return up === 'z' ? multiply(Z_UP, fitted) : fitted;
}
