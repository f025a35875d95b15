// NRRD with its header attached, as Teem's definition of the format describes it.
import { gunzip } from '../../formats/archive/gzip.js';
import { decodeText, ModelFile, quote } from '../../formats/model-file.js';
import type { Vec3 } from '../../geometry/types.js';
import type { Mat4 } from '../../math.js';
import { countOf, type Field, type Voxels } from '../field.js';
import { bytesNeeded, readVoxels, truncated, type VoxelType } from './voxels.js';

const LONGEST_HEADER = 2 ** 22;
const TYPES: [VoxelType, RegExp][] = [
  ['i1', /^(signed char|int8(_t)?)$/],
  ['u1', /^(uchar|unsigned char|uint8(_t)?)$/],
  ['i2', /^((signed )?short( int)?|int16(_t)?)$/],
  ['u2', /^(ushort|unsigned short( int)?|uint16(_t)?)$/],
  ['i4', /^((signed )?int|int32(_t)?)$/],
  ['u4', /^(uint|unsigned int|uint32(_t)?)$/],
  ['i8', /^(longlong|(signed )?long long( int)?|int64(_t)?)$/],
  ['u8', /^(ulonglong|unsigned long long( int)?|uint64(_t)?)$/],
  ['f4', /^float$/],
  ['f8', /^double$/],
];

/** By each field's name without its spaces, since both spellings are allowed. The texts are in lower case. */
type Header = Map<string, string>;

function readHeader(file: ModelFile): [Header, data: Uint8Array] {
  const { bytes } = file;
  const header: Header = new Map();
  let start = 0;
  for (let end; (end = bytes.indexOf(10, start)) >= 0 && end < LONGEST_HEADER;) {
    const line = decodeText(bytes.subarray(start, end)).trim().toLowerCase();
    start = end + 1;
    if (!line && !header.has('datafile')) return [header, bytes.subarray(start)];
    const [, name, text] = /^([a-z ]+):(?!=)(.*)$/.exec(line) ?? [];
    if (name) header.set(name.replaceAll(' ', ''), text.trim());
  }
  throw file.error(
    header.has('datafile') || /^data ?file:/i.test(decodeText(bytes.subarray(start, start + 10)))
      ? 'its voxels are in another file, which is not read. Save it as one .nrrd file'
      : 'it ends within its header, so it is truncated',
  );
}

function readText(file: ModelFile, data: Uint8Array, count: number): Voxels {
  if (data.length < count * 2 - 1) throw truncated(file, data.length, count * 2 - 1);
  const voxels = new Float64Array(count);
  const isBlank = (byte: number): boolean => byte <= 32 || byte === 44;
  for (let index = 0, at = 0; index < count; index++) {
    while (isBlank(data[at])) at++;
    let word = '';
    while (at < data.length && !isBlank(data[at]) && word.length < 400) word += String.fromCharCode(data[at++]);
    if (!word) throw truncated(file, index, count, 'number');
    voxels[index] = Number(word);
    if (!Number.isNaN(voxels[index]) || /^[-+]?nan$/i.test(word)) continue;
    if (!/^[-+]?inf/i.test(word)) throw file.error(`${quote(word)} stands among its voxels, and is no number`);
    voxels[index] = word[0] === '-' ? -Infinity : Infinity;
  }
  return voxels;
}

async function readData(file: ModelFile, header: Header, data: Uint8Array, sizes: number[]): Promise<Voxels> {
  const [named = '', encoding = '', endian] = ['type', 'encoding', 'endian'].map((name) => header.get(name));
  const type = TYPES.find(([, names]) => names.test(named))?.[0];
  if (!type) throw file.error(`its voxels are of the type ${quote(named)}, which is not read`);
  const isText = /^(ascii|te?xt)$/.test(encoding);
  const needed = bytesNeeded(file, sizes, isText ? 'f8' : type);
  for (let lines = Number(header.get('lineskip') ?? 0); lines > 0 && data.length; lines--)
    data = data.subarray(data.indexOf(10) + 1 || data.length);
  const skip = Number(header.get('byteskip') ?? 0);
  if (isText) return readText(file, data.subarray(Math.max(skip, 0)), countOf(sizes));
  if (!/^(raw|gz|gzip)$/.test(encoding))
    throw file.error(`its encoding is ${quote(encoding)}, which is not read. Save it as raw or gzip`);
  if (type[1] !== '1' && endian !== 'little' && endian !== 'big') throw file.error('its header gives no byte order');
  if (encoding !== 'raw') data = await gunzip(new ModelFile(file.name, data));
  return readVoxels(file, data.subarray(skip < 0 ? -needed : skip), sizes, type, endian !== 'big');
}

const wordsOf = (header: Header, name: string): string[] => header.get(name)?.match(/\([^)]*\)|\S+/g) ?? [];
const vectorOf = (word: string): number[] => word.slice(1, -1).split(',').map(Number);

function affineOf(file: ModelFile, header: Header, axes: number[], sizes: number[]): Mat4 {
  const directions = wordsOf(header, 'spacedirections');
  if (directions.length) {
    const origin = wordsOf(header, 'spaceorigin')[0] ?? '(0,0,0)';
    const vectors = [...axes.map((axis) => directions[axis] ?? ''), origin].map(vectorOf);
    if (vectors.some(({ length }) => length < 3)) throw file.error('its space does not have three dimensions');
    return vectors.flatMap((vector, column) => [...vector.slice(0, 3), column === 3 ? 1 : 0]);
  }
  const affine = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  axes.forEach((axis, column) => {
    const [spacing, min, max] = ['spacings', 'axismins', 'axismaxs'].map((name) => Number(wordsOf(header, name)[axis]));
    const isCell = (wordsOf(header, 'centers')[axis] ?? wordsOf(header, 'centerings')[axis]) !== 'node';
    const step = spacing || (max - min) / (sizes[axis] - Number(!isCell)) || 1;
    affine[column * 5] = step;
    affine[12 + column] = min + (isCell ? step / 2 : 0) || 0;
  });
  return affine;
}

/** Moves an axis of `frames` voxels, which lie `stride` apart, to the end. */
function frameByFrame(voxels: Voxels, stride: number, frames: number): Voxels {
  const count = voxels.length / frames;
  if (stride === count || frames === 1) return voxels;
  return voxels.map((_, at) => {
    const [frame, voxel] = [Math.floor(at / count), at % count];
    return voxels[(Math.floor(voxel / stride) * frames + frame) * stride + (voxel % stride)];
  });
}

export async function readNrrd(file: ModelFile): Promise<Field> {
  const [header, data] = readHeader(file);
  const sizes = wordsOf(header, 'sizes').map(Number);
  if (sizes.length !== Number(header.get('dimension'))) throw file.error('its sizes do not match its dimension');
  if (sizes.length !== 3 && sizes.length !== 4)
    throw file.error(`its dimension is ${sizes.length}, and a volume needs 3, or 4 with frames`);
  const [directions, kinds] = [wordsOf(header, 'spacedirections'), wordsOf(header, 'kinds')];
  const other = sizes.findIndex(
    (_, axis) => directions[axis] === 'none' || /color|vector|matrix|complex|^(list|time)$/.test(kinds[axis] ?? ''),
  );
  if (/color|complex/.test(kinds[other] ?? ''))
    throw file.error(`its voxels are of the kind ${quote(kinds[other])}, and a volume needs one real number for each`);
  const frameAxis = sizes.length === 4 && other >= 0 ? other : 3;
  const axes = [0, 1, 2, 3].filter((axis) => axis !== frameAxis);
  const affine = affineOf(file, header, axes, sizes);
  const voxels = await readData(file, header, data, sizes);
  return {
    size: axes.map((axis) => sizes[axis]) as Vec3,
    affine,
    voxels: frameByFrame(voxels, countOf(sizes.slice(0, frameAxis)), sizes[frameAxis] ?? 1),
    slope: 1,
    intercept: 0,
    units: /"(.*?)"/.exec(header.get('spaceunits') ?? '')?.[1].replace(/^(microns?|um)$/, 'µm'),
  };
}
