import { boundsOf } from './bounds.js';
import type { Model, ModelMesh, ModelNode } from './types.js';

/** A node that moves nothing, unless `fields` say so. */
export const createNode = (fields: Partial<ModelNode>): ModelNode => ({
  name: '',
  translation: [0, 0, 0],
  rotation: [0, 0, 0, 1],
  scale: [1, 1, 1],
  ...fields,
});

export const materialsOf = (meshes: Pick<ModelMesh, 'parts'>[]): Model['materials'] => [
  ...new Set(
    meshes.flatMap(({ parts }) => parts.flatMap((part) => [part.material, ...(part.variants?.values() ?? [])])),
  ),
];

/** A mesh as a model of one node. */
export const modelOf = (mesh: ModelMesh): Model => ({
  nodes: [createNode({ mesh: 0 })],
  meshes: [mesh],
  materials: materialsOf([mesh]),
  origin: mesh.origin,
  bounds: mesh.bounds ?? boundsOf({ positions: mesh.streams.positions, indices: mesh.indices }),
  warnings: [],
});

/** Each once, in the order in which the model uses them. */
export const materialNames = ({ materials }: Model): string[] => [
  ...new Set(materials.flatMap(({ name }) => name || [])),
];
