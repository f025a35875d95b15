import type { Cells, DataArray, Numbers } from '../../geometry/cell-grid.js';
import type { Vec3 } from '../../geometry/types.js';
import { Byte } from '../byte.js';
import { counted, quote, type ModelError, type ModelFile } from '../model-file.js';
import { percentDecoded } from '../percent-decoded.js';
import { TextScanner } from '../text-scanner.js';
import { affineOf, asCellTypes, joinedCells, POLY_TYPES, type Dataset } from './dataset.js';
import { binaryNumbers, textNumbers, widthOf, type NumberType } from './numbers.js';

// prettier-ignore
const TYPES = new Map(Object.entries<NumberType>({
  bit: 'Bit', char: 'Int8', signed_char: 'Int8', unsigned_char: 'UInt8', short: 'Int16', unsigned_short: 'UInt16',
  int: 'Int32', unsigned_int: 'UInt32', long: 'Int64', unsigned_long: 'UInt64', float: 'Float32', double: 'Float64',
  vtkidtype: 'Int32', vtktypeint8: 'Int8', vtktypeuint8: 'UInt8', vtktypeint16: 'Int16', vtktypeuint16: 'UInt16',
  vtktypeint32: 'Int32', vtktypeuint32: 'UInt32', vtktypeint64: 'Int64', vtktypeuint64: 'UInt64',
}));
// prettier-ignore
const COMPONENTS: Record<string, number | undefined> = {
  VECTORS: 3, NORMALS: 3, TENSORS: 9, TENSORS6: 6, GLOBAL_IDS: 1, PEDIGREE_IDS: 1, EDGE_FLAGS: 1,
};
const POLY_LISTS = ['VERTICES', 'LINES', 'POLYGONS', 'TRIANGLE_STRIPS'];
const KINDS = ['POLYDATA', 'UNSTRUCTURED_GRID', 'STRUCTURED_GRID', 'RECTILINEAR_GRID', 'STRUCTURED_POINTS'];

type CellList = Omit<Cells, 'types'>;

/** The keywords of a legacy file, each with the numbers that follow it as text or as big-endian bytes. */
class LegacyReader {
  readonly #file: ModelFile;
  readonly #scanner: TextScanner;
  readonly #dataset: Dataset = { pointData: [], cellData: [] };
  readonly #lists = new Map<string, CellList>();
  readonly #activeScalars = new Set<DataArray[]>();
  #isBinary = false;
  #types?: Uint8Array;
  #origin = [0, 0, 0];
  #spacing = [1, 1, 1];
  #direction?: number[];
  #first?: number[];
  /** What POINT_DATA or CELL_DATA has begun. */
  #section?: { arrays: DataArray[]; count: number };

  constructor(file: ModelFile) {
    [this.#file, this.#scanner] = [file, new TextScanner(file)];
  }

  read(): Dataset {
    const [scanner, dataset] = [this.#scanner, this.#dataset];
    scanner.nextWord();
    this.#endLine();
    // The title may be empty, or say anything, or be left out.
    const title = scanner.at;
    this.#endLine();
    if (!/^(ASCII|BINARY)$/.test(this.#peek())) scanner.at = title;
    const encoding = this.#keyword();
    if (!/^(ASCII|BINARY)$/.test(encoding)) throw this.#unexpected('ASCII or BINARY', encoding);
    this.#isBinary = encoding === 'BINARY';
    const start = this.#keyword();
    if (start !== 'DATASET') throw this.#unexpected('DATASET', start);
    const kind = this.#keyword();
    if (!KINDS.includes(kind)) throw this.#error(`a dataset of the kind ${quote(kind)} is not read`);
    while (scanner.nextWord()) this.#readSection(this.#keyword());

    const lack = (keyword: string): ModelError => this.#file.error(`it is truncated or damaged: it has no ${keyword}`);
    if (!dataset.size && !/^(POLY|UN)/.test(kind)) throw lack('DIMENSIONS');
    if (kind === 'STRUCTURED_POINTS')
      dataset.affine = affineOf(this.#origin, this.#spacing, this.#direction, this.#first);
    else if (kind === 'RECTILINEAR_GRID') {
      for (const axis of [0, 1, 2]) if (!dataset.planes?.[axis]) throw lack(`${'XYZ'[axis]}_COORDINATES`);
    } else if (!dataset.points) throw lack('POINTS');
    const list = this.#lists.get('CELLS');
    if (list && !this.#types) throw lack('CELL_TYPES');
    if (!dataset.size) dataset.cells = list ? { ...list, types: this.#types! } : this.#polyCells();
    return dataset;
  }

  #polyCells(): Cells {
    return joinedCells(
      Object.values(POLY_TYPES).flatMap((type, index) => {
        const list = this.#lists.get(POLY_LISTS[index]);
        return list ? { ...list, types: new Uint8Array(list.offsets.length - 1).fill(type) } : [];
      }),
    );
  }

  #readSection(keyword: string): void {
    const dataset = this.#dataset;
    if (keyword === 'POINTS') dataset.points = this.#typed(keyword, this.#count(), 3);
    else if (keyword === 'CELLS' || POLY_LISTS.includes(keyword)) this.#lists.set(keyword, this.#cellList(keyword));
    else if (keyword === 'CELL_TYPES')
      this.#types = asCellTypes(this.#file, this.#numbers(keyword, 'Int32', this.#count()));
    else if (keyword === 'DIMENSIONS') dataset.size = [this.#count(), this.#count(), this.#count()];
    else if (keyword === 'EXTENT') {
      const extent = this.#inline(6);
      this.#first = [extent[0], extent[2], extent[4]];
      dataset.size = this.#first.map((first, axis) =>
        Math.max(Math.trunc(extent[axis * 2 + 1] - first + 1), 0),
      ) as Vec3;
    } else if (keyword === 'ORIGIN') this.#origin = this.#inline(3);
    else if (keyword === 'SPACING' || keyword === 'ASPECT_RATIO') this.#spacing = this.#inline(3);
    else if (keyword === 'DIRECTION') this.#direction = this.#inline(9);
    else if (/^[XYZ]_COORDINATES$/.test(keyword))
      (dataset.planes ??= [])['XYZ'.indexOf(keyword[0])] = this.#typed(keyword, this.#count(), 1);
    else if (keyword === 'POINT_DATA') this.#section = { arrays: dataset.pointData, count: this.#count() };
    else if (keyword === 'CELL_DATA') this.#section = { arrays: dataset.cellData, count: this.#count() };
    else if (keyword === 'FIELD') this.#readField();
    else if (keyword.startsWith('#')) this.#endLine();
    else if (this.#section) this.#readAttribute(keyword, this.#section.count);
    else throw this.#unexpected('a keyword', keyword);
  }

  #readAttribute(keyword: string, count: number): void {
    const isKnown = COMPONENTS[keyword] ?? /^(SCALARS|COLOR_SCALARS|LOOKUP_TABLE|TEXTURE_COORDINATES)$/.test(keyword);
    if (!isKnown) throw this.#unexpected('a keyword', keyword);
    const name = percentDecoded(this.#word());
    const colorType = this.#isBinary ? 'UInt8' : 'Float32';
    if (keyword === 'LOOKUP_TABLE') return void this.#numbers(name, colorType, this.#count() * 4);
    if (keyword === 'COLOR_SCALARS') {
      const components = this.#count();
      const values = this.#numbers(name, colorType, count * components);
      this.#skipMetadata(components);
      // Text has fractions of the bytes that a binary file has.
      const bytes = this.#isBinary ? values : Uint8Array.from(values, (fraction) => Math.round(fraction * 255));
      return void this.#section!.arrays.push({ name, components, values: bytes });
    }
    let components = keyword === 'TEXTURE_COORDINATES' ? this.#count() : (COMPONENTS[keyword] ?? 1);
    const type = this.#word();
    if (keyword === 'SCALARS') {
      if (this.#scanner.peek() !== (Byte.LF as number)) components = this.#count();
      if (this.#peek() === 'LOOKUP_TABLE') [0, 1].forEach(() => this.#word());
    }
    const array = this.#array(name, type, count, components);
    const { arrays } = this.#section!;
    if (!array) return;
    if (keyword !== 'SCALARS' || this.#activeScalars.has(arrays)) return void arrays.push(array);
    this.#activeScalars.add(arrays);
    arrays.unshift(array);
  }

  /** Outside POINT_DATA and CELL_DATA, its arrays are about the file as a whole. */
  #readField(): void {
    this.#word();
    for (let left = this.#count(); left; left--) {
      const name = percentDecoded(this.#word());
      if (name === 'NULL_ARRAY') continue;
      const [components, count] = [this.#count(), this.#count()];
      const array = this.#array(name, this.#word(), count, components);
      if (array) this.#section?.arrays.push(array);
    }
  }

  #array(name: string, type: string, count: number, components: number): DataArray | undefined {
    if (!/^(utf8_)?string$/i.test(type))
      return { name, components, values: this.#typed(name, count, components, type) };
    this.#skipStrings(name, count * components);
    this.#skipMetadata(components);
    if (this.#section) this.#file.warn(`the array ${quote(name)} holds text, and is left out`);
    return undefined;
  }

  #skipStrings(name: string, count: number): void {
    const scanner = this.#scanner;
    this.#endLine();
    for (let left = count; left; left--) {
      if (scanner.at >= scanner.bytes.length) throw this.#truncated(name, count);
      if (!this.#isBinary) this.#endLine();
      else {
        // The first two bits say how many bytes the length has.
        const first = scanner.bytes[scanner.at++];
        let length = first & 63;
        for (let more = (8 >> (first >> 6)) - 1; more; more--)
          length = length * 256 + (scanner.bytes[scanner.at++] ?? 0);
        scanner.at += length;
      }
    }
  }

  #cellList(keyword: string): CellList {
    const [count, length] = [this.#count(), this.#count()];
    if (this.#peek() === 'OFFSETS') {
      const offsets = this.#typed(this.#keyword(), count, 1);
      const next = this.#keyword();
      if (next !== 'CONNECTIVITY') throw this.#unexpected('CONNECTIVITY', next);
      return { offsets: count ? offsets : new Int32Array(1), connectivity: this.#typed(next, length, 1) };
    }
    // Before version 5, each cell starts with its count of points.
    const packed = this.#numbers(keyword, 'Int32', length);
    const damaged = (): ModelError =>
      this.#error(`the ${counted(length, 'number')} of ${keyword} do not make ${counted(count, 'cell')}`);
    if (count > length) throw damaged();
    const offsets = new Uint32Array(count + 1);
    let [from, to] = [0, 0];
    for (let cell = 1; cell <= count; cell++) {
      const end = from + 1 + packed[from++];
      if (!(end >= from && end <= length)) throw damaged();
      while (from < end) packed[to++] = packed[from++];
      offsets[cell] = to;
    }
    if (from < length) throw damaged();
    return { offsets, connectivity: packed.subarray(0, to) };
  }

  #typed(name: string, count: number, components: number, word = this.#word()): Numbers {
    const type = TYPES.get(word.toLowerCase());
    if (!type) throw this.#unexpected('a type of number', word);
    const values = this.#numbers(name, type, count * components);
    this.#skipMetadata(components);
    return values;
  }

  #numbers(name: string, type: NumberType, count: number): Numbers {
    const scanner = this.#scanner;
    if (this.#isBinary) this.#endLine();
    const length = this.#isBinary ? Math.ceil(count * widthOf(type)) : count;
    if (length > scanner.bytes.length - scanner.at) throw this.#truncated(name, count);
    if (this.#isBinary)
      return binaryNumbers(scanner.bytes.slice(scanner.at, (scanner.at += length)), type, true).subarray(0, count);
    const values = textNumbers(scanner, type, count);
    if (values.length === count) return values;
    throw scanner.nextWord()
      ? this.#unexpected(`one more number of ${quote(name)}`, this.#word())
      : this.#truncated(name, count);
  }

  /** It ends at an empty line, but the name of a component may be empty too. */
  #skipMetadata(components: number): void {
    const scanner = this.#scanner;
    if (this.#peek() !== 'METADATA') return;
    for (let word = this.#keyword(); word; word = scanner.word()) {
      const lines = word === 'COMPONENT_NAMES' ? components + 1 : 1;
      for (let line = 0; line < lines && scanner.at < scanner.bytes.length; line++) this.#endLine();
    }
  }

  #inline(count: number): number[] {
    const numbers = [...textNumbers(this.#scanner, 'Float64', count)];
    if (numbers.length < count || numbers.some(Number.isNaN)) throw this.#unexpected(`${count} numbers`, this.#word());
    return numbers;
  }

  #count(): number {
    const word = this.#word();
    if (!/^\d+$/.test(word)) throw this.#unexpected('a count', word);
    return Number(word);
  }

  #word(): string {
    return this.#scanner.nextWord() ? this.#scanner.word() : '';
  }

  #keyword(): string {
    return this.#word().toUpperCase();
  }

  #peek(): string {
    const { at } = this.#scanner;
    const keyword = this.#keyword();
    this.#scanner.at = at;
    return keyword;
  }

  #endLine(): void {
    const scanner = this.#scanner;
    scanner.skipLine();
    for (const end of [Byte.CR, Byte.LF] as number[]) if (scanner.bytes[scanner.at] === end) scanner.at++;
  }

  #error(cause: string): ModelError {
    return this.#isBinary ? this.#file.error(cause, `byte ${this.#scanner.at}`) : this.#scanner.error(cause);
  }

  #unexpected(what: string, word: string): ModelError {
    return this.#error(word ? `expected ${what}, but found ${quote(word)}` : `it is truncated: it ends before ${what}`);
  }

  #truncated(name: string, count: number): ModelError {
    return this.#error(
      `it is truncated or damaged: it is too short for the ${counted(count, 'number')} of ${quote(name)}`,
    );
  }
}

export const readLegacy = (file: ModelFile): Dataset => new LegacyReader(file).read();
