import { HARMONICS } from '../../geometry/splats.js';
import { counted, quote, type ModelFile } from '../model-file.js';
import { openBody, type Body } from '../ply/body.js';
import { findProperty, NO_LIST, type Element, type Header } from '../ply/header.js';
import type { RawModel } from '../raw-model.js';
import { completeRotation, CONSTANT_HARMONIC, SplatBuilder } from './builder.js';

/** In a compressed file, this many splats share the ranges that their numbers are fractions of. */
const CHUNK = 256;
const RANGES = ['x y z', 'scale_x scale_y scale_z', 'r g b'].map((names) =>
  ['min', 'max'].flatMap((end) => names.split(' ').map((name) => `${end}_${name}`)),
);

function columnsOf(file: ModelFile, element: Element, names: string[]): number[] {
  if (element.properties.some(({ lengthType }) => lengthType !== NO_LIST))
    throw file.error('its splats have a list among their properties', 'header');
  return names.map((name) => {
    const column = findProperty(element, [name]);
    if (column < 0) throw file.error(`its splats have no property ${quote(name)}`, 'header');
    return column;
  });
}

const numbered = (name: string, length: number, first = 0): string[] =>
  Array.from({ length }, (_, i) => `${name}_${first + i}`);

/** The degree that is drawn, and the columns of its harmonics, colour by colour. */
function harmonicsOf(file: ModelFile, element?: Element): { degree: number; columns: number[] } {
  const stored = (element?.properties.filter(({ name }) => name.startsWith('f_rest_')).length ?? 0) / 3;
  const degree = Math.min(Math.sqrt(stored + 1) - 1, 3);
  if (!Number.isInteger(Math.sqrt(stored + 1)))
    throw file.error(`its ${stored * 3} properties "f_rest" are not the harmonics of any degree`, 'header');
  const names = [0, 1, 2].flatMap((channel) => numbered('f_rest', HARMONICS[degree], channel * stored));
  return { degree, columns: element ? columnsOf(file, element, names) : [] };
}

function readPlain(body: Body, vertex: Element): SplatBuilder {
  const { file } = body;
  const has = (name: string): boolean => findProperty(vertex, [name]) >= 0;
  const hasHarmonic = has('f_dc_0');
  const position = columnsOf(file, vertex, [...'xyz']);
  // The splats of the two-dimensional method are flat.
  const scale = columnsOf(file, vertex, numbered('scale', has('scale_2') ? 3 : 2));
  const rotation = columnsOf(file, vertex, numbered('rot', 4));
  const color = columnsOf(file, vertex, hasHarmonic ? numbered('f_dc', 3) : ['red', 'green', 'blue']);
  const [opacity] = columnsOf(file, vertex, ['opacity']);
  const { degree, columns } = harmonicsOf(file, vertex);
  const splats = new SplatBuilder(file, vertex.count, degree, 'down');
  for (let splat = 0; splat < vertex.count; splat++) {
    body.readRow();
    const { row } = body;
    for (let i = 0; i < 3; i++) {
      splats.position[i] = row[position[i]];
      splats.color[i] = hasHarmonic ? 0.5 + row[color[i]] * CONSTANT_HARMONIC : row[color[i]] / 255;
    }
    for (let i = 0; i < scale.length; i++) splats.scale[i] = Math.exp(row[scale[i]]);
    for (let i = 0; i < 4; i++) splats.rotation[i] = row[rotation[i]];
    for (let i = 0; i < columns.length; i++) splats.harmonics[i] = row[columns[i]];
    splats.color[3] = 1 / (1 + Math.exp(-row[opacity]));
    splats.add();
  }
  return splats;
}

function readColumns(body: Body, { count }: Element, columns: number[], to: Float64Array | Uint32Array): void {
  for (let splat = 0, at = 0; splat < count; splat++) {
    body.readRow();
    for (const column of columns) to[at++] = body.row[column];
  }
}

/** Three fractions of 11, 10 and 11 bits. */
function unpackVector(bits: number, to: Float64Array): void {
  to[0] = (bits >>> 21) / 2047;
  to[1] = ((bits >>> 11) & 1023) / 1023;
  to[2] = (bits & 2047) / 2047;
}

/** `ranges` has three least values from `at`, and then three greatest. */
function spread(fractions: Float64Array, ranges: Float64Array, at: number): void {
  for (let i = 0; i < 3; i++) fractions[i] = ranges[at + i] + fractions[i] * (ranges[at + 3 + i] - ranges[at + i]);
}

/** As PlayCanvas and SuperSplat write it: the elements "chunk", "vertex" and, for harmonics, "sh". */
function readCompressed(body: Body, [chunk, vertex, next]: Element[]): SplatBuilder {
  const { file } = body;
  const sh = next?.name === 'sh' ? next : undefined;
  if (chunk.name !== 'chunk' || vertex?.name !== 'vertex')
    throw file.error('its compressed splats do not follow an element "chunk"', 'header');
  const { count } = vertex;
  if (chunk.count * CHUNK < count || (sh && sh.count !== count))
    throw file.error(`its counts do not fit its ${counted(count, 'splat')}`, 'header');

  // Older files have no ranges for colours.
  const hasColorRanges = findProperty(chunk, ['min_r']) >= 0;
  const rangeColumns = columnsOf(file, chunk, RANGES.slice(0, hasColorRanges ? 3 : 2).flat());
  body.begin(chunk);
  const ranges = new Float64Array(chunk.count * rangeColumns.length);
  readColumns(body, chunk, rangeColumns, ranges);
  body.begin(vertex);
  SplatBuilder.checkCount(file, count);
  const packed = new Uint32Array(count * 4);
  const names = ['position', 'rotation', 'scale', 'color'].map((name) => `packed_${name}`);
  readColumns(body, vertex, columnsOf(file, vertex, names), packed);
  if (sh) body.begin(sh);

  const { degree, columns } = harmonicsOf(file, sh);
  const splats = new SplatBuilder(file, count, degree, 'down');
  const { position, rotation, scale, color } = splats;
  for (let splat = 0; splat < count; splat++) {
    const at = Math.floor(splat / CHUNK) * rangeColumns.length;
    unpackVector(packed[splat * 4], position);
    spread(position, ranges, at);
    unpackVector(packed[splat * 4 + 2], scale);
    spread(scale, ranges, at + 6);
    for (let i = 0; i < 3; i++) scale[i] = Math.exp(scale[i]);
    for (let i = 0; i < 4; i++) color[i] = ((packed[splat * 4 + 3] >>> (24 - i * 8)) & 255) / 255;
    if (hasColorRanges) spread(color, ranges, at + 12);
    // Two bits name the largest part of the rotation, and the other three have ten each.
    const bits = packed[splat * 4 + 1];
    for (let part = 0, shift = 20; part < 4; part++) {
      if (part === bits >>> 30) continue;
      rotation[part] = (((bits >>> shift) & 1023) / 1023 - 0.5) * Math.SQRT2;
      shift -= 10;
    }
    completeRotation(rotation, bits >>> 30);
    if (sh) body.readRow();
    for (let i = 0; i < columns.length; i++) splats.harmonics[i] = (body.row[columns[i]] + 0.5) / 32 - 4;
    splats.add();
  }
  return splats;
}

export function readPlySplats(file: ModelFile, header: Header, vertex: Element): RawModel {
  const body = openBody(file, header);
  const elements = header.elements.filter(({ properties }) => properties.length);
  if (findProperty(vertex, ['packed_position']) >= 0) return readCompressed(body, elements).finish();
  for (const element of elements.slice(0, elements.indexOf(vertex))) {
    body.begin(element);
    for (let row = 0; row < element.count; row++) body.readRow();
  }
  body.begin(vertex);
  const splats = readPlain(body, vertex);
  if (vertex === elements.at(-1) && body.hasMore())
    file.warn('it holds more than its header states, and the rest is left out', body.place());
  return splats.finish();
}
