import { worldMatrices } from '../../geometry/placements.js';
import { influencesOf, type Deformer, type Rig } from '../../geometry/rig.js';
import { determinantOf, reverseWinding } from '../../geometry/transform.js';
import type { ModelNode } from '../../geometry/types.js';
import { MAX_MESH_VECTORS, MAX_MODEL_VECTORS, MAX_NODE_DEPTH } from '../limits.js';
import { cached, quote } from '../model-file.js';
import { Accessors } from './accessors.js';
import type { Buffers } from './buffers.js';
import { Clips } from './clips.js';
import { distinctNames, type GltfFile } from './gltf-file.js';
import type { Materials } from './materials.js';
import { readTargets, type JoinedMesh } from './morph-targets.js';
import { readNode, TOO_DEEP, type SceneNode } from './scene.js';
import { readSkin } from './skin.js';

/** Reads skins, morph targets and clips. One that is damaged is left out, with a warning. */
export class RigReader {
  readonly #gltf: GltfFile;
  readonly #accessors: Accessors;
  /** The model's, which gain the joints that are hidden or lie outside the scene. */
  readonly #nodes: ModelNode[];
  /** The model's nodes for each node of the file. */
  readonly #copies = new Map<number, number[]>();
  readonly #parents = new Map<unknown, number>();
  readonly #targets = new Map<JoinedMesh, Promise<string[] | undefined>>();
  #vectors = 0;

  constructor(gltf: GltfFile, buffers: Buffers, nodes: ModelNode[]) {
    this.#gltf = gltf;
    // Morph targets are often sparse, and have no other data.
    this.#accessors = new Accessors(gltf, buffers, MAX_MODEL_VECTORS);
    this.#nodes = nodes;
    gltf.list(gltf.json.nodes, 'nodes').forEach((node, index) => {
      for (const child of Array.isArray(node?.children) ? node.children : []) this.#parents.set(child, index);
    });
  }

  async read(scene: SceneNode[], meshes: JoinedMesh[], materials: Materials): Promise<Rig | undefined> {
    const gltf = this.#gltf;
    const nodes = this.#nodes;
    scene.forEach(({ index }, node) => cached(this.#copies, index, () => []).push(node));
    const read = await Promise.all(scene.map((entry, node) => this.#readDeformer(entry, node, meshes)));
    const deformers = read.filter((deformer) => !!deformer);

    // The format takes the winding from the node, even though the joints do the placing.
    const worlds = worldMatrices(nodes);
    for (const { node, skin } of deformers) {
      const { parts, indices } = meshes[nodes[node].mesh!].mesh;
      for (const { primitive, start, count } of skin && determinantOf(worlds[node]) < 0 ? parts : []) {
        if (primitive === 'triangles') reverseWinding(indices.subarray(start, start + count));
      }
    }

    const lightOf = ({ definition }: SceneNode): unknown =>
      (definition.extensions?.KHR_lights_punctual as { light?: number } | undefined)?.light;
    const lit = scene.flatMap((entry, node) => (entry.node.light ? [node] : []));
    const reader = new Clips(gltf, this.#accessors, {
      node: (index, from) => {
        gltf.item('nodes', index, from);
        const copies = this.#copies.get(index) ?? [];
        return { nodes: copies, targets: read[copies[0]]?.targets.length ?? 0 };
      },
      light: (index) => lit.filter((node) => lightOf(scene[node]) === index),
      material: (index) => materials.find(index),
    });
    const listed = (await this.#attempt('Animation is', () => gltf.list(gltf.json.animations, 'animations'))) ?? [];
    const readClip = (name: string, i: number): Promise<Rig['clips'][number] | undefined> =>
      this.#attempt(`The clip ${quote(name)} is`, () => reader.read(listed[i], name, `animations[${i}]`));
    const clips = (await Promise.all(distinctNames(listed, 'animation').map(readClip))).filter((clip) => !!clip);

    const moving = new Set(clips.flatMap(({ tracks }) => tracks.flatMap((track) => track.nodes)));
    nodes.forEach(({ parent }, node) => moving.has(parent!) && moving.add(node));
    for (const { node } of deformers) moving.add(node);
    return clips.length || deformers.length ? { clips, deformers, moving: [...moving] } : undefined;
  }

  async #attempt<Result>(what: string, read: () => Result | Promise<Result>): Promise<Result | undefined> {
    try {
      return await read();
    } catch (error) {
      this.#gltf.file.recover(error, `${what} left out.`);
      return undefined;
    }
  }

  async #readDeformer(entry: SceneNode, own: number, meshes: JoinedMesh[]): Promise<Deformer | undefined> {
    const gltf = this.#gltf;
    const { node, definition, place } = entry;
    if (node.mesh === undefined) return undefined;
    const joined = meshes[node.mesh];
    const { mesh } = joined;
    let vectors = 0;
    const reserve = (more: number): void => {
      if (vectors + more > MAX_MESH_VECTORS || this.#vectors + more > MAX_MODEL_VECTORS) {
        throw gltf.error('skins and morph targets pass the limit of 16 million vectors a mesh, or 64 a file', place);
      }
      vectors += more;
      this.#vectors += more;
    };

    const [skin, targets = []] = await Promise.all([
      definition.skin === undefined || node.instances
        ? undefined
        : this.#attempt('The skin is', () => {
            reserve((mesh.positions.length / 3) * 2 * (influencesOf(mesh.streams).length || 1));
            return readSkin(gltf, this.#accessors, mesh, entry, own, (index, from) => this.#nodeFor(index, from));
          }),
      cached(this.#targets, joined, () =>
        this.#attempt('Its morph targets are', () =>
          readTargets(gltf, this.#accessors, joined, definition.mesh!, reserve),
        ),
      ),
    ]);
    if (skin) node.ranges = mesh.parts.map(({ start, count }, part) => ({ part, start, count }));
    else for (const name in mesh.streams) if (/^(joints|weights)\d/.test(name)) delete mesh.streams[name];
    if (!targets.length) return skin && { node: own, skin, targets, weights: [] };

    const zeros = targets.map(() => 0);
    const given = definition.weights ?? gltf.item('meshes', definition.mesh, place).weights;
    const weights = await this.#attempt('They are', () => gltf.numbers(given, zeros, `${place}, its morph weights`));
    return { node: own, skin, targets, weights: weights ?? zeros };
  }

  #nodeFor(index: number, from: string, depth = 0): number {
    const definition = this.#gltf.item('nodes', index, from);
    const place = `nodes[${index}]`;
    if (depth >= MAX_NODE_DEPTH) throw this.#gltf.error(TOO_DEEP, place);
    return cached(this.#copies, index, () => {
      const above = this.#parents.get(index);
      const parent = above !== undefined && { parent: this.#nodeFor(above, place, depth + 1) };
      return [this.#nodes.push({ ...readNode(this.#gltf, definition, place), ...parent }) - 1];
    })[0];
  }
}
