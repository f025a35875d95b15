import type { Bounds, Indices, Vec3 } from './types.js';

/** The box round the vertices in use, measured from the origin of the data. All zero when there are none. */
export function boundsOf({ positions, indices }: { positions: Float32Array | Float64Array; indices: Indices }): Bounds {
  const box = Float64Array.of(Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity);
  widen(box, positions, markUsed(indices, positions.length / 3));
  const corner = (from: number): Vec3 =>
    [0, 1, 2].map((axis) => (box[axis] > box[axis + 3] ? 0 : box[from + axis])) as Vec3;
  return { min: corner(0), max: corner(3) };
}

function markUsed(indices: Indices, vertexCount: number): Uint8Array {
  const used = new Uint8Array(vertexCount);
  for (let i = 0; i < indices.length; i++) used[indices[i]] = 1;
  return used;
}

function widen(box: Float64Array, positions: Float32Array | Float64Array, used: Uint8Array): void {
  for (let vertex = 0; vertex < used.length; vertex++) {
    if (!used[vertex]) continue;
    for (let axis = 0; axis < 3; axis++) {
      const value = positions[vertex * 3 + axis];
      if (value < box[axis]) box[axis] = value;
      if (value > box[axis + 3]) box[axis + 3] = value;
    }
  }
}
