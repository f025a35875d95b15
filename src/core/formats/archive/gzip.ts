import { MAX_FILE_BYTES, UNPACKS_TOO_LARGE } from '../limits.js';
import { ModelError, type ModelFile } from '../model-file.js';
import { slicesOf } from './slices.js';

/** The most by which deflate can shrink anything. */
const GREATEST_RATIO = 1032;

/** The platform's decompressor checks the CRC and the length. */
export async function gunzip(file: ModelFile): Promise<Uint8Array> {
  const { bytes } = file;
  const damaged = file.error('it is compressed with gzip, but damaged or truncated');
  if (bytes.length < 18) throw damaged;
  // The last four bytes give the length, so the limit holds before any memory is spent.
  const stated = new DataView(bytes.buffer, bytes.byteOffset).getUint32(bytes.length - 4, true);
  if (stated > bytes.length * GREATEST_RATIO) throw damaged;
  if (stated > MAX_FILE_BYTES) throw file.error(`${UNPACKS_TOO_LARGE}, or is truncated`);
  const unpacked = new Uint8Array(stated);
  let length = 0;
  const write = (piece: Uint8Array): void => {
    if (length + piece.length > stated) throw file.error('it holds more than its gzip trailer says. Unpack it first');
    unpacked.set(piece, length);
    length += piece.length;
  };
  try {
    await slicesOf(bytes).pipeThrough(new DecompressionStream('gzip')).pipeTo(new WritableStream({ write }));
  } catch (error) {
    throw error instanceof ModelError ? error : damaged;
  }
  if (length < stated) throw damaged;
  return unpacked;
}
