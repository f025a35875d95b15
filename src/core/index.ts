import { measureData, type Measurements } from './geometry/measure.js';
import { Mesh } from './geometry/mesh.js';
import type { Model } from './geometry/types.js';

export { icosphere, type IcosphereOptions } from './geometry/icosphere.js';
export type { MeshArrays, MeshColor } from './geometry/mesh.js';
export type { ModelPart } from './geometry/model-parts.js';
export type { MeshMode } from './geometry/topology.js';
export type { FileMaterial, ModelMesh, ModelNode, Part, Vec3, VertexStreams } from './geometry/types.js';
export { uvSphere, type UvSphereOptions } from './geometry/uv-sphere.js';
export { Mesh, type Measurements, type Model };

type SideFile = Uint8Array | ArrayBuffer | null | undefined;

export interface ParseOptions {
  /** The file's name, for messages. The format is recognised by content. */
  name?: string;
  /** Gives the bytes of a side file (an MTL, a buffer, a texture) from its path, relative to the model. */
  readFile?: (name: string) => SideFile | Promise<SideFile>;
  /** Recomputes the normals, keeping edges sharper than this many degrees. */
  creaseAngle?: number;
  /** Of a CSV, TSV or XYZ table: the names, or numbers from 1, of the three coordinates. */
  columns?: string | (string | number)[];
}

/** Reads a model file or a table as a tree of nodes, or rejects with the cause and the line or byte. */
export async function parseModel(bytes: Uint8Array | ArrayBuffer, options: ParseOptions = {}): Promise<Model> {
  return (await import('./formats/read-model.js')).readModel(bytes, options);
}

/** As `parseModel`, but with all that the nodes place joined into one mesh. */
export async function parseMesh(bytes: Uint8Array | ArrayBuffer, options: ParseOptions = {}): Promise<Mesh> {
  const mesh = await (await import('./formats/read-model.js')).readMesh(bytes, options);
  return Mesh.of(mesh, mesh.warnings);
}

/** Counts, bounds, area and volume of a mesh, in its own units. */
export function measure(mesh: Mesh): Measurements {
  return measureData(mesh.data);
}
