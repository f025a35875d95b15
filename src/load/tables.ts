import type { DataTable } from '../core/data/data-table.js';
import type { ReadData } from '../core/data/read-data.js';
import { Downloads } from './downloads.js';
import { warmUp } from './idle-workers.js';
import { shortUrl, type Job } from './job.js';
import type { SentRequest } from './request.js';
import { share } from './share.js';
import { runInWorker } from './worker-pool.js';

async function read(name: string, bytes: Uint8Array, job: Job<DataTable>): Promise<DataTable> {
  const { table, warnings } = await runInWorker<ReadData>({ kind: 'data', name, bytes }, job.signal);
  for (const warning of warnings) job.warn(warning);
  return table;
}

export async function downloadTable(request: SentRequest, job: Job<DataTable>): Promise<DataTable> {
  const downloads = new Downloads(job);
  const { bytes } = await downloads.fetch(request);
  const table = await read(shortUrl(request.url), bytes, job);
  downloads.finish();
  return table;
}

/** For the text of a `<script type="text/csv">`, which is indented as its page is. */
export function openInlineTable(text: string, user: Job<DataTable>): Promise<DataTable> {
  return share(`inline table ${text}`, user, (job) => {
    warmUp('table.csv');
    const lines = text.replace(/^\s*\n/, '');
    const indent = /^ */.exec(lines)![0].length;
    return read(
      'The inline table',
      new TextEncoder().encode(lines.replace(new RegExp(`^ {1,${indent || 1}}`, 'gm'), '').trimEnd()),
      job,
    );
  });
}
