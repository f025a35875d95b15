// NIfTI-1 and NIfTI-2 in a single file, as nifti1.h and nifti2.h describe them.
import type { ModelFile } from '../../formats/model-file.js';
import type { Vec3 } from '../../geometry/types.js';
import type { Mat4 } from '../../math.js';
import type { Field } from '../field.js';
import { readVoxels, type VoxelType } from './voxels.js';

type Kind = 'Uint8' | 'Int16' | 'Int32' | 'BigInt64' | 'Float32' | 'Float64';

const WIDTHS: Record<Kind, number> = { Uint8: 1, Int16: 2, Int32: 4, BigInt64: 8, Float32: 4, Float64: 8 };

/** The byte and the type of each entry, in version 1 and in version 2. */
const HEADER = {
  dim: [40, 'Int16', 16, 'BigInt64'],
  datatype: [70, 'Int16', 12, 'Int16'],
  pixdim: [76, 'Float32', 104, 'Float64'],
  offset: [108, 'Float32', 168, 'BigInt64'],
  scaling: [112, 'Float32', 176, 'Float64'],
  units: [123, 'Uint8', 500, 'Int32'],
  codes: [252, 'Int16', 344, 'Int32'],
  quaternion: [256, 'Float32', 352, 'Float64'],
  rows: [280, 'Float32', 400, 'Float64'],
} satisfies Record<string, [number, Kind, number, Kind]>;

const TYPES: Record<number, VoxelType | undefined> = {
  2: 'u1',
  4: 'i2',
  8: 'i4',
  16: 'f4',
  64: 'f8',
  256: 'i1',
  512: 'u2',
  768: 'u4',
  1024: 'i8',
  1280: 'u8',
};
const [COLOR_TYPES, COMPLEX_TYPES] = [
  [128, 2304],
  [32, 1792, 2048],
];
const UNITS = [undefined, 'm', 'mm', 'µm'];

function fromQuaternion([b, c, d, ...origin]: number[], [x, y, z]: number[]): Mat4 {
  const squared = b * b + c * c + d * d;
  // Rounding may take a half turn's length past 1.
  const a = squared > 1 - 1e-7 ? 0 : Math.sqrt(1 - squared);
  const s = 2 / (a * a + squared);
  // prettier-ignore
  return [
    x * (1 - s * (c * c + d * d)), x * s * (b * c + a * d), x * s * (b * d - a * c), 0,
    y * s * (b * c - a * d), y * (1 - s * (b * b + d * d)), y * s * (c * d + a * b), 0,
    z * s * (b * d + a * c), z * s * (c * d - a * b), z * (1 - s * (b * b + c * c)), 0,
    ...origin, 1,
  ];
}

export function readNifti(file: ModelFile, version: 1 | 2): Field {
  const { bytes } = file;
  const length = version === 1 ? 348 : 540;
  if (bytes.length < length) throw file.error('it ends within its header, so it is truncated');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isLittle = view.getInt32(0, true) === length;
  if (view.getInt32(0, isLittle) !== length) throw file.error('its header is damaged');
  const read = (name: keyof typeof HEADER, count = 1): number[] => {
    const [at, kind] = HEADER[name].slice(version * 2 - 2) as [number, Kind];
    return Array.from({ length: count }, (_, index) => Number(view[`get${kind}`](at + index * WIDTHS[kind], isLittle)));
  };

  const [rank, ...dim] = read('dim', 8);
  if (rank < 1 || rank > 7) throw file.error('its header is damaged');
  // Some programs write 0 for an axis that they count and do not use.
  const sizes = dim.slice(0, Math.max(rank, 3)).map((side, axis) => (axis >= rank || (axis > 2 && !side) ? 1 : side));
  const [datatype] = read('datatype');
  const type = TYPES[datatype];
  if (!type) {
    const what = COLOR_TYPES.includes(datatype) ? 'colours' : COMPLEX_TYPES.includes(datatype) && 'complex numbers';
    throw file.error(
      `its voxels are ${what || `of the type ${datatype}`}, and a volume needs one real number for each`,
    );
  }
  const start = Math.max(Math.floor(read('offset')[0]) || 0, length + 4);
  const voxels = readVoxels(file, bytes.subarray(start), sizes, type, isLittle);

  const [handedness, ...steps] = read('pixdim', 4);
  const [x, y, z] = steps.map((step) => Math.abs(step) || 1);
  const [qform, sform] = read('codes', 2);
  const rows = read('rows', 12);
  const affine =
    sform > 0
      ? [0, 1, 2, 3].flatMap((column) => [rows[column], rows[4 + column], rows[8 + column], column === 3 ? 1 : 0])
      : qform > 0
        ? fromQuaternion(read('quaternion', 6), [x, y, handedness < 0 ? -z : z])
        : [x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1];
  if (sform <= 0 && qform <= 0) file.warn('it has neither an sform nor a qform, so left and right are not known');
  const [slope, intercept] = read('scaling', 2);
  const isScaled = Number.isFinite(slope) && slope !== 0;
  return {
    size: sizes.slice(0, 3) as Vec3,
    affine,
    voxels,
    slope: isScaled ? slope : 1,
    intercept: isScaled && Number.isFinite(intercept) ? intercept : 0,
    units: UNITS[read('units')[0] & 7],
  };
}
