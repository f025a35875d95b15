import type { ModelFile } from '../formats/model-file.js';

export interface NpyHeader {
  shape: number[];
  /** The type of a plain array, or the list of a record's fields. */
  plain?: string;
  record?: string;
  /** Whether the first index runs fastest. */
  isByColumn: boolean;
  /** The byte at which the array starts. */
  start: number;
}

export function readNpyHeader(file: ModelFile): NpyHeader {
  const { bytes } = file;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const from = bytes[6] === 1 ? 10 : 12;
  const start = bytes.length < 12 ? Infinity : from + (from === 10 ? view.getUint16(8, true) : view.getUint32(8, true));
  if (start > bytes.length) throw file.error('it ends within its header, so it is truncated');
  const header = new TextDecoder(bytes[6] < 3 ? 'latin1' : 'utf-8').decode(bytes.subarray(from, start));
  const shape = /'shape':\s*\(([^)]*)\)/.exec(header)?.[1].match(/\d+/g)?.map(Number) ?? [];
  const [, plain, record] = /'descr':\s*(?:'([^']*)'|\[(.*)\])/s.exec(header) ?? [];
  if (!(plain ?? record)) throw file.error('its header is damaged');
  return { shape, plain, record, isByColumn: !record && /'fortran_order':\s*True/.test(header), start };
}
