import type { ImageFile } from '../core/geometry/types.js';
import { sizeOfImage } from './image-size.js';

const MAX_IMAGE_PIXELS = 16_384 ** 2;
/** Of all the images of one model, which take time to decode even if they are then scaled down. */
const MAX_DECODED_PIXELS = 32 * 8192 ** 2;
/** What the textures of one model may keep: 512 MiB on the page, and as much again on the GPU. */
const MAX_KEPT_PIXELS = 2 * 8192 ** 2;

function pixelsOf({ bytes }: ImageFile): number {
  const { width = 0, height = 0 } = sizeOfImage(bytes) ?? {};
  return width * height;
}

/** Why an image is not to be decoded, as a clause. */
export function whyTooLarge(image: ImageFile): string | undefined {
  if (pixelsOf(image) <= MAX_IMAGE_PIXELS) return undefined;
  const { width, height } = sizeOfImage(image.bytes)!;
  return `it is ${width} × ${height} pixels, and the limit is 16,384² in all`;
}

/** The power of two by which the sides of images that are shown together must be divided. */
export function reductionFor(images: ImageFile[]): number {
  const total = images.reduce((sum, image) => sum + (whyTooLarge(image) ? 0 : pixelsOf(image)), 0);
  if (total > MAX_DECODED_PIXELS) {
    throw new Error('The textures are left out: together they have more pixels than the limit of 32 times 8,192².');
  }
  return 2 ** Math.max(0, Math.ceil(Math.log2(total / MAX_KEPT_PIXELS) / 2));
}

let queue: Promise<unknown> = Promise.resolve();

/** An image is whole in memory before it is scaled down, so such images are decoded one at a time. */
export function inTurn<Result>(decode: () => Promise<Result>): Promise<Result> {
  const result = queue.then(decode);
  queue = result.then(
    () => {},
    () => {},
  );
  return result;
}
