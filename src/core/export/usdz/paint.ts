import { clampUnit } from '../../formats/colors.js';
import type { SlotName } from '../../geometry/texture-slots.js';
import { idOf } from '../../identity.js';
import type { Material, Texture } from '../../scene/material.js';
import type { ExportedPart } from '../exported.js';
import { colormapImage } from '../glb/colormap.js';
import type { Pixels } from '../glb/images.js';
import { colormapSet, type Vertices } from '../glb/vertices.js';
import { colorAtlas } from './color-atlas.js';
import type { Primvar } from './geometry.js';
import type { Textures } from './textures.js';

/** The maps that UsdPreviewSurface is given. The first that a material has decides the texture coordinates. */
const SLOTS: SlotName[] = ['color', 'opacity', 'emissive', 'normal', 'roughness', 'metalness', 'occlusion'];
const CLAMPED: Texture['wrap'] = ['clamp', 'clamp'];

/** How a part gets its colours from one set of texture coordinates, which is all that Quick Look reads. */
export interface Paint {
  /** Linear, with alpha. */
  color: number[];
  /** Takes the place of `color`. */
  image?: { path: string; wrap: Texture['wrap'] };
  /** Those that lie as the coordinates do. */
  maps: NonNullable<Material['maps']>;
  coordinates?: () => Primvar;
}

const layoutOf = ({ uvSet = 0, transform = [1, 0, 0, 1, 0, 0] }: Texture): string => [uvSet, transform].join();

/** Parts with the same vertices and the same key have the same coordinates. */
export function coordinatesKey({ material: { maps = {}, decal } }: ExportedPart): string {
  return [!!decal, ...SLOTS.map((slot) => maps[slot] && layoutOf(maps[slot]))].join();
}

/** glTF's coordinates with v up again, and with the map's transform worked in. */
function coordinatesOf({ attributes }: Vertices, { uvSet = 0, transform }: Partial<Texture>): Primvar {
  const [a, b, c, d, e, f] = transform ?? [1, 0, 0, 1, 0, 0];
  const values = attributes[`TEXCOORD_${uvSet}`].slice();
  for (let at = 0; at < values.length; at += 2) {
    const [u, v] = [values[at], 1 - values[at + 1]];
    [values[at], values[at + 1]] = [a * u + c * v + e, b * u + d * v + f];
  }
  return { values, interpolation: 'vertex' };
}

/** USD cannot turn mipmaps off, and they would mix a row of colours with the grey row under it. Tall bands stay apart. */
function squareColormap(stops: Uint8Array, opacity: number): Pixels {
  const { data: rows, width } = colormapImage(stops);
  const rowBytes = width * 4;
  const data = new Uint8ClampedArray(rowBytes * width).map((_, at) =>
    at % 4 === 3 ? 255 * opacity : rows[(at % rowBytes) + (at < (rowBytes * width) / 2 ? 0 : rowBytes)],
  );
  return { data, width, height: width };
}

/** Adds to `losses` what the part cannot keep. */
export function paintOf(part: ExportedPart, vertices: Vertices, textures: Textures, losses: Set<string>): Paint {
  const { material, colormap } = part;
  const { maps = {}, decal, blended, alphaCutoff } = material;
  const color = material.linearColor.map(clampUnit);
  if (!blended && alphaCutoff === undefined) color[3] = 1;
  const slots = SLOTS.filter((slot) => maps[slot]);
  const loseMaps = (lost: SlotName[]): void => {
    if (lost.length) losses.add('maps that need a second set of texture coordinates');
  };

  if (colormap) {
    loseMaps(slots.filter((slot) => slot !== 'color' && slot !== 'opacity'));
    const path = textures.made(`colormap ${idOf(colormap.stops)} ${color[3]}`, () =>
      squareColormap(colormap.stops, color[3]),
    );
    const coordinates = (): Primvar => coordinatesOf(vertices, { uvSet: colormapSet(part) });
    return { color, image: { path, wrap: CLAMPED }, maps: {}, coordinates };
  }

  const { COLOR_0: colors, POSITION: positions } = vertices.attributes;
  const colorMap = maps.color ?? maps.opacity;
  if (colors) {
    const width = colors.length / (positions.length / 3);
    if (colors.every((value, at) => value === colors[at % width])) {
      for (let channel = 0; channel < width; channel++) color[channel] *= colors[channel];
    } else if (colorMap && !decal) losses.add('vertex colours under a texture');
    else {
      loseMaps(slots);
      const atlas = colorAtlas(vertices.indices, colors, width, color);
      const path = textures.made(`vertex colours ${idOf(vertices)} ${color.join()}`, atlas.pixels);
      const coordinates = (): Primvar => ({ values: atlas.coordinates, interpolation: 'faceVarying' });
      return { color, image: { path, wrap: CLAMPED }, maps: {}, coordinates };
    }
  }

  const first = maps[slots[0]];
  if (!first) return { color, maps: {} };
  const fits = (slot: SlotName): boolean => layoutOf(maps[slot]!) === layoutOf(first);
  loseMaps(slots.filter((slot) => !fits(slot)));
  const kept: Paint['maps'] = Object.fromEntries(slots.filter(fits).map((slot) => [slot, maps[slot]]));
  const path = colorMap && textures.tinted(kept.color?.image, color, kept.opacity?.image, !!decal);
  return {
    color,
    image: path ? { path, wrap: colorMap.wrap } : undefined,
    maps: kept,
    coordinates: () => coordinatesOf(vertices, first),
  };
}
