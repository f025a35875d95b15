import { emptyBounds, middleOf } from './bounds.js';
import type { Bounds, Vec3 } from './types.js';

/** Leaves room to subtract two coordinates in 32 bits. */
export const LARGEST_COORDINATE = 1e38;
/** A model this many times its own size from the origin has lost six bits of detail. */
const FAR = 64;
/** As a fraction of a model's size. */
const VISIBLE_ERROR = 1e-5;

/** The longest side of a box. */
export const sizeOf = ({ min, max }: Bounds): number => Math.max(...max.map((high, axis) => high - min[axis]));

/** The point to measure from, so that what lies within `bounds` keeps its detail in 32 bits. */
export function originFor(bounds: Bounds): Vec3 {
  const middle = middleOf(bounds);
  return Math.max(...middle.map(Math.abs)) > sizeOf(bounds) * FAR ? middle : [0, 0, 0];
}

/** The bounds of 32-bit positions that are measured from `origin`. */
export function boundsFrom(origin: Vec3, { min, max }: Bounds): Bounds {
  const shifted = (corner: Vec3): Vec3 => corner.map((value, axis) => Math.fround(value - origin[axis])) as Vec3;
  return { min: shifted(min), max: shifted(max) };
}

/** The numbers in 32 bits, measured from `origin`. An array of 32-bit numbers is changed in place. */
export function measuredFrom(origin: Vec3, positions: Float32Array | Float64Array): Float32Array {
  for (let axis = 0; axis < 3; axis++) {
    for (let i = axis; origin[axis] && i < positions.length; i += 3) positions[i] -= origin[axis];
  }
  return positions instanceof Float32Array ? positions : new Float32Array(positions);
}

/** An origin for numbers from code, but only where 32 bits would visibly round them: their author may read them back. */
export function originToKeepDetail(positions: ArrayLike<number>): Vec3 | undefined {
  if (positions instanceof Float32Array) return undefined;
  const bounds = emptyBounds();
  const { min, max } = bounds;
  let error = 0;
  for (let i = 0; i < positions.length; i++) {
    const value = positions[i];
    if (!(Math.abs(value) < LARGEST_COORDINATE)) continue;
    min[i % 3] = Math.min(min[i % 3], value);
    max[i % 3] = Math.max(max[i % 3], value);
    error = Math.max(error, Math.abs(Math.fround(value) - value));
  }
  const size = sizeOf(bounds);
  return size > 0 && error > size * VISIBLE_ERROR ? originFor(bounds) : undefined;
}
