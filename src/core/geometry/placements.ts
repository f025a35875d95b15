import * as mat4 from 'gl-matrix/esm/mat4.js';
import { identity, multiply, type Mat4 } from '../math.js';
import { isIdentity } from './transform.js';
import type { IndexRange, Model, ModelNode } from './types.js';

/** Numbers for each entry of a node's `instances`. */
export const INSTANCE_WIDTH = 10;

/** One copy of a mesh, or of some ranges of it, where a node puts it. */
export interface Placement {
  node: number;
  mesh: number;
  /** Takes the mesh's positions, as stored, to the model's space measured from the model's `origin`. */
  matrix: Mat4;
  ranges?: IndexRange[];
}

const compose = (translation: ArrayLike<number>, rotation: ArrayLike<number>, scale: ArrayLike<number>): Mat4 =>
  mat4.fromRotationTranslationScale([], rotation as number[], translation as number[], scale as number[]) as Mat4;

export function localMatrix(node: Pick<ModelNode, 'matrix' | 'translation' | 'rotation' | 'scale' | 'hidden'>): Mat4 {
  const matrix = node.matrix ?? compose(node.translation, node.rotation, node.scale);
  return node.hidden ? matrix.map((value, at) => (at < 12 ? 0 : value)) : matrix;
}

export const isHidden = (nodes: ModelNode[], node?: number): boolean =>
  node !== undefined && (nodes[node].hidden || isHidden(nodes, nodes[node].parent));

/** Each node's own space to the model's. */
export function worldMatrices(nodes: ModelNode[]): Mat4[] {
  const worlds: Mat4[] = [];
  for (const node of nodes) worlds.push(multiply(worlds[node.parent!] ?? identity(), localMatrix(node)));
  return worlds;
}

/** Every copy of every mesh, in the order of the nodes. */
export function placementsOf({ nodes, meshes, origin }: Pick<Model, 'nodes' | 'meshes' | 'origin'>): Placement[] {
  const worlds = worldMatrices(nodes);
  const placements: Placement[] = [];
  nodes.forEach((definition, node) => {
    const { mesh, ranges, instances } = definition;
    const world = worlds[node];
    if (mesh === undefined) return;
    const place = (placing: Mat4): void => {
      const matrix = mat4.translate([], placing, meshes[mesh].origin) as Mat4;
      for (let axis = 0; axis < 3; axis++) matrix[12 + axis] -= origin[axis];
      placements.push({ node, mesh, matrix, ranges });
    };
    if (!instances) return place(ranges ? identity() : world);
    for (let at = 0; at < instances.length; at += INSTANCE_WIDTH) {
      place(multiply(world, compose(instances.subarray(at), instances.subarray(at + 3), instances.subarray(at + 7))));
    }
  });
  return placements;
}

/** Whether a mesh's own coordinates are already the model's. An identity matrix may still stand for a change of origin. */
export const leavesInPlace = ({ meshes, origin }: Model, { mesh, matrix }: Placement): boolean =>
  isIdentity(matrix) && meshes[mesh].origin.every((value, axis) => value === origin[axis]);

export const rangesOf = ({ meshes }: Model, { mesh, ranges }: Placement): IndexRange[] =>
  ranges ?? meshes[mesh].parts.map(({ start, count }, part) => ({ part, start, count }));
