import type { VolumeFile } from '../core/volume/read/read-volume.js';
import { Downloads } from './downloads.js';
import { warmUp } from './idle-workers.js';
import { shortUrl, type Job } from './job.js';
import { share } from './share.js';
import { runInWorker } from './worker-pool.js';

/** All the tags that name one URL share the result. */
export const openVolume = (url: string, user: Job<VolumeFile>): Promise<VolumeFile> =>
  share(`volume ${url}`, user, async (job) => {
    warmUp('volume.nii');
    const downloads = new Downloads(job);
    const { bytes } = await downloads.fetch(url);
    const file = await runInWorker<VolumeFile>({ kind: 'volume', name: shortUrl(url), bytes }, job.signal);
    for (const warning of file.warnings) job.warn(warning);
    downloads.finish();
    return file;
  });
