import type { FileMaterial, ImageFile, TextureMap } from '../core/geometry/types.js';
import { idOf } from '../core/identity.js';
import type { TextureImage } from '../core/scene/material.js';
import { context2d, decodeImage, type DecodeOptions } from './decode-image.js';
import { Downloads } from './downloads.js';
import { messageOf, shortUrl, type Job } from './job.js';
import { withPreviews } from './previews.js';
import { share } from './share.js';
import { inTurn, reductionFor } from './texture-budget.js';

type Limits = DecodeOptions['limits'];

function decode(image: ImageFile, options: DecodeOptions, job: Job): Promise<TextureImage> {
  const run = (): Promise<TextureImage> => decodeImage(image, options, job);
  return options.reduction > 1 ? inTurn(run) : run();
}

/** What a surface wears while its texture is slow to come. */
function standIn(): TextureImage {
  const context = context2d(1);
  context.fillStyle = '#c8c8c8';
  context.fillRect(0, 0, 1, 1);
  return { image: context.canvas, transparent: false };
}

export function loadTexture(url: string, limits: Limits, user: Job<TextureImage>): Promise<TextureImage> {
  return share(`texture ${url}`, user, async (job) => {
    const name = shortUrl(url);
    const downloads = new Downloads(job);
    const { bytes, type } = await withPreviews(
      () => job.preview(standIn()),
      () => downloads.fetch(url),
    );
    downloads.finish();
    const image = { name, bytes };
    return decode(
      image,
      { limits, reduction: reductionFor([image]), svgUrl: type.includes('svg') ? url : undefined },
      job,
    );
  });
}

/** Decodes the images of the materials' maps. One that cannot be read is a warning, and is left out. */
export async function loadMaps(
  materials: FileMaterial[],
  limits: Limits,
  user: Job,
): Promise<Map<TextureMap, TextureImage>> {
  const images = new Map<TextureMap, TextureImage>();
  const warnings = new Set<string>();
  const listener = { ...user, warn: (message: string) => warnings.add(message) };
  const loadMap = async (map: TextureMap, reduction: number): Promise<void> => {
    const key = `image ${idOf(map.image)} ${reduction}`;
    await share<TextureImage>(key, listener, (job) => decode(map.image, { limits, reduction }, job)).then(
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
