import { createNode } from '../geometry/model.js';
import type { SlotName } from '../geometry/texture-slots.js';
import { counting } from '../geometry/topology.js';
import type { FileMaterial, Model, ModelMesh, ModelNode, Part, Stream, TextureMap } from '../geometry/types.js';
import type { ModelFile } from './model-file.js';
import type { Coordinates } from './triangulate.js';

/** A mesh as a reader finds it. Each array fills a buffer of its own, which later steps may write to. */
export interface RawMesh extends Pick<ModelMesh, 'otherColumns' | 'polygons' | 'borders'> {
  positions: Coordinates;
  /** What the positions are measured from, where the reader has chosen that. */
  origin?: ModelMesh['origin'];
  /** The other vertex streams. */
  streams: { normals?: Float32Array; texCoords?: Float32Array; colors?: Stream; [name: string]: Stream | undefined };
  indices: Uint32Array;
  parts: Part[];
  /** No two vertices lie at the same place. */
  distinct?: boolean;
  /** In a file of one mesh, the nodes that divide it. */
  nodes?: ModelNode[];
}

/** A map whose image lies in a side file. */
export interface WantedMap {
  material: FileMaterial;
  slot: SlotName;
  map: Omit<TextureMap, 'image'>;
  path: string;
  /** Of the file that names the path, from the model's own. */
  folder?: string;
  /** The path as a glTF file wrote it. */
  uri?: string;
}

/** The materials of an OBJ file, which are empty until its libraries are read. */
export interface WantedMaterials {
  /** What follows each `mtllib`. */
  statements: string[];
  /** By `materialKey`. */
  used: Map<string, FileMaterial>;
  /** Of the faces that come before any `usemtl`, if there are such. */
  unnamed?: FileMaterial;
}

/** What side files are still to give. Readers leave these for later, so that the geometry never waits for them. */
export interface Wanted {
  maps?: WantedMap[];
  materials?: WantedMaterials;
}

export interface RawModel extends Pick<Model, 'rig' | 'variants' | 'units' | 'up' | 'grid' | 'steps'> {
  nodes: ModelNode[];
  meshes: RawMesh[];
  splats?: Model['splats'];
  scan?: Model['scan'];
  wanted?: Wanted;
}

/** What a reader may need from its first bytes on. */
export interface StartOptions {
  asset: (name: string) => Promise<Uint8Array>;
  /** Is given something to show while the rest is read. It may take the memory of that. */
  preview?: (model: Model) => void;
}

/** A reader that has begun on a file of which only the start is there. */
export interface HeadStart {
  /** Reads on. `bytes` are all that have come so far. Throws where only the whole file can tell what is meant. */
  advance?(bytes: Uint8Array): void;
  /** In place of `advance`, for a reader that never gives up. The file is then not kept: `finish` gets only its start. */
  take?(piece: Uint8Array): void;
  /** Gives nothing where the whole file has to be read after all. */
  finish(file: ModelFile): RawModel | undefined;
}

export function modelOfOneMesh({ nodes = [], ...mesh }: RawMesh, wanted?: Wanted): RawModel {
  return { nodes: nodes.length ? nodes : [createNode({ mesh: 0 })], meshes: [mesh], wanted };
}

/** Every vertex as a point. */
export function pointCloud(count: number, material: FileMaterial = {}): { indices: Uint32Array; parts: Part[] } {
  return { indices: counting(count), parts: count ? [{ primitive: 'points', start: 0, count, material }] : [] };
}
