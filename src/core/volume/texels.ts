// A field in the form that the GPU reads.
import type { Vec3 } from '../geometry/types.js';
import { clamp } from '../math.js';
import { extremesOf } from '../plot/lattice.js';
import { countOf, type Field, type Voxels } from './field.js';

/** Empty space is skipped in cubes of this many cells on a side. */
export const BRICK = 8;
/** What most devices allow a 3D texture on a side, and what their memory is sure to hold. */
const [USUAL_SIDE, MAX_TEXELS] = [2048, 512 ** 3];
/** The largest half float that is stored. It leaves nine powers of ten for small values. */
const HALF_SPAN = 2 ** 15;

export interface Texels {
  size: Vec3;
  /** How many voxels along each axis are averaged into a texel. */
  factors: Vec3;
  /** Bytes, or half floats. */
  data: Uint8Array | Uint16Array;
  /** Where some have no value: 0 for each of those, and 255 for the rest. */
  known?: Uint8Array;
  /** A value is the first × what a shader reads + the second. */
  toValue: [scale: number, offset: number];
  /** The least and the greatest finite value of the field. */
  extremes: [number, number];
  bricks: { size: Vec3; /** The least and the greatest value that each can give. */ extremes: Float64Array };
}

function factorsFor({ size }: Field, maxSide: number): Vec3 {
  const factors = size.map((side) => Math.ceil(side / maxSide)) as Vec3;
  for (;;) {
    const sides = size.map((side, axis) => Math.ceil(side / factors[axis]));
    if (countOf(sides) <= MAX_TEXELS) return factors;
    factors[sides.indexOf(Math.max(...sides))]++;
  }
}

function averaged({ voxels, size: [nx, ny, nz] }: Field, [fx, fy, fz]: Vec3, size: Vec3): Float32Array {
  const means = new Float32Array(countOf(size));
  for (let z = 0, at = 0; z < nz; z += fz)
    for (let y = 0; y < ny; y += fy)
      for (let x = 0; x < nx; x += fx) {
        let sum = 0;
        let count = 0;
        for (let k = z; k < Math.min(z + fz, nz); k++)
          for (let j = y; j < Math.min(y + fy, ny); j++)
            for (let i = x; i < Math.min(x + fx, nx); i++) {
              const voxel = voxels[(k * ny + j) * nx + i];
              if (Number.isNaN(voxel)) continue;
              sum += voxel;
              count++;
            }
        means[at++] = sum / count;
      }
  return means;
}

/** A brick includes the first voxels of the next, towards which it interpolates. */
function bricksOf(voxels: Voxels, sides: Vec3): Texels['bricks'] {
  const [nx, ny, nz] = sides;
  const size = sides.map((side) => Math.max(Math.ceil((side - 1) / BRICK), 1)) as Vec3;
  const extremes = new Float64Array(countOf(size) * 2);
  for (let z = 0, at = 0; z < size[2] * BRICK; z += BRICK)
    for (let y = 0; y < size[1] * BRICK; y += BRICK)
      for (let x = 0; x < size[0] * BRICK; x += BRICK) {
        let least = Infinity;
        let greatest = -Infinity;
        const width = Math.min(BRICK + 1, nx - x);
        for (let k = z; k <= z + BRICK && k < nz; k++)
          for (let j = y; j <= y + BRICK && j < ny; j++)
            for (let i = (k * ny + j) * nx + x, end = i + width; i < end; i++) {
              const voxel = voxels[i];
              if (voxel < least) least = voxel;
              if (voxel > greatest) greatest = voxel;
            }
        extremes[at++] = least;
        extremes[at++] = greatest;
      }
  return { size, extremes };
}

/** Each voxel less `pivot`, times `scale`, as a half float. One with no value becomes `blank`. */
function halvesOf(voxels: Voxels, pivot: number, scale: number, blank: number): Uint16Array {
  const halves = new Uint16Array(voxels.length);
  const float = new Float32Array(1);
  const bits = new Uint32Array(float.buffer);
  for (let i = 0; i < voxels.length; i++) {
    const voxel = voxels[i];
    float[0] = ((Number.isNaN(voxel) ? blank : voxel) - pivot) * scale;
    const rounded = Math.min(bits[0] & 0x7fffffff, 0x47000000) + 0x1000;
    if (rounded >= 0x38800000) halves[i] = ((bits[0] >>> 16) & 0x8000) | ((rounded - 0x38000000) >>> 13);
  }
  return halves;
}

function knownOf(voxels: Voxels): Uint8Array {
  const known = new Uint8Array(voxels.length);
  for (let i = 0; i < voxels.length; i++) if (!Number.isNaN(voxels[i])) known[i] = 255;
  return known;
}

/** For one frame. It is averaged down where it would not fit. */
export function texelsOf(field: Field, maxSide = USUAL_SIDE): Texels {
  const { slope, intercept } = field;
  const factors = factorsFor(field, maxSide);
  const size = field.size.map((side, axis) => Math.ceil(side / factors[axis])) as Vec3;
  const isWhole = countOf(factors) === 1;
  const voxels = isWhole ? field.voxels : averaged(field, factors, size);
  const bricks = bricksOf(voxels, size);
  const found = extremesOf(isWhole && bricks.extremes.every(Number.isFinite) ? bricks.extremes : field.voxels);
  const [least, greatest] = found[0] <= found[1] ? found : [0, 0];
  const valueOf = (voxel: number): number => voxel * slope + intercept;
  const extremes = [least, greatest].map(valueOf).sort((a, b) => a - b) as Texels['extremes'];
  bricks.extremes = bricks.extremes.map((voxel, at, all) => valueOf(all[at & ~1] > all[at | 1] ? least : voxel));
  if (voxels instanceof Uint8Array)
    return { size, factors, data: voxels, toValue: [255 * slope, intercept], extremes, bricks };

  // Half floats are finest near zero, so that is put at the value zero, or as near to it as the values come.
  const pivot = clamp(-intercept / slope, least, greatest);
  const scale = HALF_SPAN / (Math.max(greatest - pivot, pivot - least) || 1);
  const data = halvesOf(voxels, pivot, scale, slope < 0 ? greatest : least);
  const known = voxels.includes(NaN) ? knownOf(voxels) : undefined;
  return { size, factors, data, known, toValue: [slope / scale, valueOf(pivot)], extremes, bricks };
}
