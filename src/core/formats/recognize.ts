import { FORMATS, formatNamed, type Format } from './formats.js';
import { decodeText, type ModelFile } from './model-file.js';
import { refusalByExtension, refusalBySignature, unknownFormat } from './other-formats.js';
import { HEAD_BYTES, headOf, whyStandIn } from './stand-in.js';
import { hasStlLength, hasStlRecords } from './stl/signature.js';
import { whyWrongEncoding } from './text-encoding.js';

/** Text has no control characters to speak of. NULs at the very end are padding. */
function isText(head: string): boolean {
  // eslint-disable-next-line no-control-regex
  return !/\0[^\0]|^\0|[\x01-\x08\x0e-\x19]/.test(head);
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
  return rows ? rows - marked > vertices : !vertices && formatNamed(name) === FORMATS.table;
}

/** OBJ, STL, glTF and tables have no signature, so they are told by what the file looks like. */
function guess(file: ModelFile, head: string): keyof typeof FORMATS {
  const { bytes } = file;
  const namedStl = formatNamed(file.name)?.name === 'STL';
  if (/^\s*solid[^\r\n]*[\r\n]\s*facet\s+normal\s[^]*vertex\s/i.test(head)) return 'textStl';
  // What follows goes by likeness alone, so the name of another format outweighs it.
  const refusal = !/^\s*\{|^v[ \t]+[-+.\d]/m.test(head) && refusalByExtension(file.name);
  if (refusal) throw file.error(refusal);
  if (formatNamed(file.name) === FORMATS.step && /[^\s\0]/.test(head) && !/^v[ \t]|^\s*\{/m.test(head))
    throw file.error('it is damaged, or is not a STEP file: it does not start with ISO-10303-21');
  if (formatNamed(file.name) === FORMATS.vtk && /[^\s\0]/.test(head) && !/^v[ \t]|^\s*\{/m.test(head))
    throw file.error('it is damaged, or is not a VTK file: it does not start with "# vtk DataFile" or <VTKFile>');
  if (formatNamed(file.name) === FORMATS.las && /[^\s\0]/.test(head) && !/^v[ \t]|^\s*\{/m.test(head))
    throw file.error('it is damaged, or is not a LAS scan: it does not start with LASF');
  if (head.startsWith('glTF')) return 'glb';
  if (isText(head) && !(bytes.length >= 84 && head.slice(0, 84).includes('\0') && namedStl)) {
    if (/^\s*\{/.test(head)) return 'gltf';
    if (!/facet\s+normal/i.test(head) && isTable(file)) return 'table';
    if (/^\s*solid|^\s*facet\s+normal/im.test(head)) return 'textStl';
    if (bytes.length <= HEAD_BYTES && !decodeText(bytes).replaceAll('\0', '').trim()) throw file.error('it is empty');
    return 'obj';
  }
  if (/^(v[nt]?[ \t]+[-+.\d]+[ \t]+[-+.\d][^]*?){3}/m.test(head)) return 'obj';
  // The name decides between a damaged binary STL file and something else.
  const hasNumbers = bytes.length < 134 || /[^\0\t-~]/.test(head.slice(80));
  if (hasNumbers && (namedStl || hasStlRecords(bytes))) return 'binaryStl';
  throw unknownFormat(file, '. If it is text, save it as UTF-8');
}

/** Tells the format from the content, or throws a refusal that says what the file is instead. */
export function recognize(file: ModelFile): Format {
  const { bytes } = file;
  const head = headOf(bytes);
  const signed = Object.values<Format>(FORMATS).find(({ signature }) => signature?.test(head));
  if (signed) return signed;
  // Its records are bare numbers, so only the name tells it.
  if (formatNamed(file.name) === FORMATS.splat && !whyStandIn(bytes)) return FORMATS.splat;
  if (hasStlLength(bytes)) return FORMATS.binaryStl;
  const fault = whyStandIn(bytes) ?? whyWrongEncoding(bytes) ?? refusalBySignature(head);
  if (fault) throw file.error(fault);
  return FORMATS[guess(file, head)];
}
