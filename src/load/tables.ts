import { ModelFile } from '../core/formats/model-file.js';
import { readTable } from '../core/formats/table/read-table.js';
import type { Table } from '../core/formats/table/table.js';
import { fetchBytes } from './fetch-bytes.js';
import type { Job } from './job.js';
import { sendRequest } from './request.js';

export async function loadTable(url: string, job: Pick<Job, 'signal' | 'progress' | 'warn'>): Promise<Table> {
  const { bytes } = await fetchBytes(sendRequest(url, job.signal), job.progress);
  const file = new ModelFile(url.startsWith('data:') ? 'The table' : url.split(/[?#]/)[0].split('/').at(-1)!, bytes);
  const table = await readTable(file);
  for (const warning of file.warnings) job.warn(warning);
  return table;
}
