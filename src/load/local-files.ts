import { formatNamed, FORMATS, isModelName } from '../core/formats/formats.js';
import { MAX_FILE_BYTES, TOO_LARGE } from '../core/formats/limits.js';
import { ModelError, quotePath } from '../core/formats/model-file.js';
import { SideFiles } from '../core/formats/side-files.js';
import type { Model } from '../core/geometry/types.js';
import { droppedPaths } from './dropped-files.js';
import { fetchBytes } from './fetch-bytes.js';
import { messageOf, type Job } from './job.js';
import { readModel, toWorker } from './models.js';

const SIDE_FILE = /\.(mtl|bin|png|jpe?g|webp|avif|gif|bmp|tga|tiff?|ktx2?|txt|md)$/i;

const isSeries = ({ name }: File): boolean => /\.pvd$/i.test(name);

/** The file that the others belong to: a series, one named as a model or, failing that, one not named as a side file. */
export function mainFile(files: File[]): File {
  return (
    files.find(isSeries) ??
    files.find(({ name }) => isModelName(name)) ??
    files.find(({ name }) => !SIDE_FILE.test(name)) ??
    files[0]
  );
}

/** Rejects with the cause as a clause. */
async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > MAX_FILE_BYTES) throw new ModelError(TOO_LARGE);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new ModelError('it could not be read, and may have been moved or changed since it was chosen');
  });
  return new Uint8Array(buffer);
}

/** Side files are matched without regard to case: by their path if that is known, else by name. */
export async function openLocalModel(files: File[], job: Job<Model>, columns?: string): Promise<Model> {
  if (!files.length) throw new Error('There is nothing to open: that folder is empty.');
  const main = mainFile(files);
  const others = files.filter((file) => file !== main && (isSeries(main) ? isSeries(file) : isModelName(file.name)));
  if (others.length) {
    const rest = others.length > 1 ? ` and ${others.length - 1} more are` : ' is';
    job.warn(
      `One model is shown at a time: ${quotePath(main.name)} is open, and ${quotePath(others[0].name)}${rest} left out.`,
    );
  }
  const fileAt = (path: string): File | undefined => {
    const wanted = `/${path.toLowerCase()}`;
    return (
      files.find((each) => droppedPaths.get(each)?.toLowerCase().endsWith(wanted)) ??
      files.find((each) => wanted.endsWith(`/${each.name.toLowerCase()}`))
    );
  };
  const sideFiles = new SideFiles((path) => {
    // A glTF file from a server may still have a query in its URIs.
    const file = fileAt(path) ?? fileAt(path.replace(/\?.*/, ''));
    return file && bytesOf(file);
  });
  // A scan goes to its reader piece by piece, so that the file and the model are not in memory together.
  if (formatNamed(main.name) === FORMATS.las) {
    const body = main.stream().pipeThrough(new TransformStream(), { signal: job.signal });
    const response = Promise.resolve(new Response(body, { headers: { 'content-length': String(main.size) } }));
    const file = await fetchBytes({ url: main.name, response }, () => {}, toWorker(main.name, job));
    return readModel(file, main.name, sideFiles, job, columns);
  }
  const bytes = await bytesOf(main).catch((error: unknown) => {
    throw new Error(`${main.name}: ${messageOf(error)}.`);
  });
  return readModel({ bytes }, main.name, sideFiles, job, columns);
}
