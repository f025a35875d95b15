import { HARMONICS } from '../../geometry/splats.js';
import { counted, type ModelFile } from '../model-file.js';
import type { RawModel } from '../raw-model.js';
import { completeRotation, CONSTANT_HARMONIC, SplatBuilder } from './builder.js';

const HEADER_BYTES = 16;
const FLAGS = { antialiased: 1, extensions: 2, levelsOfDetail: 128 };
/** The format shrinks the constant harmonic by this, to make room for colours beyond 0 and 1. */
const COLOR_SCALE = 0.15;
const SCALES = Float64Array.from({ length: 256 }, (_, byte) => Math.exp(byte / 16 - 10));

const truncated = (file: ModelFile, count: number): Error =>
  file.error(`the file is truncated or damaged: it does not hold the ${counted(count, 'splat')} that it promises`);

/** Up to version 3 the streams follow the header, and the whole file is under gzip, which is off by now. */
function plainStreams(file: ModelFile, sizes: number[], count: number): Uint8Array[] {
  let at = HEADER_BYTES;
  const streams = sizes.map((size) => file.bytes.subarray(at, (at += size)));
  if (at > file.bytes.length) throw truncated(file, count);
  return streams;
}

/** In version 4 each stream is under Zstandard, and a table gives its packed and unpacked sizes. */
async function packedStreams(file: ModelFile, view: DataView, sizes: number[], count: number): Promise<Uint8Array[]> {
  const { bytes } = file;
  const table = view.getUint32(16, true);
  let at = table + bytes[15] * 16;
  if (at > bytes.length || bytes[15] < sizes.length) throw truncated(file, count);
  const packed = sizes.map((size, index) => {
    const [stored, unpacked] = [0, 8].map((field) => Number(view.getBigUint64(table + index * 16 + field, true)));
    if (unpacked !== size || at + stored > bytes.length) throw truncated(file, count);
    return bytes.subarray(at, (at += stored));
  });
  const { Decompress } = await import('fzstd');
  return packed.map((stream, index) => {
    const unpacked = new Uint8Array(sizes[index]);
    let length = 0;
    const append = (piece: Uint8Array): void => {
      unpacked.set(piece, length);
      length += piece.length;
    };
    try {
      new Decompress(append).push(stream, true);
    } catch {
      throw truncated(file, count);
    }
    if (length < unpacked.length) throw truncated(file, count);
    return unpacked;
  });
}

/** Two bits name the largest of x, y, z and w. The others have a sign and nine bits each, the last lowest. */
function readSmallestThree(bytes: Uint8Array, at: number, rotation: Float64Array): void {
  let bits = bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
  const largest = bits >>> 30;
  for (let part = 3; part >= 0; part--) {
    if (part === largest) continue;
    rotation[(part + 1) % 4] = ((bits & 511) / 511) * (bits & 512 ? -Math.SQRT1_2 : Math.SQRT1_2);
    bits >>>= 10;
  }
  completeRotation(rotation, (largest + 1) % 4);
}

export async function readSpz(file: ModelFile): Promise<RawModel> {
  const { bytes } = file;
  if (bytes.length < HEADER_BYTES + 4) throw file.error('the file is truncated: it ends before its first splat');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [version, count] = [view.getUint32(4, true), view.getUint32(8, true)];
  const [storedDegree, fractionBits, flags] = bytes.subarray(12);
  if (version < 2 || version > 4) throw file.error(`it is SPZ version ${version}. Versions 2, 3 and 4 are read`);
  if (storedDegree > 4 || fractionBits > 24) throw file.error('its header is damaged');
  if (flags & FLAGS.levelsOfDetail) throw file.error('it holds levels of detail. Export the capture without them');
  if (flags & FLAGS.extensions) file.warn('its extensions are left out');
  SplatBuilder.checkCount(file, count);

  const stored = (storedDegree + 1) ** 2 - 1;
  const sizes = [9, 1, 3, 3, version > 2 ? 4 : 3, stored * 3].filter(Boolean).map((each) => each * count);
  const [positions, alphas, colors, scales, rotations, harmonics] =
    version < 4 ? plainStreams(file, sizes, count) : await packedStreams(file, view, sizes, count);
  const degree = Math.min(storedDegree, 3);
  const each = HARMONICS[degree];
  const unit = 2 ** -fractionBits;
  const splats = new SplatBuilder(file, count, degree, 'up');
  for (let splat = 0; splat < count; splat++) {
    for (let axis = 0; axis < 3; axis++) {
      const at = splat * 3 + axis;
      const fixed = positions[at * 3] | (positions[at * 3 + 1] << 8) | ((positions[at * 3 + 2] << 24) >> 8);
      splats.position[axis] = fixed * unit;
      splats.scale[axis] = SCALES[scales[at]];
      splats.color[axis] = 0.5 + ((colors[at] / 255 - 0.5) / COLOR_SCALE) * CONSTANT_HARMONIC;
      if (version === 2) splats.rotation[axis + 1] = rotations[at] / 127.5 - 1;
      for (let i = 0; i < each; i++)
        splats.harmonics[axis * each + i] = harmonics[(splat * stored + i) * 3 + axis] / 128 - 1;
    }
    splats.color[3] = alphas[splat] / 255;
    if (version === 2) completeRotation(splats.rotation, 0);
    else readSmallestThree(rotations, splat * 4, splats.rotation);
    splats.add();
  }
  return splats.finish(!!(flags & FLAGS.antialiased));
}
