import { valueStream } from '../../geometry/values.js';
import { packColors } from '../colors.js';
import type { RawMesh } from '../raw-model.js';
import type { Body } from './body.js';
import { findProperty, NO_LIST, Type, type Element } from './header.js';

export type Vertices = Pick<RawMesh, 'positions' | 'streams'>;

/** The constant spherical harmonic, by which a Gaussian splat's first coefficients give its colour. */
const SPLAT_SCALE = 0.5 / Math.sqrt(Math.PI);

function findAll(element: Element, spellings: string[]): number[] | undefined {
  return spellings
    .map((names) => names.split(' ').map((name) => findProperty(element, [name])))
    .find((found) => !found.includes(-1));
}

/** The properties for red, green, blue and, if there is one, alpha. */
export function findColor(element: Element): number[] | undefined {
  const rgb = findAll(element, ['red green blue', 'diffuse_red diffuse_green diffuse_blue', 'r g b']);
  const alpha = findProperty(element, ['alpha', 'diffuse_alpha', 'a']);
  return rgb && alpha >= 0 ? [...rgb, alpha] : rgb;
}

/** Bytes run to 255. Wider types hold any of three ranges, as do text files that put fractions under "uchar". */
export function packPlyColors(rgba: Float32Array, { properties }: Element, channels: number[]): Uint8Array {
  let whole = true;
  for (let i = 0; whole && i < rgba.length; i++) whole = !(rgba[i] > Math.floor(rgba[i]));
  const scaleOf = (channel: number): number | undefined =>
    whole && properties[channels[channel]]?.type <= Type.uint8 ? 255 : undefined;
  // Some programs declare "char" and mean its unsigned twin.
  if (properties[channels[0]].type === Type.int8) rgba = rgba.map((value) => (value < 0 ? value + 256 : value));
  return packColors(rgba, scaleOf(0), scaleOf(3));
}

export function readVertices(body: Body, element: Element, isText: boolean): Vertices {
  const { count, properties } = element;
  const xyz = findAll(element, ['x y z', 'x y']);
  if (!xyz) throw body.file.error('its vertices have no properties "x", "y" and "z"', 'header');
  const normal = findAll(element, ['nx ny nz', 'normal_x normal_y normal_z']);
  const uv = findAll(element, ['s t', 'u v', 'texture_u texture_v', 'texture_s texture_t']);
  const color = findColor(element);
  const splat = color ? undefined : findAll(element, ['f_dc_0 f_dc_1 f_dc_2']);
  const channels = color ?? splat;

  const fitsFloats = !isText && xyz.every((property) => properties[property].type === Type.float32);
  const positions = fitsFloats ? new Float32Array(count * 3) : new Float64Array(count * 3);
  const normals = normal && new Float32Array(count * 3);
  const texCoords = uv && new Float32Array(count * 2);
  const rgba = channels && new Float32Array(count * 4).fill(NaN);
  // A splat's sixty other numbers only describe its shape and its sheen.
  const taken = [xyz, normal, uv, color].flat();
  const others = [...properties.keys()].filter(
    (i) => !splat && !taken.includes(i) && properties[i].lengthType === NO_LIST,
  );
  const fitsFloat = (type: number): boolean => type <= Type.uint16 || (type === Type.float32 && !isText);
  const values = others.map((i) => new (fitsFloat(properties[i].type) ? Float32Array : Float64Array)(count));
  for (let vertex = 0; vertex < count; vertex++) {
    body.readRow();
    copyValues(body, xyz, positions, vertex * 3);
    if (normals) copyValues(body, normal, normals, vertex * 3);
    if (texCoords) copyValues(body, uv, texCoords, vertex * 2);
    if (rgba) copyValues(body, channels, rgba, vertex * 4);
    for (let i = 0; i < others.length; i++) values[i][vertex] = body.row[body.starts[others[i]]];
  }

  let colors = color && packPlyColors(rgba!, element, color);
  if (splat) {
    body.file.warn(
      'its Gaussian splats have faces, or lack a size, rotation or opacity, so only their colours are used',
    );
    colors = packColors(
      rgba!.map((value) => 0.5 + value * SPLAT_SCALE),
      1,
    );
  }
  const named = Object.fromEntries(others.map((property, i) => [valueStream(properties[property].written), values[i]]));
  return { positions, streams: { normals, texCoords, colors, ...named } };
}

export function copyValues(
  { row, starts }: Body,
  properties: number[],
  to: Float32Array | Float64Array,
  at: number,
): void {
  for (let i = 0; i < properties.length; i++) to[at + i] = row[starts[properties[i]]];
}
