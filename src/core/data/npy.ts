// NumPy's .npy, as numpy.lib.format describes it: a header that is a Python dictionary, and then the array.
import { MAX_TABLE_COLUMNS, MAX_TABLE_NUMBERS } from '../formats/limits.js';
import { counted, decodeText, quote, type ModelFile } from '../formats/model-file.js';
import { textColumn, type DataColumn, type DataTable } from './data-table.js';
import { readHalf } from './half.js';
import { readNpyHeader } from './npy-header.js';

type Read = (view: DataView, at: number, isLittle: boolean) => number;

const READERS: Record<string, Read | undefined> = {
  b1: (view, at) => view.getUint8(at),
  u1: (view, at) => view.getUint8(at),
  i1: (view, at) => view.getInt8(at),
  u2: (view, at, isLittle) => view.getUint16(at, isLittle),
  i2: (view, at, isLittle) => view.getInt16(at, isLittle),
  u4: (view, at, isLittle) => view.getUint32(at, isLittle),
  i4: (view, at, isLittle) => view.getInt32(at, isLittle),
  u8: (view, at, isLittle) => Number(view.getBigUint64(at, isLittle)),
  i8: (view, at, isLittle) => Number(view.getBigInt64(at, isLittle)),
  f2: (view, at, isLittle) => readHalf(view.getUint16(at, isLittle)),
  f4: (view, at, isLittle) => view.getFloat32(at, isLittle),
  f8: (view, at, isLittle) => view.getFloat64(at, isLittle),
};

/** In milliseconds. */
const TIME_UNITS: Record<string, number | undefined> = {
  W: 6048e5,
  D: 864e5,
  h: 36e5,
  m: 6e4,
  s: 1000,
  ms: 1,
  us: 1e-3,
  ns: 1e-6,
};
/** NumPy's "not a time". */
const NOT_A_TIME = -(2 ** 63);

interface Field {
  size: number;
  /** `first` is the byte of the first row, and `stride` the bytes from row to row. */
  column(name: string, view: DataView, first: number, stride: number, count: number): DataColumn;
}

function fieldOf(file: ModelFile, type: string): Field {
  const [, order, kind, digits, unit] = /^([<>|=]?)([a-zA-Z])(\d*)(?:\[(\w+)\])?$/.exec(type) ?? [];
  if (kind === 'O')
    throw file.error('it holds pickled Python objects, which are not read. Save an array of numbers, or a CSV file');
  const isLittle = order !== '>';
  if (kind === 'U' || kind === 'S') {
    const width = kind === 'U' ? 4 : 1;
    const read = READERS[`u${width}`]!;
    const textAt = (view: DataView, at: number): string =>
      Array.from({ length: +digits }, (_, i) =>
        String.fromCodePoint(Math.min(read(view, at + i * width, isLittle), 0x10ffff)),
      )
        .join('')
        .replace(/\0+$/, '');
    return {
      size: +digits * width,
      column: (name, view, first, stride, length) =>
        textColumn(
          name,
          Array.from({ length }, (_, row) => textAt(view, first + row * stride)),
        ),
    };
  }
  const scale = kind === 'M' ? TIME_UNITS[unit] : 1;
  const read = READERS[kind === 'M' ? 'i8' : kind + digits];
  if (!read || !scale) throw file.error(`its values are of the type ${quote(type)}, which is not read`);
  return {
    size: +digits,
    column(name, view, first, stride, count) {
      const values = new Float64Array(count).map((_, row) => read(view, first + row * stride, isLittle));
      if (kind !== 'M') return { name, type: 'number', values };
      return {
        name,
        type: 'date',
        values: values.map((time) => (time === NOT_A_TIME ? NaN : Math.round(time * scale))),
      };
    },
  };
}

export const isNpy = ({ bytes }: ModelFile): boolean =>
  bytes[0] === 0x93 && decodeText(bytes.subarray(1, 6)) === 'NUMPY';

export function readNpy(file: ModelFile): DataTable {
  const { bytes } = file;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const { shape, plain, record, isByColumn, start } = readNpyHeader(file);
  const named = [...(record ?? '').matchAll(/\((['"])(.*?)\1,\s*'([^']*)'\)/g)];
  if (record && record.replace(/\((['"])(.*?)\1,\s*'([^']*)'\)|[\s,]/g, ''))
    throw file.error('its fields are nested or are arrays, which is not read');
  const fields = record ? named.map((match) => fieldOf(file, match[3])) : [fieldOf(file, plain!)];
  if (shape.length !== (record ? 1 : 2))
    throw file.error(
      `its array has the shape (${shape.join(', ')}), and a table needs rows and columns. Use reshape or column_stack${shape.length === 3 ? ', or show it with <scene-volume>' : ''}`,
    );
  const [rowCount, width = fields.length] = shape;
  if (width > MAX_TABLE_COLUMNS || rowCount * width > MAX_TABLE_NUMBERS)
    throw file.error(
      `it has more than the limit of ${counted(MAX_TABLE_COLUMNS, 'column')} or ${counted(MAX_TABLE_NUMBERS, 'number')}`,
    );
  const rowSize = record ? fields.reduce((sum, { size }) => sum + size, 0) : width * fields[0].size;
  if (start + rowSize * rowCount > bytes.length)
    throw file.error(
      `it has ${counted(bytes.length - start, 'byte')} of data, and its shape needs ${(rowSize * rowCount).toLocaleString('en')}, so it is truncated`,
    );
  let first = start;
  const columns = Array.from({ length: width }, (_, index) => {
    const field = fields[record ? index : 0];
    const column = field.column(
      named[index]?.[2] || `column${index + 1}`,
      view,
      first,
      isByColumn ? field.size : rowSize,
      rowCount,
    );
    first += isByColumn ? field.size * rowCount : field.size;
    return column;
  });
  return { columns, rowCount, hasHeader: !!record };
}
