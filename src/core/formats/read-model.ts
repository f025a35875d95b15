import { withCreaseAngle } from '../geometry/crease.js';
import { flatten } from '../geometry/flatten.js';
import type { Model, ModelMesh } from '../geometry/types.js';
import { readGeometry } from './read-geometry.js';
import { readMaterials } from './read-materials.js';
import { SideFiles, type ReadFile } from './side-files.js';

export interface ReadOptions {
  name?: string;
  readFile?: ReadFile;
  creaseAngle?: number;
  columns?: string | (string | number)[];
}

/** Reads a file and its side files on this thread. */
export async function readModel(bytes: Uint8Array | ArrayBuffer, options: ReadOptions = {}): Promise<Model> {
  const { creaseAngle } = options;
  if (creaseAngle !== undefined && !(creaseAngle >= 0 && creaseAngle <= 180)) {
    throw new RangeError(`creaseAngle must be from 0 to 180 degrees, not ${creaseAngle}.`);
  }
  const name = options.name || 'The model file';
  const columns = Array.isArray(options.columns)
    ? options.columns.map((column) => `"${column}"`).join(' ')
    : options.columns;
  const sideFiles = new SideFiles(options.readFile);
  const findBuffer = (path: string): ReturnType<SideFiles['find']> => sideFiles.find(path);
  const geometry = await readGeometry(bytes, { name, creaseAngle, columns, findBuffer });
  await readMaterials(name, geometry, sideFiles);
  const { model } = geometry;
  return model.rig ? (await import('../animation/deform.js')).posedModel(model) : model;
}

export async function readMesh(
  bytes: Uint8Array | ArrayBuffer,
  options: ReadOptions = {},
): Promise<ModelMesh & { warnings: string[] }> {
  const model = await readModel(bytes, options);
  const mesh = flatten(model);
  // Each mesh has its new normals already, but they must also be smooth where one mesh meets another.
  const isJoined = options.creaseAngle !== undefined && mesh !== model.meshes[0];
  return { ...(isJoined ? withCreaseAngle(mesh, options.creaseAngle) : mesh), warnings: model.warnings };
}
