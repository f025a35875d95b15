import { formatNamed, FORMATS, loadAsset } from '../core/formats/formats.js';
import type { Model } from '../core/geometry/types.js';
import { warmUp } from './idle-workers.js';
import type { Job } from './job.js';
import { sendRequest } from './request.js';
import { share } from './share.js';

export const isGltfUrl = (url: string): boolean => /\.gl(b|tf)([?#]|$)/i.test(url);

/** Asks at once for the file, the worker and the page's own code for models. */
export function openModel(url: string, user: Job<Model>, columns?: string): Promise<Model> {
  return share(`model ${JSON.stringify([url, columns])}`, user, async (job) => {
    // Most glTF files turn out to be light enough for the page to read.
    const needsWorker = !isGltfUrl(url);
    if (needsWorker) warmUp(url);
    if (formatNamed(url) === FORMATS.step)
      import('./step/tessellate.js').then(({ warmUpKernel }) => warmUpKernel(job)).catch(() => {});
    if (/\.laz([?#]|$)/i.test(url)) loadAsset('laz').catch(() => {});
    const request = sendRequest(url, job.signal);
    return (await import('./models.js')).downloadModel(request, needsWorker, job, columns);
  });
}
