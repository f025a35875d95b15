/* eslint-disable @typescript-eslint/no-unsafe-enum-comparison -- Byte only names numbers. */
import { counted, quote, type ModelFile } from '../model-file.js';
import { isPadding } from '../padding.js';
import { Byte } from '../byte.js';
import { TextScanner } from '../text-scanner.js';
import { NO_LIST, Type, TYPE_SIZES, type Element, type Header } from './header.js';

/** A count of one byte and three indices of four. */
const TRIANGLE_BYTES = 13;

/** The data after the header, a row at a time. */
export abstract class Body {
  /** The values of the latest row. A list is its length, then its items. */
  row = new Float64Array(64);
  /** Where each property starts in `row`. */
  starts = new Int32Array(0);
  protected element: Element = { name: '', count: 0, properties: [] };
  protected rowStart = 0;

  constructor(readonly file: ModelFile) {}

  /** Refuses a count that the rest of the file is too short for, before anything is allocated for it. */
  begin(element: Element): void {
    this.element = element;
    this.starts = new Int32Array(element.properties.length);
    this.reserve(element.properties.length + 1);
    if (!this.hasRoomFor(element)) throw this.truncated();
  }

  abstract readRow(): void;
  /**
   * A fast way through rows that are plain triangles with indices below `vertexCount`. Fills `indices` as far as it
   * can, and returns how many rows that took. `readRow` carries on from there.
   */
  readTriangles?(indices: Uint32Array, vertexCount: number): number;
  abstract hasMore(): boolean;
  /** Of the latest row, for messages. */
  abstract place(offset?: number): string;
  protected abstract hasRoomFor(element: Element): boolean;

  error(cause: string): Error {
    return this.file.error(cause, this.place());
  }

  protected truncated(): Error {
    const { name, count } = this.element;
    const cause = `the file is truncated: it ends before the ${counted(count, 'row')} of ${quote(name)} that it promises`;
    return this.file.error(cause, this.place(this.file.bytes.length));
  }

  protected checkLength(length: number): void {
    if (!Number.isInteger(length) || length < 0) {
      throw this.error(`${length} cannot be the length of a list, so a count in the header may be wrong`);
    }
  }

  protected reserve(length: number): void {
    if (length <= this.row.length) return;
    const row = new Float64Array(Math.max(length, this.row.length * 2));
    row.set(this.row);
    this.row = row;
  }
}

export function openBody(file: ModelFile, { encoding, bodyStart }: Header): Body {
  if (encoding === 'ascii') return new TextBody(file, bodyStart);
  return new BinaryBody(file, bodyStart, encoding === 'binary_little_endian');
}

class BinaryBody extends Body {
  private readonly view: DataView;
  private at: number;
  private readonly littleEndian: boolean;
  /** The element has nothing but floats, as splats and many scans do. */
  private isAllFloats = false;

  constructor(file: ModelFile, at: number, littleEndian: boolean) {
    super(file);
    this.at = at;
    this.littleEndian = littleEndian;
    this.view = new DataView(file.bytes.buffer, file.bytes.byteOffset, file.bytes.length);
  }

  override begin(element: Element): void {
    super.begin(element);
    this.isAllFloats = element.properties.every(
      ({ type, lengthType }) => type === Type.float32 && lengthType === NO_LIST,
    );
    this.starts = this.starts.map((_, i) => i);
  }

  readRow(): void {
    const { properties } = this.element;
    this.rowStart = this.at;
    if (this.isAllFloats) return this.readValues(Type.float32, 0, properties.length);
    for (let i = 0, filled = 0; i < properties.length; i++) {
      const { type, lengthType } = properties[i];
      this.starts[i] = filled;
      this.readValues(lengthType === NO_LIST ? type : lengthType, filled++, 1);
      if (lengthType === NO_LIST) continue;
      const length = this.row[filled - 1];
      this.checkLength(length);
      if (length * TYPE_SIZES[type] > this.file.bytes.length - this.at) throw this.truncated();
      this.reserve(filled + length + properties.length);
      this.readValues(type, filled, length | 0);
      filled += length | 0;
    }
  }

  override readTriangles(indices: Uint32Array, vertexCount: number): number {
    const { view, littleEndian } = this;
    const [{ type, lengthType }, ...others] = this.element.properties;
    if (others.length || TYPE_SIZES[lengthType] !== 1 || (type !== Type.int32 && type !== Type.uint32)) return 0;
    const most = Math.floor(Math.min(indices.length / 3, (view.byteLength - this.at) / TRIANGLE_BYTES));
    let rows = 0;
    for (let at = this.at; rows < most && view.getUint8(at) === 3; at += TRIANGLE_BYTES, rows++) {
      const a = view.getInt32(at + 1, littleEndian);
      const b = view.getInt32(at + 5, littleEndian);
      const c = view.getInt32(at + 9, littleEndian);
      if ((a | b | c) < 0 || a >= vertexCount || b >= vertexCount || c >= vertexCount) break;
      indices[rows * 3] = a;
      indices[rows * 3 + 1] = b;
      indices[rows * 3 + 2] = c;
    }
    this.at += rows * TRIANGLE_BYTES;
    return rows;
  }

  hasMore(): boolean {
    this.rowStart = this.at;
    return !isPadding(this.file.bytes, this.at);
  }

  place(offset = this.rowStart): string {
    return `byte ${offset}`;
  }

  protected hasRoomFor({ count, properties }: Element): boolean {
    const least = properties.reduce(
      (sum, { type, lengthType }) => sum + TYPE_SIZES[lengthType === NO_LIST ? type : lengthType],
      0,
    );
    return count * least <= this.file.bytes.length - this.at;
  }

  private readValues(type: number, from: number, count: number): void {
    const { row } = this;
    const { view, littleEndian } = this;
    const size = TYPE_SIZES[type];
    let at = this.at;
    this.at = at + count * size;
    if (this.at > this.file.bytes.length) throw this.truncated();
    for (let i = from; i < from + count; i++, at += size) {
      if (type === Type.float32) row[i] = view.getFloat32(at, littleEndian);
      else if (type === Type.int32) row[i] = view.getInt32(at, littleEndian);
      else if (type === Type.uint8) row[i] = view.getUint8(at);
      else if (type === Type.uint32) row[i] = view.getUint32(at, littleEndian);
      else if (type === Type.float64) row[i] = view.getFloat64(at, littleEndian);
      else if (type === Type.uint16) row[i] = view.getUint16(at, littleEndian);
      else if (type === Type.int16) row[i] = view.getInt16(at, littleEndian);
      else if (type === Type.int8) row[i] = view.getInt8(at);
      else if (type === Type.int64) row[i] = Number(view.getBigInt64(at, littleEndian));
      else row[i] = Number(view.getBigUint64(at, littleEndian));
    }
  }
}

/** A row may run over several lines, but must end with one: that is what shows up a wrong count. */
class TextBody extends Body {
  private readonly scanner: TextScanner;
  private filled = 0;
  private wrapped = false;
  private rowsRead = 0;
  private hasUnlistedValues = false;

  constructor(file: ModelFile, start: number) {
    super(file);
    this.scanner = new TextScanner(file);
    this.scanner.at = start;
  }

  override begin(element: Element): void {
    super.begin(element);
    this.rowsRead = 0;
    this.hasUnlistedValues = false;
  }

  readRow(): void {
    const { name, properties } = this.element;
    if (!this.hasMore()) throw this.truncated();
    this.filled = 0;
    this.wrapped = false;
    this.readLine();
    let used = 0;
    for (let i = 0; i < properties.length; i++) {
      this.starts[i] = used++;
      if (properties[i].lengthType === NO_LIST) continue;
      // A writer that drops "element face 0" but not its list leaves that list among the properties of the vertices.
      if (used === this.filled + 1 && i === properties.length - 1 && name === 'vertex') this.row[this.filled++] = 0;
      if (used > this.filled) this.readMoreLines(used);
      this.checkLength(this.row[used - 1]);
      used += Math.min(this.row[used - 1], this.file.bytes.length) | 0;
    }
    if (used > this.filled) this.readMoreLines(used);
    if (used < this.filled && !this.hasUnlistedValues) this.allowUnlistedValues();
    this.rowsRead++;
  }

  hasMore(): boolean {
    const { scanner } = this;
    while (scanner.nextWord()) {
      this.rowStart = scanner.at;
      if (!this.skipComment()) return true;
    }
    return false;
  }

  place(offset = this.rowStart): string {
    return this.file.lineAt(offset);
  }

  protected hasRoomFor({ count, properties }: Element): boolean {
    const values = properties.filter(({ lengthType }) => lengthType === NO_LIST).length || 1;
    return count * values * 2 - 1 <= this.file.bytes.length - this.scanner.at;
  }

  private readLine(): void {
    const { scanner } = this;
    while ((this.filled = scanner.numbers(this.row, this.filled)) === this.row.length) this.reserve(this.filled + 1);
    const next = scanner.peek();
    if (next !== Byte.LF && !this.skipComment()) throw scanner.expected('a number');
  }

  /** The format has comments only in its header, but programs write them among the data too. */
  private skipComment(): boolean {
    const { scanner } = this;
    const { at, bytes } = scanner;
    const isComment =
      bytes[at] === Byte.HASH || (bytes[at] > Byte.NINE && /^(comment|obj_info)$/i.test(scanner.word()));
    if (isComment) scanner.skipLine();
    else scanner.at = at;
    return isComment;
  }

  private readMoreLines(needed: number): void {
    this.wrapped = true;
    while (this.filled < needed) {
      if (!this.scanner.nextWord()) throw this.truncated();
      this.readLine();
    }
  }

  /** Values that the header does not list are harmless if they are there from an element's first row. */
  private allowUnlistedValues(): void {
    const name = quote(this.element.name);
    if (this.wrapped || this.rowsRead) {
      const amount = this.wrapped ? 'fewer' : 'more';
      throw this.error(
        `this row has ${amount} values than the header lists for ${name}, so a count there may be wrong`,
      );
    }
    this.hasUnlistedValues = true;
    this.file.warn(`values that the header does not list for ${name} are left out`, this.place());
  }
}
