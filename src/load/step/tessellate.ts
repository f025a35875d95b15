import type { Tessellation } from '../../core/formats/step/solids.js';
import { messageOf, type Job } from '../job.js';
import { loadKernel, type Kernel } from './kernel.js';

type Listener = Pick<Job, 'signal' | 'stalled'>;

/** WebAssembly never shrinks its memory, so the worker ends once it has been idle for this long. */
const IDLE_MS = 2000;
/** A circle gets at least 42 sides, which keeps the volume of a rod within 0.4%. */
const SETTINGS = {
  linearUnit: 'millimeter',
  linearDeflectionType: 'bounding_box_ratio',
  linearDeflection: 0.001,
  angularDeflection: 0.3,
};
const NO_WORKER =
  'the worker that reads STEP did not start. Its file, occt-worker.js, must be served, and a content policy must allow it in worker-src';
const BROKE_DOWN = 'OpenCASCADE could not read it. It is damaged, or needs more memory than the browser gives';

let running: { worker: Worker; ready: Promise<unknown> } | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
/** One file at a time, since each may take gigabytes. */
let queue: Promise<unknown> = Promise.resolve();

function stop(): void {
  clearTimeout(timer);
  running?.worker.terminate();
  running = undefined;
}

function ask<Answer>(worker: Worker, message: unknown, failure: string): Promise<Answer> {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Answer | null>) => (data ? resolve(data) : reject(new Error(failure)));
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(failure));
    };
    worker.postMessage(message);
  });
}

function start({ script, module }: Kernel): NonNullable<typeof running> {
  const worker = new Worker(script);
  const ready = ask(worker, { module }, NO_WORKER);
  // The conversion that follows reports it.
  ready.catch(() => {});
  timer = setTimeout(stop, IDLE_MS);
  return { worker, ready };
}

async function convert(kernel: Kernel, bytes: Uint8Array, signal: AbortSignal): Promise<Tessellation> {
  signal.throwIfAborted();
  const { worker, ready } = (running ??= start(kernel));
  clearTimeout(timer);
  const listening = new AbortController();
  try {
    const result = await new Promise<Tessellation>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason as Error), { signal: listening.signal });
      ready
        .then(() => ask<Tessellation>(worker, { bytes, settings: SETTINGS }, BROKE_DOWN).then(resolve))
        .catch(reject);
    });
    timer = setTimeout(stop, IDLE_MS);
    return result;
  } catch (error) {
    stop();
    throw error;
  } finally {
    listening.abort();
  }
}

/** Has the kernel boot while the file downloads. Whatever fails is asked for again, and reported, by `tessellate`. */
export async function warmUpKernel(job: Listener): Promise<void> {
  const kernel = await loadKernel({ signal: job.signal, stalled() {} });
  running ??= start(kernel);
}

/** Turns a STEP file into triangles. Aborting ends the worker. */
export async function tessellate(bytes: Uint8Array, job: Listener): Promise<Tessellation> {
  try {
    const kernel = await loadKernel(job);
    const result = queue.then(() => convert(kernel, bytes, job.signal));
    queue = result.then(
      () => {},
      () => {},
    );
    return await result;
  } catch (error) {
    job.signal.throwIfAborted();
    return { failure: messageOf(error) };
  }
}
