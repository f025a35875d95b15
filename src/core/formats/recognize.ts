import { decodeText, type ModelFile } from './model-file.js';
import { EXPORT_ADVICE, refusalByExtension, refusalBySignature } from './other-formats.js';
import { HEAD_BYTES, headOf, whyStandIn } from './stand-in.js';

export type Format = 'obj' | 'stl-text' | 'stl-binary' | 'ply' | 'gltf' | 'glb' | 'table';

const BYTE_ORDER_MARKS: Record<string, string | undefined> = { '\xff\xfe': 'utf-16le', '\xfe\xff': 'utf-16be' };

export function whyWrongEncoding(bytes: Uint8Array): string | undefined {
  const isUtf32 = /^(\xff\xfe\0\0|\0\0\xfe\xff)/.test(headOf(bytes));
  return isUtf32 ? 'it is UTF-32 text, which is not read; save it as UTF-8' : undefined;
}

/** Text that a byte-order mark shows to be UTF-16, as UTF-8. Any other file stays as it is. */
export function asUtf8(bytes: Uint8Array): Uint8Array {
  const encoding = BYTE_ORDER_MARKS[String.fromCharCode(bytes[0], bytes[1])];
  if (!encoding || hasStlLength(bytes) || whyWrongEncoding(bytes)) return bytes;
  return new TextEncoder().encode(new TextDecoder(encoding).decode(bytes));
}

/** Text has no control characters to speak of. NULs at the very end are padding. */
function isText(head: string): boolean {
  // eslint-disable-next-line no-control-regex
  return !/\0[^\0]|^\0|[\x01-\x08\x0e-\x19]/.test(head);
}

/** The header of a binary STL file may say anything, but its length gives it away. */
function hasStlLength(bytes: Uint8Array): boolean {
  if (bytes.length < 84) return false;
  return 84 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(80, true) * 50 === bytes.length;
}

/** Whether most of the first records would be triangles of a believable size with a normal, as other bytes are not. */
function hasStlRecords(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  let balance = 0;
  for (let record = 84; record + 50 <= Math.min(bytes.length, HEAD_BYTES); record += 50) {
    let size = 0;
    for (let at = record + 12; at < record + 48; at += 4) size += Math.abs(view.getFloat32(at, true));
    const normal = Math.hypot(...[0, 4, 8].map((offset) => view.getFloat32(record + offset, true)));
    balance += size > 1e-12 && size < 1e12 && (normal === 0 || Math.abs(normal - 1) < 0.01) ? 1 : -1;
  }
  return balance > 0;
}

export function packingOf(bytes: Uint8Array): 'zip' | 'gzip' | undefined {
  if (hasStlLength(bytes)) return undefined;
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) return 'gzip';
  return /^PK(\cC\cD|\cE\cF)/.test(headOf(bytes)) ? 'zip' : undefined;
}

/** A row of a table holds numbers side by side, and does not start as a line of OBJ, MTL or STL does. */
function isTable({ bytes, name }: ModelFile): boolean {
  const text = decodeText(bytes.subarray(0, 2 ** 16));
  const count = (lines: RegExp): number => text.match(lines)?.length ?? 0;
  const vertices = count(/^[ \t]*(v|vertex|newmtl)[ \t]/gim);
  const rows = count(
    /^(?![ \t]*(#+\s|(v[ntp]?|vertex|facet|[flp]|K[ads])[ \t])).*?\d%?["']?(?:[ \t]+|[ \t]*[,;|][ \t]*)["']?[-+−.,$]{0,2}\d/gim,
  );
  // "#ff0000,1,2,3" is a row, unless the file has anything of OBJ in it, where it would be a comment.
  const marked = vertices && count(/^[ \t]*#[^#\s]/gm);
  // With nothing else to go by, the name tells whose message is of more use.
  return rows ? rows - marked > vertices : !vertices && /\.(csv|tsv|xyz)$/i.test(name.replace(/[?#].*/, ''));
}

/** Tells the format from the content, or throws a refusal that says what the file is instead. */
export function recognize(file: ModelFile): Format {
  const { bytes } = file;
  const head = headOf(bytes);
  if (/^glTF[\cA\cB]\0\0\0/.test(head)) return 'glb';
  if (/^\s*ply[ \t]*[\r\n]/i.test(head)) return 'ply';
  if (hasStlLength(bytes)) return 'stl-binary';
  const namedStl = /\.stl$/i.test(file.name.replace(/[?#].*/, ''));
  const fault = whyStandIn(bytes) ?? whyWrongEncoding(bytes) ?? refusalBySignature(head);
  if (fault) throw file.error(fault);

  if (/^\s*solid[^\r\n]*[\r\n]\s*facet\s+normal\s[^]*vertex\s/i.test(head)) return 'stl-text';
  // What follows goes by likeness alone, so the name of another format outweighs it.
  const refusal = !/^\s*\{|^v[ \t]+[-+.\d]/m.test(head) && refusalByExtension(file.name);
  if (refusal) throw file.error(refusal);
  if (isText(head) && !(bytes.length >= 84 && head.slice(0, 84).includes('\0') && namedStl)) {
    if (/^\s*\{/.test(head)) return 'gltf';
    if (head.startsWith('glTF')) return 'glb';
    if (!/facet\s+normal/i.test(head) && isTable(file)) return 'table';
    if (/^\s*solid|^\s*facet\s+normal/im.test(head)) return 'stl-text';
    if (bytes.length <= HEAD_BYTES && !decodeText(bytes).replaceAll('\0', '').trim()) throw file.error('it is empty');
    return 'obj';
  }
  if (head.startsWith('glTF')) return 'glb';
  if (/^(v[nt]?[ \t]+[-+.\d]+[ \t]+[-+.\d][^]*?){3}/m.test(head)) return 'obj';
  // Binary STL has no signature, so the name decides between a damaged one and something else.
  const hasNumbers = bytes.length < 134 || /[^\0\t-~]/.test(head.slice(80));
  if (hasNumbers && (namedStl || hasStlRecords(bytes))) return 'stl-binary';
  throw unknownFormat(file, '. If it is text, save it as UTF-8');
}

export function unknownFormat(file: ModelFile, moreAdvice = ''): Error {
  return file.error(`it is not a 3D model in a format that can be read. ${EXPORT_ADVICE}${moreAdvice}`);
}
