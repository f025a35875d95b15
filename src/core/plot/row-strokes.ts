// Lines and arrows from the rows of a table. `axes` have a number for every row, and `rows` are those that are shown.
import type { Bounds, Vec3 } from '../geometry/types.js';
import type { Strokes } from './curve.js';
import { MAX_MARKS, quantiles } from './lattice.js';

/** With the row of each of their points in turn. */
export type RowStrokes = Strokes & { rows: number[] };

/** The ninth decile of the arrows' lengths, and the greatest length, in the usual distance between two rows. */
const [USUAL, LONGEST] = [1, 2];

const placeOf = (axes: Float64Array[], row: number): Vec3 => [axes[0][row], axes[1][row], axes[2][row]];

function checkCount({ length }: Uint32Array): void {
  if (length > MAX_MARKS)
    throw new RangeError(
      `it has ${length.toLocaleString('en')} rows to draw, and the limit for a curve or a field is ${MAX_MARKS.toLocaleString('en')}`,
    );
}

/** A line for each value of the `groups`. A row that is not shown leaves a gap in its line, unless it `isSkipped`. */
export function linesThrough(
  axes: Float64Array[],
  rows: Uint32Array,
  groups: Float64Array[],
  isSkipped?: (row: number) => boolean,
): RowStrokes {
  checkCount(rows);
  const open = new Map<string, number[]>();
  const lines: number[][] = [];
  for (let row = 0, next = 0; row < axes[0].length; row++) {
    const isShown = rows[next] === row;
    if (!isShown && isSkipped?.(row)) continue;
    const group = groups.map((values) => values[row]).join();
    if (!isShown) open.delete(group);
    else {
      next++;
      if (!open.has(group)) lines.push(open.set(group, []).get(group)!);
      const line = open.get(group)!;
      // A segment of no length has no direction for its joints.
      if (!line.length || axes.some((values) => values[row] !== values[line.at(-1)!])) line.push(row);
    }
  }
  const kept = lines.filter(({ length }) => length > 1);
  return {
    shape: 'line',
    runs: kept.map((line) => line.map((row) => placeOf(axes, row))),
    rows: kept.flat(),
    columns: {},
  };
}

/** All to one scale, which `scaleRows` set: a long arrow reaches about as far as the next row. */
export function arrowsAt(
  axes: Float64Array[],
  rows: Uint32Array,
  scaleRows: Uint32Array,
  { min, max }: Bounds,
  equalLength: boolean,
): RowStrokes {
  checkCount(rows);
  const sizes = max.map((high, axis) => high - min[axis]);
  const spread = sizes.filter(Boolean);
  const cell = sizes.map(
    (size) => (size || Math.min(...spread, 1e300)) / scaleRows.length ** (1 / (spread.length || 1)),
  );
  const inCells = (row: number): number =>
    Math.hypot(...cell.map((size, axis) => axes[3 + axis][row] / (spread.length ? size : 1)));
  const [decile, greatest] = quantiles(Float64Array.from(scaleRows, inCells), 0.9, 1);
  const moving = [...rows].filter((row) => inCells(row) > 0);
  const runs = moving.map((row): Vec3[] => {
    const scale = equalLength
      ? (0.8 * USUAL) / inCells(row)
      : Math.min(USUAL / (decile || greatest), LONGEST / inCells(row));
    const tail = placeOf(axes, row);
    return [tail, tail.map((at, axis) => at + axes[3 + axis][row] * scale) as Vec3];
  });
  return { shape: 'arrow', runs, rows: moving.flatMap((row) => [row, row]), columns: {} };
}
