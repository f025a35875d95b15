// OpenCASCADE is under the LGPL, so it stays in files of its own, and runs in a worker of its own.
import { kernelUrls } from 'meshlight:occt';
import { Downloads } from '../downloads.js';
import { messageOf, type Job } from '../job.js';
import { share } from '../share.js';

export interface Kernel {
  /** The address of the worker's script. */
  script: string;
  module: WebAssembly.Module;
}

const MAGIC = [0, 0x61, 0x73, 0x6d];

/** Kept for the page's life. It holds code, and none of the memory that a conversion takes. */
let loaded: Kernel | undefined;

const missing = (cause: string): Error =>
  new Error(
    'STEP is read by OpenCASCADE, whose files are separate from meshlight’s script. ' +
      `${cause} Serve the package’s folder dist/chunks/occt at that place`,
  );

async function download(job: Job<Kernel>): Promise<Kernel> {
  const urls = kernelUrls();
  const downloads = new Downloads(job);
  const bytesAt = async ({ href }: URL): Promise<Uint8Array<ArrayBuffer>> =>
    (await downloads.fetch(href).catch((error: unknown) => Promise.reject(missing(messageOf(error))))).bytes;
  // A worker's file must come from the page's origin.
  const isLocal = origin !== 'null' && /^https?:$/.test(urls.script.protocol) && urls.script.origin === origin;
  const [wasm, script] = await Promise.all([bytesAt(urls.wasm), isLocal ? undefined : bytesAt(urls.script)]);
  // An app's server may answer every address with its page.
  if (MAGIC.some((byte, at) => wasm[at] !== byte)) throw missing(`${urls.wasm.href} is not WebAssembly.`);
  const module = await WebAssembly.compile(wasm).catch((error: unknown) => {
    throw new Error(
      `STEP is read by WebAssembly, which did not start. A content policy must have 'wasm-unsafe-eval' in script-src (${messageOf(error)})`,
    );
  });
  const blob = script && new Blob([script], { type: 'text/javascript' });
  return (loaded = { script: blob ? URL.createObjectURL(blob) : urls.script.href, module });
}

/** Rejects with the cause as a clause. */
export const loadKernel = async ({ signal, stalled }: Pick<Job, 'signal' | 'stalled'>): Promise<Kernel> =>
  loaded ?? share('occt', { signal, stalled, progress() {}, warn() {}, preview() {} }, download);
