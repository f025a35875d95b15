import type { Model } from '../geometry/types.js';
import type { Unpacked } from './archive/unpack.js';
import { finishModel, loadNormalsCode } from './finish-model.js';
import { MAX_FILE_BYTES, TOO_LARGE } from './limits.js';
import { ModelFile, plainBytes } from './model-file.js';
import type { HeadStart, RawModel, Wanted } from './raw-model.js';
import { asUtf8, packingOf, recognize } from './recognize.js';
import type { GltfSources } from './gltf/buffers.js';

export interface GeometryOptions extends GltfSources {
  /** The name of the file, for messages. The format is told from the content. */
  name: string;
  /** Recomputes the normals of each mesh, leaving sharp the edges that bend by more than this many degrees. */
  creaseAngle?: number;
  /** Of a table: the names or numbers of its three coordinates. */
  columns?: string;
  /** What was read of these very bytes while they arrived. */
  headStart?: HeadStart;
}

/** A model that lacks only the materials and images of its side files. */
export interface Geometry {
  model: Model;
  wanted: Wanted;
}

/** Reads a model file of any format. Rejects with an error that names the file, the cause and the place. */
export async function readGeometry(bytes: Uint8Array | ArrayBuffer, options: GeometryOptions): Promise<Geometry> {
  const stored = new ModelFile(options.name, plainBytes(bytes));
  if (stored.bytes.length > MAX_FILE_BYTES) throw stored.error(TOO_LARGE);
  const unpacked: Unpacked = packingOf(stored.bytes)
    ? await (await import('./archive/unpack.js')).unpack(stored)
    : { file: stored };
  const { sideFiles } = unpacked;
  const file = new ModelFile(unpacked.file.name, asUtf8(unpacked.file.bytes), stored.warnings);
  const sources = sideFiles ? { ...options, findBuffer: (path: string) => sideFiles.find(path) } : options;
  const raw = unpacked.raw ?? (await readFormat(file, sources));
  const geometry = { model: await finishModel(file, raw, options.creaseAngle), wanted: raw.wanted ?? {} };
  if (!sideFiles) return geometry;
  await (await import('./read-materials.js')).readMaterials(file.name, geometry, sideFiles);
  return { ...geometry, wanted: {} };
}

async function readFormat(file: ModelFile, sources: GeometryOptions): Promise<RawModel> {
  const format = recognize(file);
  if (format === 'table') return (await import('./table/point-cloud.js')).readPointCloud(file, sources.columns);
  // Beside the reader's own code. A failure is reported where it is needed.
  if (format !== 'gltf' && format !== 'glb') loadNormalsCode().catch(() => {});
  if (sources.headStart?.format === format) return sources.headStart.finish(file);
  switch (format) {
    case 'obj':
      return (await import('./obj/read-obj.js')).readObj(file);
    case 'stl-binary':
      return (await import('./stl/read-binary-stl.js')).readBinaryStl(file);
    case 'stl-text':
      return (await import('./stl/read-text-stl.js')).readTextStl(file);
    case 'ply':
      return (await import('./ply/read-ply.js')).readPly(file);
    case 'gltf':
    case 'glb':
      return (await import('./gltf/read-gltf.js')).readGltf(file, format, sources);
  }
}
