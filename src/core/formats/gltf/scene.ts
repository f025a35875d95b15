import type { GLTF } from '@gltf-transform/core';
import { isIdentity } from '../../geometry/transform.js';
import type { ModelNode } from '../../geometry/types.js';
import { identity } from '../../math.js';
import { MAX_NODE_DEPTH, TOO_MANY_TRIANGLES } from '../limits.js';
import { nameOf, type GltfFile } from './gltf-file.js';

/** A node of the model, and the glTF node that it comes from. */
export interface SceneNode {
  node: ModelNode;
  definition: GLTF.INode;
  /** In the file's list of nodes. */
  index: number;
  place: string;
}

/** A node should have one parent. More are allowed, but then a few nodes can stand for any number. */
const MOST_REPEATED_NODES = 200_000;

export const TOO_DEEP = `the node tree is deeper than the limit of ${MAX_NODE_DEPTH} levels`;

/** The nodes that some clip shows and hides. */
function switchedNodes({ json }: GltfFile): Set<number> {
  const pointers = JSON.stringify(json.animations ?? []).matchAll(
    /"\/nodes\/(\d+)\/extensions\/KHR_node_visibility\//g,
  );
  return new Set([...pointers].map(([, index]) => Number(index)));
}

/** The nodes of the default scene that can be seen, each before its children. They have no meshes yet. */
export function readScene(gltf: GltfFile): SceneNode[] {
  const nodes = gltf.list(gltf.json.nodes, 'nodes');
  const roots = new Set(rootsOf(gltf, nodes));
  if (!nodes.length && !roots.size) {
    return gltf.list(gltf.json.meshes, 'meshes').map((_, mesh) => {
      return { node: readNode(gltf, { mesh }, 'meshes'), definition: { mesh }, index: mesh, place: 'meshes' };
    });
  }
  const scene: SceneNode[] = [];
  const ancestors = new Set<number>();
  let visits = 0;
  let switched: Set<number> | undefined;
  const visit = (index: number, parent: number | undefined, from: string): void => {
    const definition = gltf.item('nodes', index, from);
    const place = `nodes[${index}]`;
    if (ancestors.has(index)) throw gltf.error('the node tree has a cycle: this node contains itself', place);
    if (ancestors.size >= MAX_NODE_DEPTH) throw gltf.error(TOO_DEEP, place);
    if (++visits > nodes.length + MOST_REPEATED_NODES) {
      throw gltf.error(`its nodes are repeated more than the limit of 200,000 times, or ${TOO_MANY_TRIANGLES}`, place);
    }
    const hidden = gltf.extension<{ visible?: boolean }>(definition, 'KHR_node_visibility', place)?.visible === false;
    if (hidden && !(switched ??= switchedNodes(gltf)).has(index)) return;
    const node = {
      ...readNode(gltf, definition, place),
      ...(parent !== undefined && { parent }),
      ...(hidden && { hidden }),
    };
    const own = scene.push({ node, definition, index, place }) - 1;
    ancestors.add(index);
    for (const child of gltf.list(definition.children, `${place}.children`)) visit(child, own, place);
    ancestors.delete(index);
  };
  for (const root of roots) visit(root, undefined, 'scenes');
  return scene;
}

function rootsOf(gltf: GltfFile, nodes: GLTF.INode[]): number[] {
  const { scenes, scene = 0 } = gltf.json;
  if (gltf.list(scenes, 'scenes').length && (nodes.length || scenes![0]?.nodes?.length)) {
    return gltf.list(gltf.item('scenes', scene, 'scene').nodes, `scenes[${scene}].nodes`);
  }
  const children = new Set(nodes.flatMap((node) => node?.children ?? []));
  return [...nodes.keys()].filter((index) => !children.has(index));
}

/** A node with no name takes its mesh's. */
export function readNode(gltf: GltfFile, definition: GLTF.INode, place: string): ModelNode {
  const matrix = gltf.numbers(definition.matrix, identity(), `${place}.matrix`);
  return {
    name:
      nameOf(definition) || (definition.mesh === undefined ? '' : nameOf(gltf.item('meshes', definition.mesh, place))),
    translation: gltf.numbers(definition.translation, [0, 0, 0], `${place}.translation`),
    rotation: gltf.numbers(definition.rotation, [0, 0, 0, 1], `${place}.rotation`),
    scale: gltf.numbers(definition.scale, [1, 1, 1], `${place}.scale`),
    // Some programs write an identity matrix beside the parts that they mean.
    ...(!isIdentity(matrix) && { matrix }),
  };
}
