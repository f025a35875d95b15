import { workerCode } from 'meshlight:worker';
import { isTableName } from '../core/formats/formats.js';
import type { Notice } from './tasks.js';

const IDLE_MS = 2000;

/** Resolves to nothing where no worker can start: a policy may forbid it. */
async function startWorker(name = ''): Promise<Worker | undefined> {
  let blobUrl = '';
  try {
    const code = await workerCode(isTableName(name) ? 'table' : 'mesh');
    // A worker's file must come from the page's origin, but a blob may import from any.
    const local = 'url' in code && code.url.origin === location.origin;
    const text = 'url' in code ? `import ${JSON.stringify(code.url.href)};` : code.text;
    if (!local) blobUrl = URL.createObjectURL(new Blob([text], { type: 'text/javascript' }));
    const worker = new Worker(local ? code.url : blobUrl, { type: 'url' in code ? 'module' : 'classic' });
    return await new Promise((resolve) => {
      worker.onmessage = () => resolve(worker);
      worker.onerror = (event) => {
        event.preventDefault();
        worker.terminate();
        resolve(undefined);
      };
    });
  } catch {
    return undefined;
  } finally {
    URL.revokeObjectURL(blobUrl);
  }
}

const idle: { worker: Promise<Worker | undefined>; timer: ReturnType<typeof setTimeout> }[] = [];

export function rest(worker: Promise<Worker | undefined>): void {
  const retire = (): void => {
    idle.splice(idle.indexOf(entry), 1);
    void worker.then((started) => started?.terminate());
  };
  const entry = { worker, timer: setTimeout(retire, IDLE_MS) };
  idle.push(entry);
}

export function takeWorker(): Promise<Worker | undefined> {
  const resting = idle.pop();
  clearTimeout(resting?.timer);
  return resting?.worker ?? startWorker();
}

/** Starts a worker ahead of need, so that it boots and fetches its reader while the named file downloads. */
export function warmUp(name: string): void {
  if (!idle.length) rest(startWorker(name));
  const notice: Notice = { kind: 'notice', name };
  void idle.at(-1)?.worker.then((worker) => worker?.postMessage(notice));
}
