import type { Numbers } from '../../geometry/cell-grid.js';
import { GrowingArray } from '../growing-array.js';
import type { TextScanner } from '../text-scanner.js';

const ARRAYS = {
  Int8: Int8Array,
  UInt8: Uint8Array,
  Int16: Int16Array,
  UInt16: Uint16Array,
  Int32: Int32Array,
  UInt32: Uint32Array,
  Float32: Float32Array,
  Float64: Float64Array,
};

export type NumberType = keyof typeof ARRAYS | 'Int64' | 'UInt64' | 'Bit';

export const isNumberType = (name: string): name is NumberType =>
  Object.hasOwn(ARRAYS, name) || /^(U?Int64|Bit)$/.test(name);

/** In bytes. */
export const widthOf = (type: NumberType): number => Number(/\d+/.exec(type)?.[0] ?? 1) / 8;

function swapBytes(bytes: Uint8Array, width: number): void {
  for (let at = 0; at < bytes.length; at += width) {
    for (let low = at, high = at + width - 1; low < high; low++, high--) {
      const byte = bytes[low];
      bytes[low] = bytes[high];
      bytes[high] = byte;
    }
  }
}

/** Nearly all 64-bit integers are indices, which fit in half the memory. */
function narrowed(halves: Int32Array, isSigned: boolean): Numbers {
  const small = new Int32Array(halves.length / 2);
  let i = 0;
  for (; i < small.length && halves[i * 2 + 1] === 0 && halves[i * 2] >= 0; i++) small[i] = halves[i * 2];
  if (i === small.length) return small;
  const large = new Float64Array(small.length);
  for (i = 0; i < large.length; i++) {
    large[i] = (isSigned ? halves[i * 2 + 1] : halves[i * 2 + 1] >>> 0) * 2 ** 32 + (halves[i * 2] >>> 0);
  }
  return large;
}

/** Takes over `bytes`, which must start their buffer. */
export function binaryNumbers(bytes: Uint8Array, type: NumberType, isBigEndian: boolean): Numbers {
  if (type === 'Bit') return new Uint8Array(bytes.length * 8).map((_, i) => (bytes[i >> 3] >> (7 - (i & 7))) & 1);
  const width = widthOf(type);
  const count = Math.floor(bytes.length / width);
  const buffer = bytes.buffer as ArrayBuffer;
  if (isBigEndian && width > 1) swapBytes(bytes, width);
  if (type === 'Int64' || type === 'UInt64') return narrowed(new Int32Array(buffer, 0, count * 2), type === 'Int64');
  return new ARRAYS[type](buffer, 0, count);
}

const BATCH = 4096;

/** Up to `most` numbers, over any number of lines. It stops at a word that is no number. */
export function textNumbers(scanner: TextScanner, type: NumberType, most = Infinity): Numbers {
  const list = new GrowingArray(Float64Array);
  while (list.length < most && scanner.nextWord()) {
    const start = list.add(Math.min(BATCH, most - list.length));
    list.length = scanner.numbers(list.values, start, list.length);
    if (list.length === start) break;
  }
  if (type === 'Float64') return list.trimmed();
  const numbers = list.view();
  if (type === 'Float32') return new Float32Array(numbers);
  // A number that its stated type cannot hold stays as it is written.
  const typed = new (ARRAYS[type as keyof typeof ARRAYS] ?? Int32Array)(numbers.length);
  typed.set(numbers);
  for (let i = 0; i < typed.length; i++) if (typed[i] !== numbers[i]) return list.trimmed();
  return typed;
}
