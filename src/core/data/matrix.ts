import { matchName } from '../column-names.js';
import type { DataTable } from './data-table.js';

/** Heights with a column for each x and a row for each y. */
export interface Matrix {
  x: number[];
  y: number[];
  heights: Float64Array[];
  warning?: string;
}

const counting = (length: number): number[] => Array.from({ length }, (_, index) => index);

function isMonotonic(numbers: number[]): boolean {
  const way = Math.sign(numbers[1] - numbers[0]);
  return !!way && numbers.slice(1).every((number, at) => (number - numbers[at]) * way > 0);
}

/** More than three columns of numbers, and not x, y and z among them. */
export function isMatrix({ columns }: DataTable): boolean {
  const names = columns.map(({ name }) => name);
  const named = [...'xyz'].filter((axis) => matchName(names.slice(1), axis).length);
  return columns.filter(({ type }) => type === 'number').length > 3 && !named.length;
}

/** Throws a `RangeError` whose message is a clause. */
export function matrixOf({ columns, rowCount, hasHeader, heading, ragged }: DataTable): Matrix {
  if (ragged)
    throw new RangeError(
      `the matrix is ragged: ${ragged} has fewer cells than the others. Leave a hole as an empty cell`,
    );
  const [first, ...rest] = columns;
  const worded = rest.find(({ type }) => type === 'text' || type === 'date');
  if (worded)
    throw new RangeError(
      `it is read as a matrix, but its column "${worded.name}" holds no numbers. For rows of x, y and z, set columns`,
    );
  const from = (skipped: number, own = columns): Float64Array[] => own.map(({ values }) => values.subarray(skipped));
  const skipped = Number(!!heading?.isRow);
  const labels = [...first.values.subarray(skipped)];
  const isNumbered = first.type === 'number' && isMonotonic(labels);
  const isLabelled = first.type === 'text' || first.type === 'date';
  if (heading && isMonotonic(heading.values) && (isNumbered || isLabelled))
    return { x: heading.values, y: isNumbered ? labels : counting(labels.length), heights: from(skipped, rest) };
  // R and pandas write the rows' names under an empty header cell.
  if (isLabelled || (hasHeader && first.name === 'column1' && isNumbered))
    return { x: counting(rest.length), y: isNumbered ? labels : counting(rowCount), heights: from(0, rest) };
  const isEven = (row: number): boolean =>
    rest.every(({ values }, at) => values[row] - columns[at].values[row] === rest[0].values[row] - first.values[row]);
  const hasNumbering = !hasHeader && columns.every(({ values }, at) => values[0] === at) && rowCount > 2 && !isEven(1);
  const warning = hasNumbering ? 'its first row counts from 0, and is taken as a header.' : undefined;
  return { x: counting(columns.length), y: counting(rowCount - +hasNumbering), heights: from(+hasNumbering), warning };
}

/** As rows of x, y and z. `ranges` spread the columns or the rows evenly between two ends. */
export function rowsOfMatrix({ x, y, heights }: Matrix, ranges: (number[] | undefined)[]): DataTable {
  const [xs, ys] = [x, y].map((line, axis) => {
    const ends = ranges[axis];
    return ends ? line.map((_, at) => ends[0] + ((ends[1] - ends[0]) * at) / (line.length - 1)) : line;
  });
  const rowCount = xs.length * ys.length;
  const all = [0, 1, 2].map(() => new Float64Array(rowCount));
  ys.forEach((place, row) => {
    all[0].set(xs, row * xs.length);
    all[1].fill(place, row * xs.length, (row + 1) * xs.length);
  });
  heights.forEach((values, column) => {
    for (let row = 0; row < ys.length; row++) all[2][row * xs.length + column] = values[row];
  });
  return {
    columns: all.map((values, axis) => ({ name: 'xyz'[axis], type: 'number', values })),
    rowCount,
    hasHeader: true,
  };
}
