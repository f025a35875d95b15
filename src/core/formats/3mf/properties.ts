import { decodeSrgb, encodeSrgb, type Rgba } from '../../color.js';
import type { TextureMap } from '../../geometry/types.js';

/** What a corner of a triangle looks like: a colour, a place on a texture, or a texture over a colour. */
export interface Property {
  color?: Rgba;
  texture?: Texture;
  uv?: [number, number];
  /** The texture is laid over the colour by its alpha. Otherwise the two multiply. */
  isDecal?: boolean;
  /** Set on a base material, which holds for a whole triangle. */
  materialName?: string;
  /** Some of its layers cannot be shown. */
  lacksLayers?: boolean;
}

export interface Texture extends Omit<TextureMap, 'image'> {
  path: string;
  /** Along u and v: as a decal, the texture ends at its border. */
  clip: [boolean, boolean];
}

/** An opaque colour whose channels are worked out from those of `colors`, in linear light. */
function blend(colors: Rgba[], channel: (values: number[]) => number): Rgba {
  return [...[0, 1, 2].map((at) => encodeSrgb(channel(colors.map((color) => decodeSrgb(color[at]))))), 1] as Rgba;
}

/** Base materials in these proportions, or in equal parts if all are 0. */
export function composite(bases: Rgba[], proportions: number[]): Property {
  const sum = proportions.reduce((all, weight) => all + weight, 0);
  const fraction = (index: number): number => (sum ? proportions[index] / sum : 1 / bases.length);
  return { color: blend(bases, (values) => values.reduce((all, value, index) => all + value * fraction(index), 0)) };
}

/**
 * Each layer is mixed over those before it by its alpha, or multiplied into them. `methods` starts with that of the
 * second layer. A surface has one texture, so only the top one shows, and colours above it can only multiply.
 */
export function layered([first, ...layers]: Property[], methods: string[]): Property {
  const { color, texture, uv } = first;
  const result: Property = { color, texture, uv };
  layers.forEach((layer, index) => {
    const multiplies = methods[index] === 'multiply';
    if (layer.texture) {
      result.lacksLayers ||= !!result.texture;
      Object.assign(result, { texture: layer.texture, uv: layer.uv, isDecal: !multiplies && !!result.color });
      return;
    }
    const [under, over]: Rgba[] = [result.color ?? [1, 1, 1, 1], layer.color!];
    if (multiplies && !result.isDecal) result.color = blend([under, over], ([a, b]) => a * b);
    else if (!result.texture) result.color = blend([under, over], ([a, b]) => a + (b - a) * over[3]);
    else result.lacksLayers ||= multiplies || over[3] > 0;
  });
  return result;
}
