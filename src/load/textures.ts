import type { FileMaterial, ImageFile, TextureMap } from '../core/geometry/types.js';
import { idOf } from '../core/identity.js';
import type { TextureImage } from '../core/scene/material.js';
import { Downloads } from './downloads.js';
import { isKtx2, isTga } from './image-size.js';
import { messageOf, shortUrl, type Job } from './job.js';
import { withPreviews } from './previews.js';
import { share } from './share.js';
import { inTurn, reductionFor, whyTooLarge } from './texture-budget.js';

const AS_STORED: ImageBitmapOptions = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' };
/** Vector images have no pixels of their own. */
const SVG_SIDE = 2048;
/** A side grows to the next power of two only if that adds at most a third, or if it then is still this small. */
const MOST_GROWTH = 4 / 3;
const SMALL_SIDE = 1024;

type MaxSide = () => Promise<number>;

function context2d(side: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  return canvas.getContext('2d', { willReadFrequently: true })!;
}

function isSeeThrough(image: ImageBitmap): boolean {
  const context = context2d(64);
  context.drawImage(image, 0, 0, 64, 64);
  return context.getImageData(0, 0, 64, 64).data.some((value, index) => index % 4 === 3 && value < 254);
}

async function rasterizeSvg(url: string): Promise<HTMLCanvasElement> {
  const image = Object.assign(new Image(), { crossOrigin: 'anonymous', src: url });
  await image.decode();
  const context = context2d(SVG_SIDE);
  context.drawImage(image, 0, 0, SVG_SIDE, SVG_SIDE);
  return context.canvas;
}

async function readTga(bytes: Uint8Array): Promise<ImageData> {
  const { pixels, width, height } = (await import('../core/formats/tga.js')).decodeTga(bytes);
  return new ImageData(pixels, width, height);
}

const readKtx2 = async (bytes: Uint8Array, signal: AbortSignal): Promise<ImageData> =>
  (await import('./ktx2/read.js')).readKtx2(bytes, signal);

async function bitmapOf({ name, bytes }: ImageFile, { signal }: Job, svgUrl?: string): Promise<ImageBitmap> {
  const refuse = (cause: string): never => {
    throw new Error(`Could not read ${name}: ${cause}.`);
  };
  const undecodable = (): never => refuse('it is not an image that this browser can decode');
  const fault = whyTooLarge({ name, bytes });
  if (fault) refuse(fault);
  let source: ImageBitmapSource = new Blob([bytes as BlobPart]);
  if (svgUrl) source = await rasterizeSvg(svgUrl).catch(undecodable);
  else if (isTga(bytes)) source = await readTga(bytes).catch((error) => refuse(messageOf(error)));
  else if (isKtx2(bytes)) source = await readKtx2(bytes, signal).catch((error) => refuse(messageOf(error)));
  return createImageBitmap(source, AS_STORED).catch(undecodable);
}

/** Above `low`, Firefox scales as if colours were premultiplied, and so raises alpha to the brightest channel. */
async function smoothQualityFor(image: ImageBitmap): Promise<ResizeQuality> {
  const scalesSeeThrough = async (source: ImageBitmapSource, resizeQuality: ResizeQuality): Promise<boolean> =>
    isSeeThrough(await createImageBitmap(source, { ...AS_STORED, resizeWidth: 64, resizeHeight: 64, resizeQuality }));
  const keepsAlpha = await scalesSeeThrough(new ImageData(Uint8ClampedArray.of(255, 0, 0, 0), 1), 'medium');
  return !keepsAlpha && (await scalesSeeThrough(image, 'low')) ? 'low' : 'medium';
}

function powerOfTwoFor(side: number): number {
  const above = 2 ** Math.ceil(Math.log2(side));
  return above <= Math.max(side * MOST_GROWTH, SMALL_SIDE) ? above : above / 2;
}

interface Fit {
  /** The image is magnified without smoothing, and must keep its texels. */
  sharp?: boolean;
  /** What its sides are divided by, to save memory. */
  reduction: number;
  maxSide: MaxSide;
}

/** WebGL 1 neither mipmaps nor repeats an image unless its sides are powers of two. */
async function fitted(original: ImageBitmap, name: string, fit: Fit, job: Job): Promise<TextureImage> {
  const { width, height } = original;
  const { sharp, reduction } = fit;
  const maxSide = await fit.maxSide();
  if (Math.max(width, height) / reduction > maxSide) {
    job.warn(`${name} is ${width} × ${height} pixels, and was scaled down to the limit of ${maxSide} a side.`);
  }
  if (reduction > 1) job.warn(`The textures were scaled down to 1/${reduction} of their sides, to fit in memory.`);
  const [resizeWidth, resizeHeight] = [width, height]
    .map((side) => Math.ceil(side / reduction))
    .map((side) => Math.min(sharp ? side : powerOfTwoFor(side), maxSide));
  let image = original;
  if (resizeWidth !== width || resizeHeight !== height) {
    const resizeQuality = sharp ? 'pixelated' : await smoothQualityFor(original);
    image = await createImageBitmap(original, { ...AS_STORED, resizeWidth, resizeHeight, resizeQuality });
    original.close();
  }
  return { image, seeThrough: isSeeThrough(image) };
}

function decode(image: ImageFile, fit: Fit, job: Job, svgUrl?: string): Promise<TextureImage> {
  const run = async (): Promise<TextureImage> => {
    job.signal.throwIfAborted();
    return fitted(await bitmapOf(image, job, svgUrl), image.name, fit, job);
  };
  return fit.reduction > 1 ? inTurn(run) : run();
}

/** What a surface wears while its texture is slow to come. */
function standIn(): TextureImage {
  const context = context2d(1);
  context.fillStyle = '#c8c8c8';
  context.fillRect(0, 0, 1, 1);
  return { image: context.canvas, seeThrough: false };
}

export function loadTexture(url: string, maxSide: MaxSide, user: Job<TextureImage>): Promise<TextureImage> {
  return share(`texture ${url}`, user, async (job) => {
    const name = shortUrl(url);
    const downloads = new Downloads(job);
    const { bytes, type } = await withPreviews(
      () => job.preview(standIn()),
      () => downloads.fetch(url),
    );
    downloads.finish();
    const image = { name, bytes };
    return decode(image, { maxSide, reduction: reductionFor([image]) }, job, type.includes('svg') ? url : undefined);
  });
}

/** Decodes the images of the materials' maps. One that cannot be read is a warning, and is left out. */
export async function loadMaps(
  materials: FileMaterial[],
  maxSide: MaxSide,
  user: Job,
): Promise<Map<TextureMap, TextureImage>> {
  const images = new Map<TextureMap, TextureImage>();
  const warnings = new Set<string>();
  const listener = { ...user, warn: (message: string) => warnings.add(message) };
  const loadMap = async (map: TextureMap, reduction: number): Promise<void> => {
    const fit = { sharp: map.magFilter === 'nearest', reduction, maxSide };
    const key = `image ${idOf(map.image)} ${fit.sharp} ${reduction}`;
    await share<TextureImage>(key, listener, (job) => decode(map.image, fit, job)).then(
      (decoded) => images.set(map, decoded),
      (error) => warnings.add(messageOf(error)),
    );
  };
  const maps = materials.flatMap(({ maps = {} }) => Object.values(maps));
  try {
    const reduction = reductionFor([...new Set(maps.map(({ image }) => image))]);
    await Promise.all(maps.map((map) => loadMap(map, reduction)));
  } catch (error) {
    warnings.add(messageOf(error));
  }
  for (const warning of warnings) user.warn(warning);
  return images;
}
