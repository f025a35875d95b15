import type { Bounds, Indices } from './types.js';

/** The box round the vertices in use, measured from the origin of the data. All zero when there are none. */
export function boundsOf({ positions, indices }: { positions: Float32Array | Float64Array; indices: Indices }): Bounds {
  const used = new Uint8Array(positions.length / 3);
  for (let i = 0; i < indices.length; i++) used[indices[i]] = 1;
  const bounds: Bounds = { min: [0, 0, 0], max: [0, 0, 0] };
  for (let axis = 0; axis < 3; axis++) {
    let min = Infinity;
    let max = -Infinity;
    for (let vertex = 0; vertex < used.length; vertex++) {
      if (!used[vertex]) continue;
      const value = positions[vertex * 3 + axis];
      if (value < min) min = value;
      if (value > max) max = value;
    }
    if (min > max) continue;
    bounds.min[axis] = min;
    bounds.max[axis] = max;
  }
  return bounds;
}
