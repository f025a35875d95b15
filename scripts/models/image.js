import { PNG } from 'pngjs';
import { mix } from './math.js';

export const rgb = (hex) => [hex >> 16, (hex >> 8) & 255, hex & 255];

/** The colour at `value` on a scale of `[value, hex]` stops. */
export function ramp(stops, value) {
  const next = stops.findIndex(([at]) => at > value);
  if (next <= 0) return rgb(stops.at(next)[1]);
  const [[from, first], [to, second]] = stops.slice(next - 1);
  return mix(rgb(first), rgb(second), (value - from) / (to - from));
}

/** A PNG from a function of the pixel, counted from the top left. */
export function paint(width, height, colorAt) {
  const image = new PNG({ width, height });
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) image.data.set([...colorAt(x, y).map(Math.round), 255], (y * width + x) * 4);
  }
  return PNG.sync.write(image, { colorType: 2, filterType: 0, deflateStrategy: 0 });
}
