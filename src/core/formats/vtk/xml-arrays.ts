import type { Numbers } from '../../geometry/cell-grid.js';
import { MAX_FILE_BYTES, UNPACKS_TOO_LARGE } from '../limits.js';
import { quote, type ModelError, type ModelFile } from '../model-file.js';
import { TextScanner } from '../text-scanner.js';
import { concatenated } from './dataset.js';
import { binaryNumbers, isNumberType, textNumbers, widthOf } from './numbers.js';
import { childrenOf, type XmlElement } from './xml-tree.js';

const [SPACE, EQUALS, UNDERSCORE] = [32, 61, 95];
/** The most by which deflate can shrink anything. */
const GREATEST_RATIO = 1032;
const BLOCKS_AT_ONCE = 16;

const SIXES = new Int8Array(256).fill(-1);
[...'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/'].forEach(
  (letter, value) => (SIXES[letter.charCodeAt(0)] = value),
);

/** Gives the next bytes in a buffer of their own, or nothing if there are not so many. */
type Take = (count: number) => Uint8Array | undefined;

function rawBytes(bytes: Uint8Array): Take {
  let at = 0;
  return (count) => (count <= bytes.length - at ? bytes.slice(at, (at += count)) : undefined);
}

/** A header may be encoded apart from its data, so there may be padding in the middle, which `atob` refuses. */
function base64Bytes(text: Uint8Array): Take {
  const state = { at: 0, bits: 0, held: 0 };
  return (count) => {
    let { at, bits, held } = state;
    if (count > text.length - at) return undefined;
    const bytes = new Uint8Array(count);
    for (let to = 0; to < count; at++) {
      if (at === text.length) return undefined;
      const six = SIXES[text[at]];
      if (six >= 0) {
        bits = (bits << 6) | six;
        held += 6;
        if (held >= 8) bytes[to++] = bits >> (held -= 8);
      } else if (text[at] === EQUALS) held = 0;
      else if (text[at] > SPACE) return undefined;
    }
    Object.assign(state, { at, bits, held });
    return bytes;
  };
}

/** Says whether the block is sound, and fills `out` exactly. */
async function inflate(block: Uint8Array, out: Uint8Array): Promise<boolean> {
  let length = 0;
  const write = (piece: Uint8Array): void => {
    out.set(piece, length);
    length += piece.length;
  };
  const source = new ReadableStream<Uint8Array<ArrayBuffer>>({
    pull(controller) {
      // In slices, since a decompressor unpacks all that it is given at once.
      controller.enqueue(block.subarray(0, 2 ** 16) as Uint8Array<ArrayBuffer>);
      if (!(block = block.subarray(2 ** 16)).length) controller.close();
    },
  });
  return source
    .pipeThrough(new DecompressionStream('deflate'))
    .pipeTo(new WritableStream({ write }))
    .then(
      () => length === out.length,
      () => false,
    );
}

/** Reads the DataArray elements of one XML file, however it stores them. */
export class XmlArrays {
  readonly #file: ModelFile;
  readonly #root: XmlElement;
  readonly #isBigEndian: boolean;
  #unpacked = 0;

  constructor(file: ModelFile, root: XmlElement) {
    [this.#file, this.#root, this.#isBigEndian] = [file, root, root.attributes.byte_order === 'BigEndian'];
  }

  async read(element: XmlElement): Promise<Numbers> {
    const file = this.#file;
    const { type = '', Name: name = '', Format, format = Format ?? 'ascii', offset = '' } = element.attributes;
    if (!isNumberType(type))
      throw file.error(`the array ${quote(name)} is of the type ${quote(type)}, which is not read`);
    if (format === 'ascii') {
      const runs = element.texts.map(([start, end]) => {
        const scanner = Object.assign(new TextScanner(file), { bytes: file.bytes.subarray(0, end), at: start });
        const numbers = textNumbers(scanner, type);
        if (scanner.nextWord()) throw scanner.expected('a number');
        return numbers;
      });
      return runs.length ? concatenated(runs) : new Int32Array();
    }
    if (format !== 'appended' && format !== 'binary') throw file.error(`the format ${quote(format)} is not read`);
    const take = format === 'appended' ? this.#appended(name, offset) : this.#inline(element);
    return binaryNumbers(take ? await this.#bytes(name, take) : new Uint8Array(), type, this.#isBigEndian);
  }

  #inline({ texts }: XmlElement): Take | undefined {
    const text = texts
      .map((range) => this.#file.bytes.subarray(...range))
      .find((run) => run.some((byte) => byte > SPACE));
    return text && base64Bytes(text);
  }

  #appended(name: string, offset: string): Take {
    const { bytes } = this.#file;
    const [appended] = childrenOf(this.#root, 'AppendedData');
    const mark = appended?.texts.length ? bytes.indexOf(UNDERSCORE, appended.texts[0][0]) : -1;
    if (mark < 0 || !/^\s*\d+\s*$/.test(offset)) throw this.#damaged(name);
    return (appended.attributes.encoding === 'raw' ? rawBytes : base64Bytes)(bytes.subarray(mark + 1 + Number(offset)));
  }

  async #bytes(name: string, take: Take): Promise<Uint8Array> {
    const { compressor, header_type: headerType } = this.#root.attributes;
    const type = headerType === 'UInt64' ? 'UInt64' : 'UInt32';
    const next = (count: number): Uint8Array => {
      const bytes = take(count);
      if (!bytes) throw this.#damaged(name);
      return bytes;
    };
    const header = (count: number): Numbers => binaryNumbers(next(count * widthOf(type)), type, this.#isBigEndian);
    if (!compressor) return next(this.#allowed(header(1)[0], name, this.#file.bytes.length));
    if (compressor !== 'vtkZLibDataCompressor')
      throw this.#file.error(`the compressor ${quote(compressor)} is not read. Save the file with zlib, or with none`);

    const [count, blockSize, lastSize] = header(3);
    const sizes = [...header(count)];
    const packed = next(sizes.reduce((sum, size) => sum + size, 0));
    const length = count && (count - 1) * blockSize + (lastSize || blockSize);
    const bytes = new Uint8Array(this.#allowed(length, name, packed.length * GREATEST_RATIO));
    for (let first = 0, at = 0; first < count; first += BLOCKS_AT_ONCE) {
      const blocks = sizes.slice(first, first + BLOCKS_AT_ONCE).map((size, index) => {
        const start = (first + index) * blockSize;
        return inflate(packed.subarray(at, (at += size)), bytes.subarray(start, start + blockSize));
      });
      if ((await Promise.all(blocks)).includes(false)) throw this.#damaged(name);
    }
    return bytes;
  }

  /** Checks what a header promises before any memory is spent on it. */
  #allowed(length: number, name: string, possible: number): number {
    if (length > possible) throw this.#damaged(name);
    if ((this.#unpacked += length) > MAX_FILE_BYTES) throw this.#file.error(UNPACKS_TOO_LARGE);
    return length;
  }

  #damaged(name: string): ModelError {
    return this.#file.error(`it is truncated or damaged: the data of the array ${quote(name)} is not all there`);
  }
}
