import { assetsToStart, loadAsset } from '../core/formats/formats.js';
import { ModelError } from '../core/formats/model-file.js';
import type { Geometry } from '../core/formats/read-geometry.js';
import { readMaterials } from '../core/formats/read-materials.js';
import { SideFiles } from '../core/formats/side-files.js';
import type { EdgeSet } from '../core/geometry/feature-edges.js';
import type { Measurements } from '../core/geometry/measure.js';
import type { FileMaterial, Model, Part } from '../core/geometry/types.js';
import { idOf } from '../core/identity.js';
import { Downloads } from './downloads.js';
import { FetchError, type Divert } from './fetch-bytes.js';
import { shortUrl, type Job } from './job.js';
import { isLightGltf } from './light-gltf.js';
import { withPreviews } from './previews.js';
import type { SentRequest } from './request.js';
import { share } from './share.js';
import { runTask, type Needs, type ReadTask, type Task } from './tasks.js';
import { receiveInWorker, runInWorker, type Receiver } from './worker-pool.js';

/** Under this many indices, work on a model takes less time than sending it to a worker. */
const SMALL = 150_000;

/** The same geometry, with what `replace` makes of each material. */
function withMaterials(model: Model, replace: (material: FileMaterial) => FileMaterial): Model {
  const replaced = new Map(model.materials.map((material) => [material, replace(material)]));
  const replaceIn = ({ variants, ...part }: Part): Part => ({
    ...part,
    material: replaced.get(part.material)!,
    ...(variants && { variants: new Map([...variants].map(([variant, each]) => [variant, replaced.get(each)!])) }),
  });
  const meshes = model.meshes.map((mesh) => ({
    ...mesh,
    parts: mesh.parts.map(replaceIn),
  }));
  return { ...model, meshes, materials: [...replaced.values()] };
}

async function readGeometry(
  task: ReadTask,
  sideFiles: SideFiles,
  job: Job<Model>,
  receiver?: Receiver,
): Promise<Geometry> {
  const { signal } = job;
  const reading =
    receiver?.read(task, signal) ??
    (isLightGltf(task.bytes) ? runTask(task) : runInWorker(task, signal, (model) => job.preview(model)));
  const answer = (await reading) as Geometry | Needs;
  if ('model' in answer) return answer;
  const next = answer.task;
  const fetchBuffer = async ({ path, uri }: Needs['buffers'][number]): Promise<void> => {
    const lookup = await sideFiles.find(path, '', uri);
    // A copy, since the worker takes the memory, and another URI may lead to the same file.
    next.buffers.set(uri, structuredClone(lookup));
  };
  const fetchAsset = async (name: string): Promise<unknown> => next.assets.set(name, (await loadAsset(name)).slice());
  await Promise.all([...answer.buffers.map(fetchBuffer), ...answer.assets.map(fetchAsset)]);
  if (answer.step) {
    // OpenCASCADE does not say how far it has come, so the total is unknown from here on.
    job.progress(next.bytes.length, 0);
    next.tessellation = await (await import('./step/tessellate.js')).tessellate(answer.step, job);
  }
  return readGeometry(next, sideFiles, job);
}

/** Reads the geometry, in a worker unless it is light, and then fetches the materials and images that it names. */
export async function readModel(
  { bytes, sink }: { bytes: Uint8Array; sink?: Receiver },
  name: string,
  sideFiles: SideFiles,
  job: Job<Model>,
  columns?: string,
): Promise<Model> {
  const taskFor = (file: Uint8Array): ReadTask => ({
    kind: 'read',
    bytes: file,
    name,
    columns,
    buffers: new Map(),
    assets: new Map(),
  });
  const geometry = await readGeometry(taskFor(bytes), sideFiles, job, sink);
  const { model } = geometry;
  if (model.steps) {
    const readStep = async (file: Uint8Array): Promise<Model> =>
      (await readGeometry(taskFor(file), sideFiles.afresh(), job)).model;
    model.series = await (await import('./series.js')).openSeries(model, readStep);
  }
  await withPreviews(
    () => job.preview(withMaterials(model, (material) => ({ ...material }))),
    (changed) => readMaterials(name, geometry, sideFiles, changed),
  );
  job.signal.throwIfAborted();
  for (const warning of model.warnings) job.warn(warning);
  return model;
}

function sideFilesBeside(url: string, downloads: Downloads): SideFiles {
  const readUri = async (uri: string): Promise<Uint8Array | undefined> => {
    try {
      return (await downloads.fetch(new URL(uri, url).href)).bytes;
    } catch (error) {
      if (error instanceof FetchError && error.status !== 404) throw new ModelError(error.reason);
      return undefined;
    }
  };
  // In a path, # ? and % are ordinary letters.
  const readPath = (path: string): Promise<Uint8Array | undefined> =>
    readUri(/^https?:\/\//i.test(path) ? path : path.split('/').map(encodeURIComponent).join('/'));
  return new SideFiles(readPath, readUri);
}

/** Hands a large file to a worker. If an asset cannot be had, the read of the whole file asks again and reports that. */
export const toWorker =
  (name: string, job: Job<Model>): Divert<Receiver> =>
  async (length, head) => {
    const entries = assetsToStart(head).map(async (asset) => [asset, await loadAsset(asset)] as const);
    const assets = await Promise.all(entries).catch(() => undefined);
    return assets && receiveInWorker(name, length, (model) => job.preview(model), new Map(assets));
  };

/** With `streams`, a large file goes to a worker piece by piece. */
export async function downloadModel(
  request: SentRequest,
  streams: boolean,
  job: Job<Model>,
  columns?: string,
): Promise<Model> {
  const name = shortUrl(request.url);
  const downloads = new Downloads(job);
  const file = await downloads.fetch(request, streams ? toWorker(name, job) : undefined);
  const model = await readModel(file, name, sideFilesBeside(file.url, downloads), job, columns);
  downloads.finish();
  return model;
}

/** A worker has no use for a copy of the images, or of the cells inside. */
const geometryOf = (model: Model): Model =>
  withMaterials({ ...model, grid: undefined, series: undefined, splats: undefined }, () => ({}));

function work<Result>(task: Extract<Task, { model: Model }>, signal: AbortSignal): Promise<Result> {
  const { nodes, meshes } = task.model;
  const isOneCopy =
    meshes.length === 1 && (nodes.length === 1 || nodes.every(({ mesh, ranges }) => ranges ?? mesh === undefined));
  const isSmall = isOneCopy && !nodes[0].instances && meshes[0].indices.length < SMALL;
  return isSmall ? (runTask(task) as Promise<Result>) : runInWorker(task, signal);
}

export function creasedModel(model: Model, degrees: number, user: Job<Model>): Promise<Model> {
  return share(`crease ${idOf(model)} ${degrees}`, user, async ({ signal }) => {
    const creased = await work<Model>({ kind: 'crease', model: geometryOf(model), degrees }, signal);
    const own = new Map(creased.materials.map((standIn, i) => [standIn, model.materials[i]]));
    return { ...withMaterials(creased, (standIn) => own.get(standIn)!), materials: model.materials, grid: model.grid };
  });
}

export const measureInWorker = (model: Model): Promise<Measurements> =>
  work({ kind: 'measure', model: geometryOf(model) }, new AbortController().signal);

export const edgesInWorker = (model: Model, degrees: number, signal: AbortSignal): Promise<EdgeSet[]> =>
  work({ kind: 'edges', model: geometryOf(model), degrees }, signal);
