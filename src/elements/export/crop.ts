import { makeCanvas } from './canvas.js';

/** A large picture is read this many rows at a time. */
const STRIP = 256;

/** The box round all that is not transparent. For an empty picture, it is the whole. */
export function inkedBox(canvas: HTMLCanvasElement): DOMRect {
  const { width, height } = canvas;
  const strip = makeCanvas([width, STRIP]).getContext('2d', { willReadFrequently: true })!;
  strip.globalCompositeOperation = 'copy';
  let [left, right, top, bottom] = [width, 0, height, 0];
  for (let first = 0; first < height; first += STRIP) {
    strip.drawImage(canvas, 0, -first);
    const { data } = strip.getImageData(0, 0, width, STRIP);
    for (let pixel = 0; pixel * 4 < data.length; pixel++) {
      if (!data[pixel * 4 + 3]) continue;
      const x = pixel % width;
      bottom = first + (pixel - x) / width + 1;
      if (top === height) top = bottom - 1;
      if (x < left) left = x;
      if (x >= right) right = x + 1;
    }
  }
  return right ? new DOMRect(left, top, right - left, bottom - top) : new DOMRect(0, 0, width, height);
}

/** A new canvas with that part of the given one, whose memory is freed. */
export function cutOut(canvas: HTMLCanvasElement, { x, y, width, height }: DOMRect): HTMLCanvasElement {
  const part = makeCanvas([width, height]);
  part.getContext('2d')!.drawImage(canvas, -x, -y);
  canvas.width = 0;
  return part;
}
