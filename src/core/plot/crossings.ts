import type { Sliced } from '../sliced.js';

const ROWS_IN_A_SLICE = 64;
/** A slider samples the same lattice again and again. */
let lastCrossings: { key: string; columns: WeakRef<Float64Array>[] } | undefined;

/** The variables at each crossing of one or two sets of even lines, the first varying fastest. Plots share these arrays. */
export function* crossingsOf(lines: Float64Array[]): Sliced<Float64Array[]> {
  const [first, second] = lines;
  if (!second) return lines;
  const key = lines.map((line) => [line[0], line.at(-1), line.length]).join();
  const known = key === lastCrossings?.key && lastCrossings.columns.map((column) => column.deref());
  if (known && known.every((column) => !!column)) return known;
  const columns = lines.map(() => new Float64Array(first.length * second.length));
  for (let row = 0; row < second.length; row++) {
    columns[0].set(first, row * first.length);
    columns[1].fill(second[row], row * first.length, (row + 1) * first.length);
    if (row % ROWS_IN_A_SLICE === 0) yield;
  }
  lastCrossings = { key, columns: columns.map((column) => new WeakRef(column)) };
  return columns;
}
