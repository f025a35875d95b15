import { middleOf } from '../geometry/bounds.js';
import type { Bounds, Vec3 } from '../geometry/types.js';
import { clamp, distance, invert, transformPoint, type Mat4 } from '../math.js';
import { transformBounds } from '../plot/node-bounds.js';

export type Voxels =
  Uint8Array | Int8Array | Uint16Array | Int16Array | Uint32Array | Int32Array | Float32Array | Float64Array;

/** A number at each voxel of a grid. */
export interface Field {
  size: Vec3;
  /** From a voxel's indices to its centre. */
  affine: Mat4;
  /** As the file stores them. The first index runs fastest, and one frame follows another. */
  voxels: Voxels;
  /** A value is `slope` × its voxel + `intercept`. */
  slope: number;
  intercept: number;
  /** What the file calls the value, and its unit of length. */
  name?: string;
  units?: string;
}

/** A point that misses the outer voxels' centres by less than this, in voxels, is on them. */
const SLACK = 1e-4;

export const countOf = (size: number[]): number => size.reduce((product, side) => product * side, 1);

export const framesIn = ({ voxels, size }: Field): number => voxels.length / countOf(size);

export function frameOf(field: Field, frame: number): Field {
  const count = countOf(field.size);
  return { ...field, voxels: field.voxels.subarray(frame * count, (frame + 1) * count) };
}

/** Of the voxels' centres. */
export const boundsOfField = ({ size, affine }: Field): Bounds =>
  transformBounds(affine, { min: [0, 0, 0], max: size.map((side) => side - 1) as Vec3 })!;

/** What is drawn, in indices. It runs from centre to centre, but a single layer is one voxel thick. */
export const boxOf = ({ size }: Field): Bounds => ({
  min: size.map((side) => (side > 1 ? 0 : -0.5)) as Vec3,
  max: size.map((side) => (side > 1 ? side - 1 : 0.5)) as Vec3,
});

/** The point of the box that is nearest in indices. */
export function keptInside(field: Field, point: Vec3): Vec3 {
  const { min, max } = boxOf(field);
  const indices = transformPoint(invert(field.affine), point);
  const kept = indices.map((index, axis) => clamp(index, min[axis], max[axis])) as Vec3;
  return kept.every((index, axis) => index === indices[axis]) ? point : transformPoint(field.affine, kept);
}

/** Its middle, without the rounding errors of a file's 32-bit affine. */
export function middleOfField(field: Field): Vec3 {
  const bounds = boundsOfField(field);
  const step = 10 ** Math.floor(Math.log10(distance(bounds.min, bounds.max) || 1) - 6);
  return middleOf(bounds).map((at) => Number((Math.round(at / step) * step).toPrecision(15))) as Vec3;
}

/** Interpolates between the eight nearest voxels. Null outside. */
export function valueIn(field: Field, point: Vec3): number | null {
  const { size, affine, voxels, slope, intercept } = field;
  const { min, max } = boxOf(field);
  const given = transformPoint(invert(affine), point);
  if (!given.every((index, axis) => index >= min[axis] - SLACK && index <= max[axis] + SLACK)) return null;
  // A voxel's centre has the voxel's own value, whatever the rounding of the affine.
  const indices = given.map((index, axis) =>
    clamp(Math.abs(index - Math.round(index)) < 1e-9 ? Math.round(index) : index, 0, size[axis] - 1),
  );
  let sum = 0;
  for (let corner = 0; corner < 8; corner++) {
    let [weight, at] = [1, 0];
    for (let axis = 2; axis >= 0; axis--) {
      const [low, step] = [Math.floor(indices[axis]), (corner >> axis) & 1];
      weight *= step ? indices[axis] - low : 1 - (indices[axis] - low);
      at = at * size[axis] + low + step;
    }
    if (weight) sum += weight * voxels[at];
  }
  return sum * slope + intercept;
}
