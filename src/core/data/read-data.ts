import { counted, decodeText, ModelFile, quote } from '../formats/model-file.js';
import { isMissing, readNumber } from '../formats/table/numbers.js';
import { readTable } from '../formats/table/read-table.js';
import { nameOf, type Table } from '../formats/table/table.js';
import { asUtf8 } from '../formats/text-encoding.js';
import { textColumn, withExtremes, type DataColumn, type DataTable } from './data-table.js';
import { tableOf } from './from-script.js';
import { isNpy, readNpy } from './npy.js';

export interface ReadData {
  table: DataTable;
  warnings: string[];
}

function readJson(file: ModelFile): DataTable {
  try {
    return tableOf(JSON.parse(decodeText(file.bytes)));
  } catch (error) {
    const { message } = error as Error;
    throw file.error(error instanceof SyntaxError ? `it is not valid JSON (${message})` : message);
  }
}

function headingOf({ firstRow: { cells, line }, columns, lineOf }: Table, width: number): DataTable['heading'] {
  const values = cells.slice(1, width).map((cell) => readNumber(cell)?.value ?? NaN);
  const isHeading = cells.length === columns.length && !readNumber(cells[0]) && values.every(Number.isFinite);
  return isHeading ? { values, isRow: lineOf(0) === line } : undefined;
}

function fromText(file: ModelFile, table: Table): DataTable {
  // A separator at the end of each line makes no column.
  const width = table.columns.findLastIndex(({ type, name }) => type !== 'empty' || name) + 1;
  const columns = table.columns.slice(0, width).map((column, index): DataColumn => {
    const name = nameOf(table, index);
    if (column.type === 'number' && column.strays) {
      const { count, row } = column.strays;
      file.warn(
        `text counts as empty in ${counted(count, 'cell')} of the column ${quote(name)}`,
        `line ${table.lineOf(row)}`,
      );
    }
    if ('values' in column) return { name, type: column.type, values: column.values };
    if (column.type === 'empty') return { name, type: 'empty', values: new Float64Array(table.rowCount).fill(NaN) };
    // "NA" among names may well be North America.
    return textColumn(name, column.cells, (cell) => isMissing(cell) && !/^(NA|None|-)$/.test(cell));
  });
  const { rowCount, hasHeader, shortLine } = table;
  return {
    columns,
    rowCount,
    hasHeader,
    heading: headingOf(table, width),
    ragged: shortLine ? `line ${shortLine}` : undefined,
  };
}

const finished = (table: DataTable, { warnings }: ModelFile): ReadData => ({
  table: { ...table, columns: table.columns.map(withExtremes) },
  warnings,
});

/** Reads CSV, TSV, XYZ, JSON or .npy, which may be under gzip. The format is told from the content. */
export async function readData(name: string, bytes: Uint8Array): Promise<ReadData> {
  const file = new ModelFile(name, bytes);
  if (bytes[0] === 0x1f && bytes[1] === 0x8b)
    file.bytes = await (await import('../formats/archive/gzip.js')).gunzip(file);
  if (isNpy(file)) return finished(readNpy(file), file);
  if (bytes[0] === 0x80 && bytes[1] < 6)
    throw file.error('it is a Python pickle, which is not read. Save it as CSV or .npy');
  if (decodeText(bytes.subarray(0, 4)) === 'PK\x03\x04')
    throw file.error('it is a ZIP archive, such as .xlsx or .npz. Save the table as CSV or .npy');
  file.bytes = asUtf8(file.bytes);
  const head = decodeText(file.bytes.subarray(0, 200));
  if (/^\s*<(!doctype html|html)/i.test(head)) throw file.error('it is a web page, and not a table');
  const isJson = /\.json(\.gz)?([?#]|$)/i.test(name) || /^\s*(\[\s*[[{\]]|\{\s*")/.test(head);
  return finished(isJson ? readJson(file) : fromText(file, await readTable(file, [], true)), file);
}
