import type { ImageFile } from '../core/geometry/types.js';
import type { BlockFormat, TextureImage } from '../core/scene/material.js';
import { isKtx2, isTga } from './image-size.js';
import { messageOf, type Job } from './job.js';
import { whyTooLarge } from './texture-budget.js';

const AS_STORED: ImageBitmapOptions = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' };
/** Vector images have no pixels of their own. */
const SVG_SIDE = 2048;
const UNDECODABLE = 'it is not an image that this browser can decode';

/** What the device allows of a texture. */
export interface TextureLimits {
  maxSide: number;
  blockFormat?: BlockFormat;
  /** Whether the transparent texels of a bitmap reach the GPU with their colour. */
  bitmapsKeepColor: () => Promise<boolean>;
}

export interface DecodeOptions {
  limits: () => Promise<TextureLimits>;
  /** What the image's sides are divided by, to save memory. */
  reduction: number;
  /** Set for an SVG image, which only an `<img>` can draw. */
  svgUrl?: string;
}

/** Pixels that we have decoded stay image data, since WebKit's bitmaps lose the colour of transparent texels. */
type Decoded = ImageBitmap | ImageData;

export function context2d(side: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  return canvas.getContext('2d', { willReadFrequently: true })!;
}

function hasTransparency(image: Decoded): boolean {
  if (image instanceof ImageData) {
    const { data } = image;
    for (let at = 3; at < data.length; at += 4) if (data[at] < 254) return true;
    return false;
  }
  const context = context2d(64);
  context.drawImage(image, 0, 0, 64, 64);
  return hasTransparency(context.getImageData(0, 0, 64, 64));
}

async function rasterizeSvg(url: string): Promise<ImageBitmap> {
  const image = Object.assign(new Image(), { crossOrigin: 'anonymous', src: url });
  await image.decode();
  const context = context2d(SVG_SIDE);
  context.drawImage(image, 0, 0, SVG_SIDE, SVG_SIDE);
  return createImageBitmap(context.canvas, AS_STORED);
}

async function imageElementOf(bytes: Uint8Array): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(new Blob([bytes as BlobPart])) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  return image;
}

/** Above `low`, Firefox scales as if colours were premultiplied, and so raises alpha to the brightest channel. */
async function resizeQualityFor(image: Decoded): Promise<ResizeQuality> {
  const clear = new ImageData(Uint8ClampedArray.of(255, 0, 0, 0), 1);
  const options = { ...AS_STORED, resizeWidth: 64, resizeHeight: 64, resizeQuality: 'medium' } as const;
  const keepsAlpha = hasTransparency(await createImageBitmap(clear, options));
  return !keepsAlpha && hasTransparency(image) ? 'low' : 'medium';
}

async function fitted(original: Decoded, name: string, options: DecodeOptions, job: Job): Promise<Decoded> {
  const { maxSide } = await options.limits();
  const { width, height } = original;
  const sides = [width, height].map((side) => Math.ceil(side / options.reduction));
  if (Math.max(...sides) > maxSide) {
    job.warn(`${name} is ${width} × ${height} pixels, and was scaled down to the limit of ${maxSide} a side.`);
  }
  const [resizeWidth, resizeHeight] = sides.map((side) => Math.min(side, maxSide));
  if (resizeWidth === width && resizeHeight === height) return original;
  const resizeQuality = await resizeQualityFor(original);
  const image = await createImageBitmap(original, { ...AS_STORED, resizeWidth, resizeHeight, resizeQuality });
  if ('close' in original) original.close();
  return image;
}

async function read(bytes: Uint8Array, options: DecodeOptions, { signal }: Job): Promise<Decoded | TextureImage> {
  if (isKtx2(bytes)) {
    const [{ readKtx2 }, limits] = await Promise.all([import('./ktx2/read.js'), options.limits()]);
    return readKtx2(bytes, limits, options.reduction, signal);
  }
  if (isTga(bytes)) {
    const { pixels, width, height } = (await import('../core/formats/tga.js')).decodeTga(bytes);
    return new ImageData(pixels, width, height);
  }
  const { svgUrl } = options;
  const decoding = svgUrl ? rasterizeSvg(svgUrl) : createImageBitmap(new Blob([bytes as BlobPart]), AS_STORED);
  return decoding.catch(() => Promise.reject(new Error(UNDECODABLE)));
}

/** Turns an image file into what the GPU takes. Rejects with an error that names the file and the cause. */
export async function decodeImage(file: ImageFile, options: DecodeOptions, job: Job): Promise<TextureImage> {
  job.signal.throwIfAborted();
  const refuse = (cause: unknown): never => {
    throw new Error(`Could not read ${file.name}: ${messageOf(cause)}.`);
  };
  const fault = whyTooLarge(file);
  if (fault) refuse(new Error(fault));
  const decoded = await read(file.bytes, options, job).catch(refuse);
  if (options.reduction > 1)
    job.warn(`The textures were scaled down to 1/${options.reduction} of their sides, to fit in memory.`);
  if ('image' in decoded) return decoded;
  const image = await fitted(decoded, file.name, options, job);
  const transparent = hasTransparency(image);
  const isAtRisk = transparent && image === decoded && 'close' in image && !options.svgUrl;
  const losesColor = isAtRisk && !(await (await options.limits()).bitmapsKeepColor());
  // A content security policy may forbid the element, and the bitmap must then do.
  return { image: losesColor ? await imageElementOf(file.bytes).catch(() => image) : image, transparent };
}
