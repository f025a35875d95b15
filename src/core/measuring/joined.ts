import type { Indices, Vec3 } from '../geometry/types.js';
import { weldByPosition } from '../geometry/weld.js';
import { faceNormal } from '../geometry/face-normal.js';
import { distance, type Mat4 } from '../math.js';

/** Triangles in each box of the search for the nearest. */
export const RUN = 128;

/** A side is numbered as the corner that it starts from: three times its triangle, plus 0, 1 or 2. */
export const nextSide = (side: number): number => (side % 3 === 2 ? side - 2 : side + 1);
export const triangleOf = (side: number): number => Math.floor(side / 3);

/** Some of a mesh's triangles, and the matrix that places them. */
export interface Faces {
  positions: Float32Array;
  runs: Indices[];
  matrix: Mat4;
}

/** Placed triangles that know their neighbours. They are joined by position, so seams and loose facets are no borders. */
export interface Joined {
  positions: Float64Array;
  /** The same in 32 bits. */
  stored: Float32Array;
  indices: Uint32Array;
  /** For each side, the same side of the neighbouring triangle, or -1. */
  twins: Int32Array;
  normals: Float32Array;
  areas: Float32Array;
  /** The least and the greatest corner of each `RUN` of triangles. */
  boxes: Float32Array;
  /** The diagonal of its box. */
  size: number;
  /** How far 32-bit positions may have moved a vertex. */
  noise: number;
}

export function joinFaces({ positions: stored, runs, matrix: m }: Faces): Joined {
  // Only its own vertices, since many parts may share one mesh.
  const count = runs.reduce((sum, { length }) => sum + length, 0);
  let [low, high] = [Infinity, -1];
  for (const run of runs)
    for (let at = 0; at < run.length; at++) {
      if (run[at] < low) low = run[at];
      if (run[at] > high) high = run[at];
    }
  const own = count ? stored.subarray(low * 3, high * 3 + 3) : new Float32Array();
  const positions = new Float64Array(own.length);
  const [min, max] = [Infinity, -Infinity].map((start) => [start, start, start] as Vec3);
  let largest = 0;
  for (let at = 0; at < own.length; at += 3)
    for (let axis = 0; axis < 3; axis++) {
      const value = m[axis] * own[at] + m[axis + 4] * own[at + 1] + m[axis + 8] * own[at + 2];
      if (Math.abs(value) > largest) largest = Math.abs(value);
      const placed = (positions[at + axis] = value + m[axis + 12]);
      if (placed < min[axis]) min[axis] = placed;
      if (placed > max[axis]) max[axis] = placed;
    }
  const size = count ? distance(min, max) : 0;

  // Rounded, since the two sides of a seam may differ as sin 0 and sin 2π do.
  const rounded = new Float32Array(positions.length);
  const cell = size * 2 ** -22 || 1;
  for (let at = 0; at < rounded.length; at++) rounded[at] = Math.round((positions[at] - min[at % 3]) / cell + 0.123);
  const first = weldByPosition(rounded);
  const indices = new Uint32Array(count);
  let length = 0;
  for (const run of runs)
    for (let at = 0; at < run.length; at += 3) {
      const a = (indices[length] = first[run[at] - low]);
      const b = (indices[length + 1] = first[run[at + 1] - low]);
      const c = (indices[length + 2] = first[run[at + 2] - low]);
      if (a !== b && b !== c && c !== a) length += 3;
    }
  const kept = indices.subarray(0, length);
  return {
    positions,
    stored: new Float32Array(positions),
    indices: kept,
    twins: twinsOf(kept),
    ...measureTriangles(positions, kept),
    size,
    noise: largest * 2 ** -22,
  };
}

function measureTriangles(p: Float64Array, indices: Uint32Array): Pick<Joined, 'normals' | 'areas' | 'boxes'> {
  const normals = new Float32Array(indices.length);
  const areas = new Float32Array(indices.length / 3);
  const boxes = new Float32Array(Math.ceil(areas.length / RUN) * 6).map((_, at) => (at % 6 < 3 ? Infinity : -Infinity));
  for (let triangle = 0, first = 0; first < indices.length; triangle++, first += 3) {
    const a = indices[first] * 3;
    const b = indices[first + 1] * 3;
    const c = indices[first + 2] * 3;
    const { x, y, z } = faceNormal(p, a, b, c);
    const length = Math.sqrt(x * x + y * y + z * z);
    areas[triangle] = length / 2;
    normals[first] = x / length || 0;
    normals[first + 1] = y / length || 0;
    normals[first + 2] = z / length || 0;
    for (let axis = 0, at = Math.floor(triangle / RUN) * 6; axis < 3; axis++, at++) {
      boxes[at] = Math.min(boxes[at], p[a + axis], p[b + axis], p[c + axis]);
      boxes[at + 3] = Math.max(boxes[at + 3], p[a + axis], p[b + axis], p[c + axis]);
    }
  }
  return { normals, areas, boxes };
}

/** Pairs the sides that have the same two ends, through a hash table. */
function twinsOf(indices: Uint32Array): Int32Array {
  const twins = new Int32Array(indices.length).fill(-1);
  const bits = Math.ceil(Math.log2(indices.length * 1.5 + 2));
  const slots = new Int32Array(2 ** bits).fill(-1);
  const mask = slots.length - 1;
  for (let side = 0; side < indices.length; side++) {
    const from = indices[side];
    const to = indices[nextSide(side)];
    const hash = Math.imul(Math.imul(Math.min(from, to), 0x9e3779b1) ^ Math.max(from, to), 0x85ebca6b);
    for (let slot = hash >>> (32 - bits); ; slot = (slot + 1) & mask) {
      const other = slots[slot];
      if (other >= 0) {
        const start = indices[other];
        const end = indices[nextSide(other)];
        if (!((start === to && end === from) || (start === from && end === to))) continue;
        if (twins[other] < 0) {
          twins[side] = other;
          twins[other] = side;
          break;
        }
      }
      slots[slot] = side;
      break;
    }
  }
  return twins;
}
