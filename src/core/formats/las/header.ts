// The layout is that of the ASPRS LAS Specification 1.4, which holds the earlier versions within it.
import type { Bounds, Vec3 } from '../../geometry/types.js';
import { counted, decodeText, type ModelError, type ModelFile } from '../model-file.js';

/** The bytes of a point in each format, without any extra bytes. */
export const POINT_BYTES = [20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67];
const [HEADER_BYTES, HEADER_BYTES_1_4] = [227, 375];

/** The contents of variable-length records, by user and number, such as "LASF_Projection 2112". */
export type Records = Map<string, Uint8Array>;

export interface Header {
  format: number;
  isCompressed: boolean;
  /** The bytes of one point. */
  stride: number;
  count: number;
  /** Where the points begin. */
  start: number;
  /** Where the waveforms or the extended records begin, or Infinity. */
  end: number;
  scale: Vec3;
  offset: Vec3;
  /** As stated, which is not always true. */
  bounds: Bounds;
  records: Records;
  extended: { start: number; count: number };
}

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export const cutShort = (file: ModelFile, { count }: Header, held?: number): ModelError =>
  file.error(
    `it is truncated or damaged: its header states ${counted(count, 'point')}, ` +
      (held === undefined ? 'but it ends before the last of them' : `but it holds ${held.toLocaleString('en-US')}`),
  );

/** Reads as many of `count` records as there are. Extended ones have a longer length. */
export function readRecords(bytes: Uint8Array, count: number, isExtended: boolean): Records {
  const records: Records = new Map();
  const view = viewOf(bytes);
  const head = isExtended ? 60 : 54;
  for (let at = 0; count-- > 0 && at + head <= bytes.length;) {
    const user = decodeText(bytes.subarray(at + 2, at + 18)).split('\0')[0];
    const length = isExtended ? Number(view.getBigUint64(at + 20, true)) : view.getUint16(at + 20, true);
    records.set(`${user} ${view.getUint16(at + 18, true)}`, bytes.subarray(at + head, at + head + length));
    at += head + length;
  }
  return records;
}

export function readHeader(file: ModelFile): Header {
  const { bytes } = file;
  const view = viewOf(bytes);
  const [major, minor] = bytes.subarray(24, 26);
  const least = minor >= 4 ? HEADER_BYTES_1_4 : HEADER_BYTES;
  if (bytes.length < least) throw file.error('it is truncated: it ends within its header');
  if (major !== 1 || minor > 4) throw file.error(`it is LAS ${major}.${minor}, and only 1.0 to 1.4 are read`);
  const [size, start, stride] = [view.getUint16(94, true), view.getUint32(96, true), view.getUint16(105, true)];
  // LASzip marks its files in the two highest bits.
  const format = bytes[104] & 0x3f;
  if (format >= POINT_BYTES.length) throw file.error(`it has the point format ${format}, and only 0 to 10 exist`);
  if (stride < POINT_BYTES[format])
    throw file.error(`it is damaged: a point of format ${format} does not fit in ${counted(stride, 'byte')}`);
  if (size < least || start < size) throw file.error('it is damaged: its points begin within its header');
  if (start > bytes.length) throw file.error('it is truncated: it ends before its first point');

  const triple = (at: number, step: number): Vec3 =>
    [0, 1, 2].map((axis) => view.getFloat64(at + axis * step, true)) as Vec3;
  const long = (at: number, since: number): number => (minor >= since ? Number(view.getBigUint64(at, true)) : 0);
  const [scale, offset] = [triple(131, 8), triple(155, 8)];
  if (scale.includes(0) || ![...scale, ...offset].every((value) => Math.abs(value) < 1e20))
    throw file.error('it is damaged: the scale or the offset of its coordinates is not a usable number');
  const count = long(247, 4) || view.getUint32(107, true);
  if (!count) throw file.error('the scan is empty: its header states no points');
  const extended = { start: long(235, 4), count: minor >= 4 ? view.getUint32(243, true) : 0 };
  return {
    format,
    isCompressed: bytes[104] > 0x3f,
    stride,
    count,
    start,
    end: Math.min(...[long(227, 3), extended.count && extended.start].filter((at) => at > start)),
    scale,
    offset,
    bounds: { min: triple(187, 16), max: triple(179, 16) },
    records: readRecords(bytes.slice(size, start), view.getUint32(100, true), false),
    extended,
  };
}
