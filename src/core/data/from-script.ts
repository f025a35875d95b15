// Tables as scripts and JSON hold them.
import { MAX_TABLE_COLUMNS } from '../formats/limits.js';
import { isDate, readDate } from '../formats/table/dates.js';
import { textColumn, type DataColumn, type DataTable } from './data-table.js';

/** An array of row objects, an object of columns, or an array of arrays. */
export type TableData = readonly object[] | Record<string, ArrayLike<unknown>>;

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const MISSING = /^(|NA|#?N\/A|NaN|null)$/i;

const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || ArrayBuffer.isView(value);
const isMoment = (cell: unknown): cell is Date => Object.prototype.toString.call(cell) === '[object Date]';

/** Numbers and dates may come as text, as they do from a CSV parser. */
function columnOf(name: string, cells: ArrayLike<unknown>): DataColumn {
  const values = new Float64Array(cells.length);
  let [numbers, dates, others] = [0, 0, 0];
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row];
    const text = typeof cell === 'string' ? cell.trim() : undefined;
    values[row] = NaN;
    if (cell === null || cell === undefined || Number.isNaN(cell) || (text !== undefined && MISSING.test(text)))
      continue;
    if (typeof cell === 'number' || typeof cell === 'bigint' || (text && NUMBER.test(text))) {
      values[row] = Number(cell);
      numbers++;
    } else if (isMoment(cell) || (text && isDate(text))) {
      values[row] = text ? readDate(text) : Number(cell);
      dates++;
    } else others++;
  }
  // A few notes among numbers are missing values, as in a CSV file.
  if (numbers ? !dates && others < numbers : !others)
    return { name, type: numbers ? 'number' : dates ? 'date' : 'empty', values };
  const textOf = (cell: unknown): string | null =>
    (cell ?? null) === null || Number.isNaN(cell)
      ? null
      : typeof cell === 'object'
        ? JSON.stringify(cell)
        : `${cell as string}`.trim();
  return textColumn(name, Array.from(cells, textOf));
}

function checkWidth(width: number): void {
  if (width > MAX_TABLE_COLUMNS)
    throw new TypeError(`it has more than the limit of ${MAX_TABLE_COLUMNS.toLocaleString('en')} columns`);
}

function fromArrays(all: ArrayLike<unknown>[]): DataTable {
  const first = Array.from(all[0]);
  const hasHeader = first.every((cell) => typeof cell === 'string' && !NUMBER.test(cell.trim()));
  const rows = hasHeader ? all.slice(1) : all;
  const width = all.reduce((most, { length }) => Math.max(most, length), 0);
  checkWidth(width);
  const short = all.findIndex(({ length }) => length < width);
  const columns = Array.from({ length: width }, (_, index) =>
    columnOf(
      (hasHeader && (first[index] as string)) || `column${index + 1}`,
      rows.map((row) => row[index]),
    ),
  );
  return { columns, rowCount: rows.length, hasHeader, ragged: short < 0 ? undefined : `row ${short + 1}` };
}

/** Throws a `TypeError` whose message is a clause, for what is no table. */
export function tableOf(data: unknown): DataTable {
  if (Array.isArray(data) && data.length && data.every(isList)) return fromArrays(data);
  const isRow = (row: unknown): row is Record<string, unknown> => !!row && typeof row === 'object' && !isList(row);
  if (Array.isArray(data) && data.every(isRow)) {
    const names = new Set<string>();
    for (const row of data) for (const name in row) checkWidth(names.add(name).size);
    const cellsOf = (name: string): unknown[] => data.map((row) => (Object.hasOwn(row, name) ? row[name] : null));
    return { columns: [...names].map((name) => columnOf(name, cellsOf(name))), rowCount: data.length, hasHeader: true };
  }
  const entries = isRow(data) ? Object.entries(data as Record<string, ArrayLike<unknown>>) : [];
  if (!entries.length || !entries.every(([, cells]) => isList(cells) && !isList(cells[0])))
    throw new TypeError('a table is an array of row objects, an object of columns, or an array of arrays');
  checkWidth(entries.length);
  const [[firstName, { length }]] = entries;
  const other = entries.find(([, cells]) => cells.length !== length);
  if (other)
    throw new TypeError(`the column "${other[0]}" has ${other[1].length} values, and "${firstName}" has ${length}`);
  return { columns: entries.map(([name, cells]) => columnOf(name, cells)), rowCount: length, hasHeader: true };
}
