import type { Model } from '../geometry/types.js';
import type { Unpacked } from './archive/unpack.js';
import { finishModel } from './finish-model.js';
import { formatNamed, FORMATS, loadAsset, type Format, type Reader, type ReaderOptions } from './formats.js';
import { MAX_FILE_BYTES, TOO_LARGE } from './limits.js';
import { ModelFile, plainBytes } from './model-file.js';
import type { HeadStart, RawModel, Wanted } from './raw-model.js';
import { packingOf, recognize } from './recognize.js';
import { asUtf8 } from './text-encoding.js';

export interface GeometryOptions
  extends Pick<ReaderOptions, 'findBuffer' | 'tessellate' | 'preview'>, Partial<Pick<ReaderOptions, 'asset'>> {
  /** The name of the file, for messages. The format is told from the content. */
  name: string;
  /** Recomputes the normals of each mesh, leaving sharp the edges that bend by more than this many degrees. */
  creaseAngle?: number;
  /** Of a table: the names or numbers of its three coordinates. */
  columns?: string;
  /** What was read of these very bytes while they arrived. */
  headStart?: { format: Format; reader: HeadStart };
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
    ? await (await import('./archive/unpack.js')).unpack(stored, options.asset)
    : { file: stored };
  const { sideFiles } = unpacked;
  // The first number of a .splat file may look like a byte-order mark.
  const content = formatNamed(unpacked.file.name) === FORMATS.splat ? unpacked.file.bytes : asUtf8(unpacked.file.bytes);
  const file = new ModelFile(unpacked.file.name, content, stored.warnings);
  const sources = sideFiles ? { ...options, findBuffer: (path: string) => sideFiles.find(path) } : options;
  const raw = unpacked.raw ?? (await readFormat(file, sources));
  if (sideFiles && raw.steps) {
    file.warn('only the first step of a series in an archive is shown. Unpack it to play it');
    delete raw.steps;
  }
  const geometry = { model: await finishModel(file, raw, options.creaseAngle), wanted: raw.wanted ?? {} };
  if (!sideFiles) return geometry;
  await (await import('./read-materials.js')).readMaterials(file.name, geometry, sideFiles);
  return { ...geometry, wanted: {} };
}

type PointClouds = typeof import('./table/point-cloud.js');

/** Fetches at once all the code that makes geometry of a format. */
export const loadReader = (format: Format): Promise<[Reader | undefined, PointClouds | undefined]> =>
  Promise.all([format.reader?.(), format.isTable ? import('./table/point-cloud.js') : undefined]);

async function readFormat(file: ModelFile, options: GeometryOptions): Promise<RawModel> {
  const format = recognize(file);
  const finished = options.headStart?.format === format && options.headStart.reader.finish(file);
  if (finished) return finished;
  const [reader, clouds] = await loadReader(format);
  const wanted = clouds?.splitColumns(file, options.columns);
  const { findBuffer, tessellate, preview, asset = loadAsset } = options;
  const result = await reader!.read(file, {
    findBuffer,
    asset,
    tessellate,
    preview,
    columnNames: wanted ?? [...'xyz'],
  });
  return 'columns' in result ? clouds!.pointCloudOf(file, result, wanted) : result;
}
