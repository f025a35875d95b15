import type { Sink } from './fetch-bytes.js';
import { rest, takeWorker } from './idle-workers.js';
import type { FromWorker, Piece, Preview, ReadTask, Task } from './tasks.js';
import { buffersIn } from './transfer.js';

const MAX_WORKERS = 2;
/** These are apart from the pool, so that a slow server keeps no other file waiting. */
const MAX_RECEIVERS = 2;

const queue: (() => void)[] = [];
let busy = 0;
let receivers = 0;

const stopped = ({ message }: ErrorEvent): Error =>
  new Error(`The worker that reads models stopped: ${message ?? 'it may have run out of memory'}`);

type Show = (model: Preview['preview']) => void;

function converse(worker: Worker, task: Task, signal: AbortSignal, show?: Show): Promise<FromWorker> {
  let onAbort: () => void;
  return new Promise<FromWorker>((resolve, reject) => {
    onAbort = () => reject(signal.reason as Error);
    signal.addEventListener('abort', onAbort);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(stopped(event));
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker | Preview>) =>
      'preview' in data ? show?.(data.preview) : resolve(data);
    signal.throwIfAborted();
    // A model that is being worked on is also being shown, so only a file gives up its memory.
    worker.postMessage(
      task,
      task.kind === 'read' || task.kind === 'data' || task.kind === 'volume' || task.kind === 'sort'
        ? [...buffersIn(task)]
        : task.kind === 'picture'
          ? [task.picture]
          : [],
    );
  }).finally(() => signal.removeEventListener('abort', onAbort));
}

/** The worker rests afterwards, unless the task was aborted or it broke down. */
async function finishIn<Result>(worker: Worker, task: Task, signal: AbortSignal, show?: Show): Promise<Result> {
  const last = await converse(worker, task, signal, show).catch((error: unknown) => {
    worker.terminate();
    throw error;
  });
  rest(Promise.resolve(worker));
  if ('failure' in last) throw new Error(last.failure);
  return last.result as Result;
}

/** Runs a task in a worker, or on the page where none can start. Aborting ends the worker. */
export async function runInWorker<Result>(task: Task, signal: AbortSignal, show?: Show): Promise<Result> {
  if (busy < MAX_WORKERS) busy++;
  else await new Promise<void>((resolve) => queue.push(resolve));
  try {
    signal.throwIfAborted();
    const starting = takeWorker();
    const worker = await starting;
    if (worker) return await finishIn(worker, task, signal, show);
    rest(starting);
    return (await (await import('./tasks.js')).runTask(task)) as Result;
  } finally {
    if (queue.length) queue.shift()!();
    else busy--;
  }
}

/** A worker that is given a file piece by piece, and reads it meanwhile. */
export interface Receiver extends Sink {
  /** Reads the rest, once all has been given. */
  read<Result>(task: ReadTask, signal: AbortSignal): Promise<Result>;
}

/** Resolves to nothing where no worker is to be had. */
export async function receiveInWorker(
  name: string,
  length: number,
  show: Show,
  assets: Piece['assets'],
): Promise<Receiver | undefined> {
  if (receivers === MAX_RECEIVERS) return undefined;
  receivers++;
  const starting = takeWorker();
  const worker = await starting;
  if (!worker) {
    receivers--;
    return void rest(starting);
  }
  let breakdown: Error | undefined;
  worker.onerror = (event) => {
    event.preventDefault();
    breakdown = stopped(event);
  };
  worker.onmessage = ({ data }: MessageEvent<Preview>) => show(data.preview);
  const cancel = (): void => {
    receivers--;
    worker.terminate();
  };
  return {
    add(bytes) {
      const piece: Piece = { kind: 'piece', bytes, name, length, assets };
      assets = undefined;
      worker.postMessage(piece, [bytes.buffer]);
    },
    cancel,
    read(task, signal) {
      if (!breakdown) return finishIn<never>(worker, task, signal, show).finally(() => receivers--);
      cancel();
      return Promise.reject(breakdown);
    },
  };
}
