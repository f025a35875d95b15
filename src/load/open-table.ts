import type { DataTable } from '../core/data/data-table.js';
import { warmUp } from './idle-workers.js';
import type { Job } from './job.js';
import { sendRequest } from './request.js';
import { share } from './share.js';

/** Time for a plot's code to arrive and take the load over. */
const HOLD_MS = 5000;

/** Asks at once for the file, the worker and the page's own code. All the tags that name one URL share the result. */
export const openTable = (url: string, user: Job<DataTable>): Promise<DataTable> =>
  share(`table ${url}`, user, async (job) => {
    warmUp('table.csv');
    const request = sendRequest(url, job.signal);
    return (await import('./tables.js')).downloadTable(request, job);
  });

/** Starts a load for a tag whose code is still on its way. The tag hears of any problem when it asks for itself. */
export function openTableAhead(url: string): void {
  const ignore = (): void => {};
  openTable(url, {
    signal: AbortSignal.timeout(HOLD_MS),
    warn: ignore,
    progress: ignore,
    stalled: ignore,
    preview: ignore,
  }).catch(ignore);
}
