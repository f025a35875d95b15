import type { DataColumn } from '../../../core/data/data-table.js';
import type { Bounds, Vec3 } from '../../../core/geometry/types.js';

/** A table with its coordinates chosen. */
export interface Placed {
  /** The table's own, and then x, y, z and a field's magnitude where it has none of those names. */
  columns: DataColumn[];
  coordinates: DataColumn[];
  /** The coordinates as they are drawn: logarithms on a log axis, and places on an axis of categories. */
  axes: Float64Array[];
  /** The rows that have a place. */
  rows: Uint32Array;
  /** Round those, on the axes. */
  bounds?: Bounds;
}

export function boundsAt(axes: Float64Array[], rows: Uint32Array): Bounds | undefined {
  if (!rows.length) return undefined;
  const ends = axes.slice(0, 3).map((values) => {
    let low = Infinity;
    let high = -Infinity;
    for (let i = 0; i < rows.length; i++) {
      const value = values[rows[i]];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    return [low, high];
  });
  return { min: ends.map(([low]) => low) as Vec3, max: ends.map(([, high]) => high) as Vec3 };
}

/** As `filter`, which is many times slower on a typed array. */
export function rowsWhere(rows: Uint32Array, holds: (row: number) => unknown): Uint32Array {
  const kept = new Uint32Array(rows.length);
  let length = 0;
  for (let i = 0; i < rows.length; i++) if (holds(rows[i])) kept[length++] = rows[i];
  return length === rows.length ? rows : kept.subarray(0, length);
}

/** The rows whose coordinates are all finite, and the box round them. */
export function rowsWithPlace(axes: Float64Array[], coordinates: DataColumn[]): Pick<Placed, 'rows' | 'bounds'> {
  const [x, y, z, u = x, v = x, w = x] = axes;
  const rows = new Uint32Array(x.length);
  if (coordinates.every(({ values, extremes }, axis) => extremes && values === axes[axis])) {
    for (let row = 0; row < rows.length; row++) rows[row] = row;
    const [min, max] = [0, 1].map((end) => coordinates.slice(0, 3).map(({ extremes }) => extremes![end]) as Vec3);
    return { rows, bounds: { min, max } };
  }
  let length = 0;
  for (let row = 0; row < x.length; row++) {
    if (Number.isFinite(x[row] + y[row] + z[row] + u[row] + v[row] + w[row])) rows[length++] = row;
  }
  return { rows: rows.subarray(0, length), bounds: boundsAt(axes, rows.subarray(0, length)) };
}
