import { MathUtils, type GLTF } from '@gltf-transform/core';
import { MAX_NODE_DEPTH, TOO_MANY_TRIANGLES } from '../limits.js';
import { extensionOf, type GltfFile } from './gltf-file.js';

/** Sixteen numbers by columns, in full precision. */
export type Matrix = Parameters<typeof MathUtils.compose>[3];

/** A mesh where a node puts it. */
export interface Placement {
  mesh: number;
  matrix: Matrix;
  /** The accessors of EXT_mesh_gpu_instancing, by attribute. */
  instances?: Record<string, number>;
  place: string;
}

export const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
/** A node should have one parent. More are allowed, but then a few nodes can stand for any number. */
const MOST_REPEATED_NODES = 200_000;

export function multiply(a: Matrix, b: Matrix): Matrix {
  return b.map((_, i) => {
    const [row, column] = [i & 3, i & 12];
    return a[row] * b[column] + a[row + 4] * b[column + 1] + a[row + 8] * b[column + 2] + a[row + 12] * b[column + 3];
  }) as Matrix;
}

/** Every mesh of the default scene. */
export function placeMeshes(gltf: GltfFile): Placement[] {
  const nodes = gltf.list(gltf.json.nodes, 'nodes');
  if (!nodes.length && !gltf.json.scenes?.[0]?.nodes?.length) {
    return gltf.list(gltf.json.meshes, 'meshes').map((_, mesh) => ({ mesh, matrix: IDENTITY, place: 'meshes' }));
  }
  const placements: Placement[] = [];
  const ancestors = new Set<number>();
  let visits = 0;
  const visit = (index: number, parent: Matrix, from: string): void => {
    const node = gltf.item('nodes', index, from);
    const place = `nodes[${index}]`;
    if (ancestors.has(index)) throw gltf.error('the node tree has a cycle: this node contains itself', place);
    if (ancestors.size >= MAX_NODE_DEPTH)
      throw gltf.error(`the node tree is deeper than the limit of ${MAX_NODE_DEPTH} levels`, place);
    if (++visits > nodes.length + MOST_REPEATED_NODES) {
      throw gltf.error(`its nodes are repeated more than the limit of 200,000 times, or ${TOO_MANY_TRIANGLES}`, place);
    }
    if (extensionOf<{ visible?: boolean }>(node, 'KHR_node_visibility')?.visible === false) return;
    const matrix = multiply(parent, localMatrix(gltf, node, place));
    const instances = extensionOf<{ attributes: Record<string, number> }>(node, 'EXT_mesh_gpu_instancing')?.attributes;
    if (node.mesh !== undefined) placements.push({ mesh: node.mesh, matrix, instances, place });
    ancestors.add(index);
    for (const child of gltf.list(node.children, `${place}.children`)) visit(child, matrix, place);
    ancestors.delete(index);
  };
  for (const root of new Set(rootsOf(gltf, nodes))) visit(root, IDENTITY, 'scenes');
  return placements;
}

function rootsOf(gltf: GltfFile, nodes: GLTF.INode[]): number[] {
  const { scenes, scene = 0 } = gltf.json;
  if (gltf.list(scenes, 'scenes').length) return gltf.list(gltf.item('scenes', scene, 'scene').nodes, 'scenes');
  const children = new Set(nodes.flatMap((node) => node?.children ?? []));
  return [...nodes.keys()].filter((index) => !children.has(index));
}

function localMatrix(gltf: GltfFile, node: GLTF.INode, place: string): Matrix {
  const matrix = gltf.numbers(node.matrix, IDENTITY, `${place}.matrix`);
  // Some programs write an identity matrix beside the parts that they mean.
  if (matrix.some((value, i) => value !== IDENTITY[i])) return matrix;
  return MathUtils.compose(
    gltf.numbers(node.translation, [0, 0, 0], `${place}.translation`),
    gltf.numbers(node.rotation, [0, 0, 0, 1], `${place}.rotation`),
    gltf.numbers(node.scale, [1, 1, 1], `${place}.scale`),
    [...IDENTITY],
  );
}
