import { decodeSrgb } from '../color.js';
import type { Vec3 } from '../geometry/types.js';

/** An equirectangular picture in linear RGB, top row first. Its middle lies towards +x, and y is up. */
export interface Sky {
  width: number;
  height: number;
  rgb: Float32Array;
}

export const MAX_SKY_WIDTH = 8192;
export const MAX_SKY_HEIGHT = 4096;
/** A wider sky is scaled down to this, which every device takes as a texture. */
export const KEPT_WIDTH = 4096;

export const blankSky = (width: number, height: number): Sky => ({
  width,
  height,
  rgb: new Float32Array(width * height * 3),
});

export function whyTooLarge(width: number, height: number): string | undefined {
  if (width <= MAX_SKY_WIDTH && height <= MAX_SKY_HEIGHT) return undefined;
  return `it is ${width} × ${height} pixels, past the limit of ${MAX_SKY_WIDTH} × ${MAX_SKY_HEIGHT} for an environment`;
}

export function skyFromSrgb(rgba: Uint8ClampedArray, width: number, height: number): Sky {
  const sky = blankSky(width, height);
  const linear = Float32Array.from({ length: 256 }, (_, byte) => decodeSrgb(byte / 255));
  for (let from = 0, to = 0; from < rgba.length; from++) if (from % 4 < 3) sky.rgb[to++] = linear[rgba[from]];
  return sky;
}

/** The direction at these fractions of the width and the height. */
export function directionAt(u: number, v: number): Vec3 {
  const [around, down] = [(u - 0.5) * 2 * Math.PI, v * Math.PI];
  return [Math.cos(around) * Math.sin(down), Math.cos(down), Math.sin(around) * Math.sin(down)];
}

/** Adds the bilinear value at these fractions of the width and the height, times `weight`, to `to` at `at`. */
export function addSample(sky: Sky, u: number, v: number, weight: number, to: Float32Array, at: number): void {
  const { width, height, rgb } = sky;
  const x = u * width - 0.5 + width;
  const y = Math.min(Math.max(v * height - 0.5, 0), height - 1);
  for (let corner = 0; corner < 4; corner++) {
    const column = Math.floor(x) + (corner & 1);
    const row = Math.floor(y) + (corner >> 1);
    const fraction = weight * (1 - Math.abs(x - column)) * (1 - Math.abs(y - row));
    const from = (Math.min(row, height - 1) * width + (column % width)) * 3;
    for (let channel = 0; channel < 3; channel++) to[at + channel] += fraction * rgb[from + channel];
  }
}

/** Samples at least as finely as the source, so that a sun of one pixel keeps its power. */
export function resized(sky: Sky, width: number, height: number): Sky {
  if (width === sky.width && height === sky.height) return sky;
  const result = blankSky(width, height);
  const [across, down] = [Math.ceil(sky.width / width), Math.ceil(sky.height / height)];
  for (let y = 0; y < height * down; y++) {
    const row = Math.floor(y / down) * width;
    for (let x = 0; x < width * across; x++) {
      const at = (row + Math.floor(x / across)) * 3;
      addSample(sky, (x + 0.5) / across / width, (y + 0.5) / down / height, 1 / across / down, result.rgb, at);
    }
  }
  return result;
}
