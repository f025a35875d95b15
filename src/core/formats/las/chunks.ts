// LASzip compresses points in chunks, each of which begins with one point as it is. A table of them follows the last.
import type { ModelFile } from '../model-file.js';
import { cutShort, POINT_BYTES, viewOf, type Header } from './header.js';

const [POINTWISE_CHUNKED, LAYERED_CHUNKED] = [2, 3];
const VARIABLE = 0xffffffff;
/** By point format from 6 on: the format without its waveform, and its layers without that or extra bytes. */
const LAYERED: Record<number, [format: number, layers: number]> = {
  6: [6, 9],
  7: [7, 10],
  8: [8, 11],
  9: [6, 9],
  10: [8, 11],
};

export interface Chunk {
  /** All that the decoder is to see of it. */
  pieces: Uint8Array[];
  format: number;
  stride: number;
  count: number;
  /** Where the next one begins. */
  end: number;
}

/** The points in each chunk, or 0 where that varies. Refuses what laz-perf would misread. */
export function chunkSizeOf(file: ModelFile, { records, format }: Header): number {
  const record = records.get('laszip encoded 22204');
  if (!record || record.length < 40) throw file.error('it is damaged: it is compressed, but does not say how');
  if (format === 4 || format === 5)
    throw file.error(`its points are compressed together with waveforms (format ${format}). Save it as LAS`);
  const view = viewOf(record);
  const [compressor, size, version] = [view.getUint16(0, true), view.getUint32(12, true), view.getUint16(38, true)];
  if (compressor !== (format < 6 ? POINTWISE_CHUNKED : LAYERED_CHUNKED) || version !== (format < 6 ? 2 : 3) || !size)
    throw file.error('it is compressed in a rare or early form of LAZ. Save it again as LAZ, or as LAS');
  return size === VARIABLE ? 0 : size;
}

/** The place of the table, and how many chunks it lists. */
export function tableOf(file: ModelFile, header: Header): { start: number; count: number } {
  const { length } = file.bytes;
  const view = viewOf(file.bytes);
  if (header.start + 16 > length) throw cutShort(file, header);
  const stated = Number(view.getBigInt64(header.start, true));
  // A writer that cannot go back puts the place at the very end.
  const start = stated === -1 ? Number(view.getBigInt64(length - 8, true)) : stated;
  if (start < header.start + 8 || start + 8 > length) throw cutShort(file, header);
  const count = view.getUint32(start + 4, true);
  if (count * header.stride > start) throw file.error('it is damaged: its table of chunks lists more than it holds');
  return { start, count };
}

/** In formats 6 to 10, a chunk states its count and the length of each layer. Gives nothing until all of it is there. */
export function layeredChunk(header: Header, bytes: Uint8Array, start: number): Chunk | undefined {
  const [format, kept] = LAYERED[header.format];
  const layers = kept + Number(format !== header.format) + header.stride - POINT_BYTES[header.format];
  const sizes = start + header.stride + 4;
  const body = sizes + layers * 4;
  if (body > bytes.length) return undefined;
  const view = viewOf(bytes);
  let [end, keptEnd] = [body, body];
  for (let layer = 0; layer < layers; layer++) {
    end += view.getUint32(sizes + layer * 4, true);
    if (layer < kept) keptEnd = end;
  }
  if (end > bytes.length) return undefined;
  const stride = POINT_BYTES[format];
  const pieces = [
    bytes.subarray(start, start + stride),
    bytes.subarray(sizes - 4, sizes + kept * 4),
    bytes.subarray(body, keptEnd),
  ];
  return { pieces, format, stride, count: view.getUint32(sizes - 4, true), end };
}

/**
 * In formats 0 to 3, only the table says where a chunk ends. Until that has come, the next is known by the two zeros that
 * end each chunk and the point within the stated box that follows them. Returns its place from `from` on, or -1.
 */
export function likelyChunkStart({ bounds, scale, offset }: Header, bytes: Uint8Array, from: number): number {
  const view = viewOf(bytes);
  const isInBox = (at: number): boolean =>
    scale.every((step, axis) => {
      const place = view.getInt32(at + axis * 4, true) * step + offset[axis];
      return place >= bounds.min[axis] - step && place <= bounds.max[axis] + step;
    });
  for (let at = from; at + 12 <= bytes.length; at++) if (!bytes[at - 1] && !bytes[at - 2] && isInBox(at)) return at;
  return -1;
}
