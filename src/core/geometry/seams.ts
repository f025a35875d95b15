import { weldByPosition } from './weld.js';

/**
 * For each vertex, the first at the same place across a seam; nothing if there are no seams. A vertex with faces all
 * round it is on none, and leaving those out saves most of the search.
 */
export function weldSeams(positions: Float32Array, corners: Uint32Array): Uint32Array | undefined {
  const count = positions.length / 3;
  const open = nonZero(sumNeighbours(corners, count));
  const openPositions = new Float32Array(open.length * 3);
  for (let i = 0; i < open.length; i++) {
    for (let axis = 0; axis < 3; axis++) openPositions[i * 3 + axis] = positions[open[i] * 3 + axis];
  }
  const first = weldByPosition(openPositions);
  if (first.every((other, i) => other === i)) return undefined;
  const placeOf = new Uint32Array(count);
  for (let vertex = 0; vertex < count; vertex++) placeOf[vertex] = vertex;
  for (let i = 0; i < open.length; i++) placeOf[open[i]] = open[first[i]];
  return placeOf;
}

/** Round a closed fan each neighbour comes once before a vertex and once after it, so the sum is zero. */
function sumNeighbours(corners: Uint32Array, count: number): Int32Array {
  const sums = new Int32Array(count);
  // Mixed, so that the regular numbering of a grid does not cancel by chance.
  const mixed = (vertex: number): number => Math.imul(vertex ^ (Math.imul(vertex, 0x9e3779b1) >>> 15), 0x85ebca6b);
  for (let i = 0; i < corners.length; i += 3) {
    const a = mixed(corners[i]);
    const b = mixed(corners[i + 1]);
    const c = mixed(corners[i + 2]);
    sums[corners[i]] += b - c;
    sums[corners[i + 1]] += c - a;
    sums[corners[i + 2]] += a - b;
  }
  return sums;
}

/** The offsets of the values that are not zero, written over the values. */
function nonZero(values: Int32Array): Int32Array {
  let found = 0;
  for (let i = 0; i < values.length; i++) if (values[i]) values[found++] = i;
  return values.subarray(0, found);
}
