import { encodeSrgb } from '../color.js';

/** What stands for full strength among colours of no stated range. A little over 1 is rounding or a highlight. */
export function fullScale(largest: number): number {
  if (largest <= 2) return 1;
  return largest <= 256 ? 255 : 65535;
}

export function clampUnit(value: number): number {
  return value > 0 ? Math.min(value, 1) : 0;
}

/**
 * Four channels a vertex as bytes, with alpha only where it is in use. NaN marks a channel that the file left out,
 * which becomes full strength. The scales are taken from the values unless the file's types give them.
 */
export function packColors(rgba: Float32Array, colorScale?: number, alphaScale?: number): Uint8Array {
  let largestColor = 0;
  let largestAlpha = 0;
  let leastAlpha = Infinity;
  for (let i = 0; i < rgba.length; i += 4) {
    for (let channel = i; channel < i + 3; channel++) if (rgba[channel] > largestColor) largestColor = rgba[channel];
    if (rgba[i + 3] > largestAlpha) largestAlpha = rgba[i + 3];
    if (rgba[i + 3] < leastAlpha) leastAlpha = rgba[i + 3];
  }
  alphaScale ??= fullScale(largestAlpha);
  const toColor = 255 / (colorScale ?? fullScale(largestColor));
  const toAlpha = 255 / alphaScale;
  // Alpha that is zero throughout comes from a writer that never set it.
  const size = largestAlpha > 0 && leastAlpha < alphaScale ? 4 : 3;
  const bytes = new Uint8ClampedArray((rgba.length / 4) * size);
  for (let from = 0, to = 0; from < rgba.length; from += 4) {
    for (let channel = 0; channel < size; channel++) {
      const value = rgba[from + channel];
      bytes[to++] = Number.isNaN(value) ? 255 : value * (channel < 3 ? toColor : toAlpha);
    }
  }
  return new Uint8Array(bytes.buffer);
}

export function linearToSrgb(linear: number): number {
  return linear >= 1 ? 1 : encodeSrgb(clampUnit(linear));
}
