/** A column of a table that is plotted. It holds only arrays, so that a worker can hand it over. */
export interface DataColumn {
  /** Never empty: a column with no name of its own is called `column4`, and so on. */
  name: string;
  type: 'number' | 'date' | 'text' | 'empty';
  /** NaN where a cell is missing. A date is in milliseconds since 1970, and a text is its place in `labels`. */
  values: Float64Array;
  /** The different texts, in the order in which they first appear. */
  labels?: string[];
  /** The least and the greatest value, if all are finite. A worker finds them, to spare the page a pass over the rows. */
  extremes?: [number, number];
}

export interface DataTable {
  columns: DataColumn[];
  rowCount: number;
  hasHeader: boolean;
  /** The numbers in the first row after its corner, where that row may head a matrix. `isRow` if it was read as data. */
  heading?: { values: number[]; isRow: boolean };
  /** Where the first row stands that has fewer cells than the others, as "line 4". */
  ragged?: string;
}

export type Cell = number | string | null;

/** A cell as a script or a label wants it. A date is its ISO text, with no time at midnight. */
export function cellOf({ type, values, labels }: Omit<DataColumn, 'name'>, row: number): Cell {
  const value = values[row];
  if (Number.isNaN(value)) return null;
  if (type === 'date') return new Date(value).toISOString().replace(/T00:00:00\.000Z$|\.000(?=Z)/, '');
  return labels ? labels[value] : value;
}

export function withExtremes(column: DataColumn): DataColumn {
  const { values } = column;
  let [least, greatest] = [Infinity, -Infinity];
  for (let row = 0; row < values.length; row++) {
    least = Math.min(least, values[row]);
    greatest = Math.max(greatest, values[row]);
  }
  return Number.isFinite(least + greatest) ? { ...column, extremes: [least, greatest] } : column;
}

export function textColumn(
  name: string,
  texts: ArrayLike<string | null>,
  isMissing?: (text: string) => boolean,
): DataColumn {
  const labels: string[] = [];
  const codes = new Map<string | null, number>();
  const values = new Float64Array(texts.length);
  for (let row = 0; row < texts.length; row++) {
    const text = texts[row];
    if (!codes.has(text)) codes.set(text, !text || isMissing?.(text) ? NaN : labels.push(text) - 1);
    values[row] = codes.get(text)!;
  }
  return { name, type: labels.length ? 'text' : 'empty', values, labels: labels.length ? labels : undefined };
}

/** The values at some rows. With no rows given, it is all of them. */
export function gather(values: Float64Array, rows?: ArrayLike<number>): Float64Array {
  if (!rows) return values;
  const some = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) some[i] = values[rows[i]];
  return some;
}

const quoted = (text: string): string => (/[",;|\n\r\t]|^\W|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

/** Nothing, if it would have more than `limit` characters. */
export function toCsv({ columns, rowCount, hasHeader }: DataTable, limit: number): string | undefined {
  const lines = hasHeader ? [columns.map(({ name }) => quoted(name)).join()] : [];
  for (let row = 0, length = 0; row < rowCount; row++) {
    // A row of nothing but commas would be passed over, and it may be the gap in a line.
    const cells = columns.map((column) => cellOf(column, row) ?? (column.type === 'number' ? NaN : ''));
    lines.push(cells.map((cell) => (typeof cell === 'string' ? quoted(cell) : cell)).join());
    if ((length += lines.at(-1)!.length + 1) > limit) return undefined;
  }
  return lines.join('\n');
}
