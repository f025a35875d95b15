import type { Environment } from '../core/environment/atlas.js';
import type { SkySource } from '../core/environment/read-environment.js';
import { KEPT_WIDTH, whyTooLarge } from '../core/environment/sky.js';
import { Downloads } from './downloads.js';
import { warmUp } from './idle-workers.js';
import { sizeOfImage } from './image-size.js';
import { shortUrl, type Job } from './job.js';
import { share } from './share.js';
import { runInWorker } from './worker-pool.js';

const isRadiance = ([hash, question]: Uint8Array): boolean => hash === 0x23 && question === 0x3f;

async function decodeImage(name: string, bytes: Uint8Array<ArrayBuffer>): Promise<SkySource> {
  const refuse = (cause: string): never => {
    throw new Error(`Could not read ${name}: ${cause}.`);
  };
  const size = sizeOfImage(bytes);
  const fault = size && whyTooLarge(size.width, size.height);
  if (fault) refuse(fault);
  const image = await createImageBitmap(new Blob([bytes])).catch(() =>
    refuse('it is neither a Radiance .hdr file nor an image that this browser can decode'),
  );
  try {
    const width = Math.min(image.width, KEPT_WIDTH);
    const height = Math.ceil((image.height * width) / image.width);
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    const context = canvas.getContext('2d', { willReadFrequently: true })!;
    context.drawImage(image, 0, 0, width, height);
    return { rgba: context.getImageData(0, 0, width, height).data, width, height };
  } finally {
    image.close();
  }
}

/** Fetches a sky, and has a worker blur it for each roughness. */
export function loadEnvironment(url: string, user: Job<Environment>): Promise<Environment> {
  return share(`environment ${url}`, user, async (job) => {
    const name = shortUrl(url);
    warmUp(name);
    const downloads = new Downloads(job);
    const { bytes } = await downloads.fetch(url);
    const source = isRadiance(bytes) ? { name, bytes } : await decodeImage(name, bytes);
    const environment = await runInWorker<Environment>({ kind: 'environment', source }, job.signal);
    downloads.finish();
    return environment;
  });
}
