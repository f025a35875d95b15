import {
  Document,
  Logger,
  Primitive,
  WebIO,
  type Accessor,
  type Buffer,
  type GLTF,
  type mat4,
  type Mesh,
  type Node,
  type TypedArray,
} from '@gltf-transform/core';
import { cached } from '../../formats/model-file.js';
import { idOf } from '../../identity.js';
import { column, identity, invert, multiply, translation, type Mat4 } from '../../math.js';
import { isNodeTransform, type ExportedNode, type ExportedPart, type ExportedScene } from '../exported.js';
import { Images, type ImageTools } from './images.js';
import { Materials } from './materials.js';
import { verticesKey, verticesOf } from './vertices.js';

/** The meshes of one document. What is placed many times is stored once. */
class Meshes {
  readonly #document: Document;
  readonly #materials: Materials;
  readonly #buffer: Buffer;
  readonly #meshes = new Map<string, Mesh | null>();
  readonly #accessors = new Map<string, Record<string, Accessor> | undefined>();

  constructor(document: Document, materials: Materials) {
    [this.#document, this.#materials, this.#buffer] = [document, materials, document.createBuffer()];
  }

  /** `baked` is a transform that its node cannot have. */
  of(parts: ExportedPart[], baked?: Mat4): Mesh | null {
    const drawn = parts.flatMap((part) => {
      const key = `${verticesKey(part)} ${baked?.join()}`;
      const accessors = cached(this.#accessors, key, () => this.#accessorsOf(part, baked));
      return accessors ? { part, accessors, material: this.#materials.of(part) } : [];
    });
    const key = drawn.map(({ accessors, material }) => [idOf(accessors), idOf(material)]).join();
    return cached(this.#meshes, key, () => {
      if (!drawn.length) return null;
      const mesh = this.#document.createMesh();
      for (const { part, accessors, material } of drawn) {
        const { indices, ...attributes } = accessors;
        const primitive = this.#document.createPrimitive().setIndices(indices).setMaterial(material);
        for (const [name, accessor] of Object.entries(attributes)) primitive.setAttribute(name, accessor);
        mesh.addPrimitive(primitive.setMode(Primitive.Mode[part.primitive.toUpperCase()]));
      }
      return mesh;
    });
  }

  #accessorsOf(part: ExportedPart, baked?: Mat4): Record<string, Accessor> | undefined {
    const { indices, attributes } = verticesOf(part, baked);
    if (!indices.length) return undefined;
    const count = attributes.POSITION.length / 3;
    return Object.fromEntries(
      Object.entries({ indices, ...attributes }).map(([name, array]) => {
        const type = name === 'indices' ? 'SCALAR' : (`VEC${array.length / count}` as GLTF.AccessorType);
        const accessor = this.#document.createAccessor('', this.#buffer);
        return [name, accessor.setType(type).setArray(array as TypedArray)];
      }),
    );
  }
}

/** `metres` is the length of one unit of the scene. All vertices are read before the first wait, since they may change. */
export async function writeGlb(scene: ExportedScene, metres: number, tools: ImageTools): Promise<Uint8Array> {
  const document = new Document().setLogger(new Logger(Logger.Verbosity.ERROR));
  const images = new Images(document, tools);
  const meshes = new Meshes(document, new Materials(document, images));
  const gltfScene = document.createScene();
  // One node converts the unit. Scaling each translation would lose the small ones, which the library takes for zero.
  const inMetres = metres === 1 ? undefined : document.createNode().setScale([metres, metres, metres]);
  if (inMetres) gltfScene.addChild(inMetres);
  const made = new Map<ExportedNode | undefined, { node: Node; world: Mat4 }>();
  for (const exported of scene.flat()) {
    const { name, matrix, parts } = exported;
    const parent = made.get(exported.parent);
    const above = parent?.world ?? identity();
    const local = matrix ? multiply(invert(above), matrix) : identity();
    // The translation always stays on the node, where it has 64 bits.
    const baked = isNodeTransform(local) ? undefined : [...local.slice(0, 12), 0, 0, 0, 1];
    const kept = baked ? translation(column(local, 3)) : local;
    const node = document.createNode(name).setMesh(meshes.of(parts, baked));
    (parent?.node ?? inMetres ?? gltfScene).addChild(node.setMatrix(kept as mat4));
    made.set(exported, { node, world: baked ? multiply(above, kept) : (matrix ?? above) });
  }
  const root = document.getRoot().setDefaultScene(gltfScene);
  if (!root.listMeshes().length) throw new Error('The scene has nothing to write as GLB.');
  await images.encode();
  const used = root.listExtensionsUsed().map(({ constructor }) => constructor);
  return new WebIO().registerExtensions(used as Parameters<WebIO['registerExtensions']>[0]).writeBinary(document);
}
