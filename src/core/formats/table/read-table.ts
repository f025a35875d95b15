import { MAX_TABLE_NUMBERS } from '../limits.js';
import { counted, quote, type ModelFile } from '../model-file.js';
import { ColumnReader } from './column-reader.js';
import { forEachDataRow, type Omission } from './data-rows.js';
import { readDate } from './dates.js';
import { settleDecimalMarks } from './decimal-marks.js';
import { encodingOf } from './encoding.js';
import { findLayout, type Layout } from './layout.js';
import { NO_ROWS } from './sample.js';
import { nameOf, type Column, type Table } from './table.js';

const TOO_MANY_NUMBERS = 'it has more than the limit of 150 million numbers';

const OMISSIONS: Record<Omission, (count: number) => string> = {
  summary: (count) => `left out ${counted(count, 'row')} of totals or averages`,
  other: (count) => `left out ${counted(count, 'row')} without the table's numbers`,
};

/** The line of each row. Only the rows that do not follow right on the one before are stored. */
class Lines {
  readonly #rows: number[] = [];
  readonly #offsets: number[] = [];
  #offset = NaN;

  add(row: number, line: number): void {
    if (line - row === this.#offset) return;
    this.#rows.push(row);
    this.#offsets.push((this.#offset = line - row));
  }

  of(row: number): number {
    return row + this.#offsets[this.#rows.findLastIndex((first) => first <= row)];
  }
}

/** Reads the file again for a column whose cells were not kept. */
function readCells(layout: Layout, index: number): string[] {
  const texts: string[] = [];
  forEachDataRow(layout, (cells) => texts.push(cells[index]?.trim() ?? ''));
  return texts;
}

function columnOf(layout: Layout, reader: ColumnReader, index: number, rowCount: number): Column {
  const { type, units, textCount, firstTextRow } = reader;
  let cells: string[] | undefined;
  let dates: Float64Array | undefined;
  const column = {
    name: layout.names?.[index] ?? '',
    get cells() {
      return (cells ??= reader.texts?.length === rowCount ? reader.texts : readCells(layout, index));
    },
  };
  if (type === 'number') {
    const strays = textCount ? { count: textCount, row: firstTextRow } : undefined;
    return Object.assign(column, { type, values: reader.takeValues(rowCount), units, strays });
  }
  if (type !== 'date') return Object.assign(column, { type });
  return {
    type,
    name: column.name,
    get cells() {
      return column.cells;
    },
    get values() {
      return (dates ??= Float64Array.from(column.cells, readDate));
    },
  };
}

/** Whether the last row holds the sums of the others, as a row of totals does under any label. */
function endsInSums({ columns, rowCount }: Table): boolean {
  const last = rowCount - 1;
  const isSum = (values: Float64Array): boolean => {
    let [sum, terms] = [0, 0];
    for (let row = 0; row < last; row++) if (values[row]) [sum, terms] = [sum + values[row], terms + 1];
    return terms > 2 && sum !== 0 && Math.abs(sum - values[last]) <= Math.abs(sum) * 1e-9;
  };
  const filled = columns.flatMap((column) => (column.type === 'number' && column.values[last] ? [column.values] : []));
  return filled.length > 1 && filled.every(isSum);
}

/** UTF-8 and Western European text are told surely. A few names are too little to tell the other encodings apart. */
function checkEncoding(file: ModelFile, { encoding, columns }: Table): void {
  const unusual = columns.map(({ name }) => name).filter((name) => /[^ -~]/.test(name));
  const garbled = unusual.find((name) => name.includes('\ufffd'));
  if (!garbled && (!unusual.length || ['utf-8', 'windows-1252'].includes(encoding))) return;
  const name = quote(garbled ?? unusual[0]);
  file.warn(
    `it is not UTF-8, and its encoding is a guess (${encoding}), so names such as ${name} may be wrong. Save it as UTF-8`,
  );
}

/**
 * Reads CSV, TSV or XYZ. `wanted` are names of columns, by which the header is known among titles and comments.
 * A cloud of points needs no text, so that is kept only with `keepsText`.
 */
export async function readTable(file: ModelFile, wanted: string[] = [], keepsText = false): Promise<Table> {
  const layout = findLayout(file, await encodingOf(file.bytes), wanted);
  const { width, names, encoding } = layout;
  const readers = Array.from({ length: width }, () => new ColumnReader(keepsText));
  const lines = new Lines();
  const omitted = new Map<Omission, { count: number; line: number }>();
  let rowCount = 0;
  let numberColumns = 0;
  let shortLine: number | undefined;
  forEachDataRow(
    layout,
    (cells, line) => {
      const count = Math.min(cells.length, width);
      if (count < width) shortLine ??= line;
      for (let column = 0; column < count; column++) {
        const reader = readers[column];
        const hadNumbers = reader.numberCount > 0;
        reader.add(cells[column], rowCount, line);
        if (!hadNumbers && reader.numberCount) numberColumns++;
        if (rowCount * numberColumns >= MAX_TABLE_NUMBERS) throw file.error(TOO_MANY_NUMBERS, `line ${line}`);
      }
      lines.add(rowCount++, line);
    },
    (why, line) => {
      if (omitted.has(why)) omitted.get(why)!.count++;
      else omitted.set(why, { count: 1, line });
    },
  );
  if (!rowCount) throw file.error(NO_ROWS);
  settleDecimalMarks(
    layout,
    readers.filter(({ type }) => type === 'number'),
  );

  const mixed = readers.findIndex((reader) => reader.type === 'number' && reader.mixesUnits);
  const columns = readers.map((reader, index) => columnOf(layout, reader, index, rowCount));
  const table: Table = {
    columns,
    rowCount,
    hasHeader: !!names,
    encoding,
    firstRow: layout.firstRow,
    shortLine,
    lineOf: (row) => lines.of(row),
  };
  checkEncoding(file, table);
  for (const [why, { count, line }] of omitted) {
    file.warn(`${OMISSIONS[why](count)}${count > 1 ? ', the first of them here' : ''}`, `line ${line}`);
  }
  if (mixed >= 0) {
    const name = quote(nameOf(table, mixed));
    file.warn(
      `only some numbers in the column ${name} have the unit ${readers[mixed].units[0]}, and none is converted`,
    );
  }
  if (endsInSums(table)) {
    file.warn('the row holds the sums of the rows above, and is kept as data', `line ${lines.of(rowCount - 1)}`);
  }
  return table;
}
