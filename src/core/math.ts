import * as mat4 from 'gl-matrix/esm/mat4.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { Vec3 } from './geometry/types.js';

/** Column-major. A plain array, so that it keeps double precision until it reaches the GPU. */
export type Mat4 = number[];

export interface BoundingSphere {
  centre: Vec3;
  radius: number;
}

export const RADIANS = Math.PI / 180;

export const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);

// An array that is made full, and of fractions, is much quicker to write to than an empty one.
const newVec3 = (): Vec3 => [0.5, 0.5, 0.5];
const newMat4 = (): Mat4 => [0.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

export const identity = (): Mat4 => mat4.identity(newMat4()) as Mat4;

export const multiply = (a: Mat4, b: Mat4, out = newMat4()): Mat4 => mat4.multiply(out, a, b) as Mat4;

export const invert = (matrix: Mat4): Mat4 => (mat4.invert([], matrix) ?? identity()) as Mat4;

export const scaling = (scale: Vec3): Mat4 => mat4.fromScaling([], scale) as Mat4;

export const translation = (offset: Vec3): Mat4 => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...offset, 1];

/** Whether a matrix turns a right hand into a left one. */
export const isMirroring = (m: Mat4): boolean =>
  m[0] * (m[5] * m[10] - m[6] * m[9]) + m[1] * (m[6] * m[8] - m[4] * m[10]) + m[2] * (m[4] * m[9] - m[5] * m[8]) < 0;

export const transformPoint = (matrix: Mat4, point: Vec3): Vec3 => vec3.transformMat4(newVec3(), point, matrix) as Vec3;

/** from + direction × amount */
export const along = (from: Vec3, direction: Vec3, amount: number): Vec3 =>
  vec3.scaleAndAdd(newVec3(), from, direction, amount) as Vec3;

export const subtract = (a: Vec3, b: Vec3): Vec3 => along(a, b, -1);

export const unit = (vector: Vec3): Vec3 => vec3.normalize([], vector) as Vec3;

export const cross = (a: Vec3, b: Vec3): Vec3 => vec3.cross([], a, b) as Vec3;

export const dot: (a: Vec3, b: Vec3) => number = vec3.dot;

export const distance: (a: Vec3, b: Vec3) => number = vec3.distance;

/** How far along the line from one point to another the foot of a third lies. NaN if the two are one. */
export function fractionAlong(from: Vec3, to: Vec3, point: Vec3): number {
  const run = subtract(to, from);
  return dot(subtract(point, from), run) / dot(run, run);
}

export const column = (matrix: Mat4, index: number): Vec3 => matrix.slice(index * 4, index * 4 + 3) as Vec3;

/** Two unit vectors at right angles to each other and to the unit vector `axis`. */
export function perpendiculars(axis: Vec3): [Vec3, Vec3] {
  const first = unit(cross(axis, Math.abs(axis[2]) < 0.9 ? [0, 0, 1] : [1, 0, 0]));
  return [first, cross(first, axis)];
}

export function transformSphere(matrix: Mat4, { centre, radius }: BoundingSphere): BoundingSphere {
  const squared = (at: number): number => matrix[at] ** 2 + matrix[at + 1] ** 2 + matrix[at + 2] ** 2;
  const skew = (a: number, b: number): number =>
    Math.abs(matrix[a] * matrix[b] + matrix[a + 1] * matrix[b + 1] + matrix[a + 2] * matrix[b + 2]);
  // A shear stretches more than its longest column shows. This is Gershgorin's bound on the greatest stretch.
  const xy = skew(0, 4);
  const xz = skew(0, 8);
  const yz = skew(4, 8);
  const stretch = Math.sqrt(Math.max(squared(0) + xy + xz, squared(4) + xy + yz, squared(8) + xz + yz));
  return { centre: transformPoint(matrix, centre), radius: radius * stretch };
}

/** A sphere round all of them, centred on their box. */
export function encloseSpheres(spheres: BoundingSphere[]): BoundingSphere | undefined {
  if (spheres.length < 2) return spheres[0];
  const centre = newVec3();
  for (let axis = 0; axis < 3; axis++) {
    let min = Infinity;
    let max = -Infinity;
    for (const sphere of spheres) {
      min = Math.min(min, sphere.centre[axis] - sphere.radius);
      max = Math.max(max, sphere.centre[axis] + sphere.radius);
    }
    centre[axis] = (min + max) / 2;
  }
  let radius = 0;
  for (const sphere of spheres) radius = Math.max(radius, distance(centre, sphere.centre) + sphere.radius);
  return { centre, radius };
}
