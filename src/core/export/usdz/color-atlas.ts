import { encodeSrgb } from '../../color.js';
import type { Indices } from '../../geometry/types.js';
import { clamp } from '../../math.js';
import type { Pixels } from '../glb/images.js';

/** Cells are as large as fits in an image of this side, within these sizes. */
const [PREFERRED_SIDE, LEAST_CELL, MOST_CELL] = [1024, 2, 16];

export interface ColorAtlas {
  /** Two numbers for each corner of each triangle, with v up. */
  coordinates: Float32Array;
  pixels: () => Pixels;
}

/** Every other bit of a number: one coordinate of that place along a Z-order curve. */
function evenBits(place: number): number {
  let result = 0;
  for (let bit = 0; place >> (2 * bit); bit++) result |= ((place >> (2 * bit)) & 1) << bit;
  return result;
}

/** The triangles, with those of similar colour next to each other. */
function inColorOrder(indices: Indices, colors: Float32Array, width: number): Uint32Array {
  const keys = new Uint32Array(indices.length / 3).map((_, triangle) => {
    let key = 0;
    for (let channel = 0; channel < width; channel++) {
      let sum = 0;
      for (let corner = 0; corner < 3; corner++) sum += colors[indices[triangle * 3 + corner] * width + channel];
      const byte = Math.round(255 * Math.sqrt(sum / 3));
      for (let bit = 0; bit < 8; bit++) key |= ((byte >> bit) & 1) << (bit * 4 + channel);
    }
    return key;
  });
  return keys.map((_, triangle) => triangle).sort((a, b) => keys[a] - keys[b]);
}

/**
 * Vertex colours as a texture, since Quick Look shows none. Each triangle has a square cell, with its corners at the
 * centres of three corner texels. Cells of similar colour lie together, so that mipmaps keep their colours too.
 * `colors` are linear, with `width` numbers for each vertex, and are multiplied by `tint`.
 */
export function colorAtlas(indices: Indices, colors: Float32Array, width: number, tint: number[]): ColorAtlas {
  const order = inColorOrder(indices, colors, width);
  const columns = 2 ** Math.ceil(Math.log2(order.length) / 2);
  const cell = clamp(PREFERRED_SIDE / columns, LEAST_CELL, MOST_CELL);
  const [side, span] = [columns * cell, cell - 1];
  const cornerOf = (place: number): number[] => [evenBits(place) * cell, evenBits(place >> 1) * cell];

  const coordinates = new Float32Array(indices.length * 2);
  order.forEach((triangle, place) => {
    const [left, top] = cornerOf(place);
    const [u, v, step] = [(left + 0.5) / side, 1 - (top + 0.5) / side, span / side];
    coordinates.set([u, v, u + step, v, u, v - step], triangle * 6);
  });

  function pixels(): Pixels {
    const data = new Uint8ClampedArray(side * side * 4);
    for (let place = 0; place < columns * columns; place++) {
      // Spare cells repeat the last, so that no black seeps into the mipmaps.
      const first = order[Math.min(place, order.length - 1)] * 3;
      const [left, top] = cornerOf(place);
      for (let channel = 0; channel < 4; channel++) {
        const valueAt = (corner: number): number =>
          tint[channel] * (channel < width ? colors[indices[first + corner] * width + channel] : 1);
        const [a, b, c] = [valueAt(0), valueAt(1), valueAt(2)];
        for (let y = 0; y < cell; y++) {
          for (let x = 0; x < cell; x++) {
            const value = clamp(a + ((b - a) * x + (c - a) * y) / span, 0, 1);
            data[((top + y) * side + left + x) * 4 + channel] = 255 * (channel < 3 ? encodeSrgb(value) : value);
          }
        }
      }
    }
    return { data, width: side, height: side };
  }
  return { coordinates, pixels };
}
