import createTranscoder, { type BasisModule, type Ktx2File } from 'three/examples/jsm/libs/basis/basis_transcoder.js';
import { loadDecoder } from '../../core/formats/gltf/decoders.js';
import type { BlockFormat } from '../../core/scene/material.js';

/** RGBA, top row first, not premultiplied. */
export interface Pixels {
  pixels: Uint8Array<ArrayBuffer>;
  width: number;
  height: number;
}

export interface BlocksWanted {
  format: BlockFormat;
  maxSide: number;
  /** The power of two by which the sides are to be divided. */
  reduction: number;
}

export interface Blocks {
  levels: Uint8Array[];
  width: number;
  height: number;
  transparent: boolean;
}

const BASIS_FORMATS = {
  rgba: 'cTFRGBA32',
  bc7: 'cTFBC7_RGBA',
  astc: 'cTFASTC_4x4_RGBA',
  etc2: 'cTFETC2_RGBA',
  bc3: 'cTFBC3_RGBA',
};
/** Whether an image is transparent is told from its mipmap of about this many texels a side. */
const ALPHA_SAMPLE_SIDE = 256;
const MAX_SIDE = 8192;
const HEADER_BYTES = 80;
const PREMULTIPLIED = 1;
const DAMAGED = 'its KTX2 data is damaged or cut short';

/** Refuses from the header alone, so that the message can name the cause. */
function checkHeader(bytes: Uint8Array): void {
  if (bytes.length < HEADER_BYTES) throw new Error(DAMAGED);
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const [format, width, height, depth, layers, faces] = [12, 20, 24, 28, 32, 36].map((at) =>
    header.getUint32(at, true),
  );
  if (format) throw new Error(`its KTX2 format is Vulkan's number ${format}; only Basis ETC1S and UASTC are read`);
  if (depth || layers > 1 || faces > 1) throw new Error('it is a KTX2 volume, array or cube map, and not one image');
  if (Math.max(width, height) > MAX_SIDE) {
    throw new Error(`it is ${width} × ${height} pixels, and the limit for KTX2 is ${MAX_SIDE} a side`);
  }
}

/** One for each file: its memory never shrinks, and damaged data can leave it unusable. */
async function startTranscoder(gzippedWasm: Uint8Array): Promise<BasisModule> {
  const stream = new Blob([gzippedWasm as BlobPart]).stream().pipeThrough(new DecompressionStream('gzip'));
  const silent = (): void => undefined;
  const basis = await createTranscoder({
    wasmBinary: await new Response(stream).arrayBuffer(),
    print: silent,
    printErr: silent,
  });
  basis.initializeBasis();
  return basis;
}

function isBottomUp(file: Ktx2File): boolean {
  const value = new Uint8Array(file.getKeyValueSize('KTXorientation'));
  if (value.length) file.getKeyValue('KTXorientation', value);
  return String.fromCharCode(value[1]) === 'u';
}

function flipRows({ pixels, width, height }: Pixels): void {
  const [stored, length] = [pixels.slice(), width * 4];
  for (let row = 0; row < height; row++)
    pixels.set(stored.subarray(row * length, (row + 1) * length), (height - 1 - row) * length);
}

function divideByAlpha({ pixels }: Pixels): void {
  const clamped = new Uint8ClampedArray(pixels.buffer);
  for (let at = 0; at < pixels.length; at++) if (at % 4 < 3) clamped[at] *= 255 / (pixels[at | 3] || 255);
}

function transcodeLevel(
  basis: BasisModule,
  file: Ktx2File,
  level: number,
  format: BlockFormat | 'rgba',
): Uint8Array<ArrayBuffer> {
  const { value } = basis.transcoder_texture_format[BASIS_FORMATS[format]];
  const data = new Uint8Array(file.getImageTranscodedSizeInBytes(level, 0, 0, value));
  if (!file.transcodeImage(data, level, 0, 0, value, 0, -1, -1)) throw new Error(DAMAGED);
  return data;
}

/** Blocks cannot be turned over, divided by alpha or given mipmaps, so a file that needs any of that gets none. */
function toBlocks(
  basis: BasisModule,
  file: Ktx2File,
  { format, maxSide, reduction }: BlocksWanted,
): Blocks | undefined {
  const [count, longest] = [file.getLevels(), Math.max(file.getWidth(), file.getHeight())];
  const first = Math.log2(reduction);
  const [width, height] = [file.getWidth() >> first, file.getHeight() >> first];
  const fits = width && height && width % 4 === 0 && height % 4 === 0 && longest >> first <= maxSide;
  if (!fits || count - first < 2 || isBottomUp(file) || file.getDFDFlags() & PREMULTIPLIED) return undefined;
  const levels = Array.from({ length: count - first }, (_, level) =>
    transcodeLevel(basis, file, first + level, format),
  );
  const sampled = Math.min(count - 1, Math.max(0, Math.floor(Math.log2(longest / ALPHA_SAMPLE_SIDE))));
  const sample = file.getHasAlpha() ? transcodeLevel(basis, file, sampled, 'rgba') : [];
  return { levels, width, height, transparent: sample.some((value, at) => at % 4 === 3 && value < 254) };
}

function toPixels(basis: BasisModule, file: Ktx2File): Pixels {
  const image = { pixels: transcodeLevel(basis, file, 0, 'rgba'), width: file.getWidth(), height: file.getHeight() };
  if (isBottomUp(file)) flipRows(image);
  if (file.getDFDFlags() & PREMULTIPLIED) divideByAlpha(image);
  return image;
}

/** A KTX2 file as the blocks that are wanted, or else as pixels. An error's message is a clause that gives the fault. */
export async function transcodeKtx2(
  bytes: Uint8Array,
  gzippedWasm: Uint8Array,
  wanted?: BlocksWanted,
): Promise<Blocks | Pixels> {
  checkHeader(bytes);
  const source = { error: (clause: string): Error => new Error(clause) };
  const basis = await loadDecoder(source, 'Basis Universal', () => startTranscoder(gzippedWasm));
  try {
    const file = new basis.KTX2File(bytes);
    if (file.isValid() && file.startTranscoding())
      return (wanted && toBlocks(basis, file, wanted)) ?? toPixels(basis, file);
  } catch {
    // The transcoder traps on some damage, and merely refuses the rest.
  }
  throw new Error(DAMAGED);
}
