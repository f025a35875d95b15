// What the readers of volumes share: the checks of a header, and the way from bytes to numbers.
import { readHalf } from '../../data/half.js';
import { MAX_FILE_BYTES } from '../../formats/limits.js';
import { counted, type ModelFile } from '../../formats/model-file.js';
import { countOf, type Voxels } from '../field.js';

const ARRAYS = {
  u1: Uint8Array,
  i1: Int8Array,
  u2: Uint16Array,
  i2: Int16Array,
  u4: Uint32Array,
  i4: Int32Array,
  u8: BigUint64Array,
  i8: BigInt64Array,
  f2: Uint16Array,
  f4: Float32Array,
  f8: Float64Array,
};

/** Unsigned, signed or floating, and the bytes of each. */
export type VoxelType = keyof typeof ARRAYS;

export const isVoxelType = (type: string): type is VoxelType => Object.hasOwn(ARRAYS, type);

/** The bytes that a header promises. Throws where they make no sense or pass the limit. */
export function bytesNeeded(file: ModelFile, sizes: number[], type: VoxelType): number {
  if (!sizes.every((side) => Number.isInteger(side) && side > 0))
    throw file.error(`its header gives the size ${sizes.join(' × ')}, so it is empty or damaged`);
  const needed = countOf(sizes) * Number(type[1]);
  if (needed > MAX_FILE_BYTES) throw file.error(`its ${sizes.join(' × ')} voxels take more than the limit of 1 GiB`);
  return needed;
}

export const truncated = (file: ModelFile, has: number, needed: number, what = 'byte'): Error =>
  file.error(
    `it has ${counted(Math.max(has, 0), what)} of data, and its header promises ${needed.toLocaleString('en')}, so it is truncated`,
  );

/** The voxels at the start of `data`, in its own memory where they can be. */
export function readVoxels(
  file: ModelFile,
  data: Uint8Array,
  sizes: number[],
  type: VoxelType,
  isLittle: boolean,
): Voxels {
  const [needed, width] = [bytesNeeded(file, sizes, type), Number(type[1])];
  if (data.length < needed) throw truncated(file, data.length, needed);
  const bytes = data.byteOffset % width ? data.slice(0, needed) : data;
  if (!isLittle && width > 1)
    for (let at = 0; at < needed; at += width)
      for (let low = at, high = at + width - 1; low < high; low++, high--) {
        const byte = bytes[low];
        bytes[low] = bytes[high];
        bytes[high] = byte;
      }
  const stored = new ARRAYS[type](bytes.buffer as ArrayBuffer, bytes.byteOffset, needed / width);
  if (stored instanceof BigInt64Array || stored instanceof BigUint64Array)
    return new Float64Array(stored.length).map((_, at) => Number(stored[at]));
  return type === 'f2' ? new Float32Array(stored.length).map((_, at) => readHalf(stored[at])) : stored;
}
