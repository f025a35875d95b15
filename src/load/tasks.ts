import type { SkySource } from '../core/environment/read-environment.js';
import type { Geometry, GeometryOptions } from '../core/formats/read-geometry.js';
import type { Lookup } from '../core/formats/side-files.js';
import type { Tessellation } from '../core/formats/step/solids.js';
import type { Model, Vec3 } from '../core/geometry/types.js';
import type { Faces } from '../core/measuring/joined.js';
import type { BlocksWanted } from './ktx2/transcode.js';

export interface ReadTask {
  kind: 'read';
  bytes: Uint8Array;
  name: string;
  columns?: string;
  /** What earlier tries have asked for: glTF buffers by their URI, and the format's assets by their name. */
  buffers: Map<string, Lookup>;
  assets: Map<string, Uint8Array>;
  tessellation?: Tessellation;
}

/** The answer to a read that lacks something. It hands the task back, since a worker never waits for the network. */
export interface Needs {
  task: ReadTask;
  buffers: { path: string; uri: string }[];
  assets: string[];
  /** A STEP file, unpacked, that is to be made into triangles. */
  step?: Uint8Array;
}

/** Work that is heavy enough for a worker. */
export type Task =
  | ReadTask
  | { kind: 'ktx2'; bytes: Uint8Array; gzippedWasm: Uint8Array; wanted?: BlocksWanted }
  | { kind: 'data'; bytes: Uint8Array; name: string }
  | { kind: 'volume'; bytes: Uint8Array; name: string }
  | { kind: 'environment'; source: SkySource }
  | { kind: 'crease' | 'edges'; model: Model; degrees: number }
  | { kind: 'measure'; model: Model }
  | { kind: 'survey'; faces: Faces }
  | { kind: 'sort'; positions: Float32Array; towards: Vec3 }
  | { kind: 'picture'; picture: ImageBitmap; type: string };

/** Some more of a file that is on its way. The `ReadTask` that follows the last of them comes with no bytes. */
export interface Piece {
  kind: 'piece';
  bytes: Uint8Array;
  name: string;
  /** Of the whole file, as its server declares it, or 0. */
  length: number;
  /** With the first piece, those that its reader needs. */
  assets?: Map<string, Uint8Array>;
}

/** Says that a file of this name is on its way, so that the worker can fetch its reader meanwhile. */
export interface Notice {
  kind: 'notice';
  name: string;
}

export type FromWorker = { result: unknown } | { failure: string };

/** A worker may send these at any time before its answer. */
export interface Preview {
  preview: Model;
}

/** The same in a worker and on the page. */
export async function runTask(task: Task): Promise<unknown> {
  if (task.kind === 'read') return read(task);
  if (task.kind === 'data') return (await import('../core/data/read-data.js')).readData(task.name, task.bytes);
  if (task.kind === 'volume')
    return (await import('../core/volume/read/read-volume.js')).readVolume(task.name, task.bytes);
  if (task.kind === 'sort') {
    const { positions, towards } = task;
    return { positions, order: (await import('../core/splats/sort.js')).sortSplats(positions, towards) };
  }
  if (task.kind === 'picture') return encodePicture(task.picture, task.type);
  if (task.kind === 'ktx2')
    return (await import('./ktx2/transcode.js')).transcodeKtx2(task.bytes, task.gzippedWasm, task.wanted);
  if (task.kind === 'environment')
    return (await import('../core/environment/read-environment.js')).readEnvironment(task.source);
  if (task.kind === 'measure') return (await import('../core/geometry/measure-model.js')).measureModel(task.model);
  if (task.kind === 'survey') return (await import('../core/measuring/survey.js')).survey(task.faces);
  if (task.kind === 'edges')
    return (await import('../core/geometry/feature-edges.js')).findModelEdges(task.model, task.degrees);
  return (await import('../core/geometry/crease-model.js')).creaseModel(task.model, task.degrees);
}

const JPEG_QUALITY = 0.95;

function encodePicture(picture: ImageBitmap, type: string): Promise<Blob> {
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  // WebKit cannot encode what a `bitmaprenderer` holds.
  canvas.getContext('2d', { willReadFrequently: true })!.drawImage(picture, 0, 0);
  picture.close();
  return canvas.convertToBlob({ type, quality: JPEG_QUALITY });
}

export async function read(
  task: ReadTask,
  { headStart, preview }: Pick<GeometryOptions, 'headStart' | 'preview'> = {},
): Promise<Geometry | Needs> {
  const [{ readGeometry }, { batched }] = await Promise.all([
    import('../core/formats/read-geometry.js'),
    import('../core/geometry/flatten.js'),
  ]);
  const needs: Needs = { task, buffers: [], assets: [] };
  return new Promise((resolve, reject) => {
    // The reader is left hanging, and the timer gives it time to ask for all else that it lacks.
    const giveUp = (): Promise<never> => new Promise(() => setTimeout(resolve, 0, needs));
    readGeometry(task.bytes, {
      name: task.name,
      columns: task.columns,
      headStart,
      preview,
      async findBuffer(path, uri) {
        if (!task.buffers.has(uri)) needs.buffers.push({ path, uri });
        return task.buffers.get(uri) ?? giveUp();
      },
      async tessellate(bytes) {
        if (!task.tessellation) needs.step = bytes;
        return task.tessellation ?? giveUp();
      },
      async asset(name) {
        if (!task.assets.has(name)) needs.assets.push(name);
        return task.assets.get(name) ?? giveUp();
      },
    })
      .then(({ model, wanted }) => resolve({ model: batched(model), wanted }))
      .catch(reject);
  });
}
