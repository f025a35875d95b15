import type { View } from '../../gl/frame.js';
import type { Size } from '../viewer/surroundings.js';
import type { ExportHost } from './host.js';

/** The size of an exported picture, and how it stands to the figure on the page. */
export interface Layout {
  pixels: Size;
  /** Given apart from `pixels`, which are rounded. */
  aspect: number;
  /** Pixels in a CSS pixel. */
  pixelRatio: number;
}

/** `shown` is the viewer's last picture. A side that is not given is rounded to a multiple of `step`. */
export function layoutOf(
  viewer: ExportHost,
  shown: View,
  { width, height }: { width?: number; height?: number },
  longest: number,
  step = 1,
): Layout {
  for (const [name, side] of Object.entries({ width, height })) {
    if (side !== undefined && !(side > 0))
      throw new RangeError(`A picture's ${name} must be a number of pixels from 1 to ${longest}, and not ${side}.`);
  }
  const scale = height !== undefined ? height / shown.height : width !== undefined ? width / shown.width : 1;
  const follow = (side: number): number => Math.max(Math.round((side * scale) / step), 1) * step;
  const pixels = [width ?? follow(shown.width), height ?? follow(shown.height)].map(Math.round) as Size;
  if (!pixels.every((side) => side >= 1 && side <= longest)) {
    throw new RangeError(
      `A picture of ${pixels.join(' × ')} pixels is not possible: each side must be from 1 to ${longest}.`,
    );
  }
  const aspect = width !== undefined && height !== undefined ? width / height : viewer.painter.aspect;
  return { pixels, aspect, pixelRatio: shown.pixelRatio * scale };
}
