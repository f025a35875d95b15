import type { GLTF } from '@gltf-transform/core';
import { valueStream } from '../../geometry/values.js';
import { variantStream } from '../../geometry/variants.js';
import { texCoordStream } from '../../geometry/texture-slots.js';
import { counting } from '../../geometry/topology.js';
import type { FileMaterial, Part, Primitive } from '../../geometry/types.js';
import { cached, indexOutOfRange } from '../model-file.js';
import { toAttribute, type Accessors, type Attribute, type Values } from './accessors.js';
import type { Buffers } from './buffers.js';
import { loadDecoder } from './decoders.js';
import type { DecodeDraco } from './draco.js';
import type { GltfFile } from './gltf-file.js';
import type { Materials } from './materials.js';
import { countExpanded, expand, primitiveOf, TRIANGLE_STRIP, TRIANGLES } from './modes.js';
import type { Variants } from './variants.js';

/** One glTF primitive as plain triangles, lines or points. */
export interface Piece {
  primitive: Primitive;
  material: FileMaterial;
  variants?: Part['variants'];
  /** The entries of the attributes that are in use: primitives often share one long list of vertices. */
  vertices: Uint32Array;
  /** Offsets into `vertices`. */
  indices: Uint32Array;
  /** By the name of their stream. */
  attributes: Map<string, Attribute>;
  /** Triangles with no normals are flat by the format's rule, so each has three vertices of its own. */
  isFlat: boolean;
}

/** An attribute that is to be read. */
interface Source {
  stream: string;
  name: string;
  sizes: number[];
  accessor: number;
  /** Its id in the Draco data, if it lies there. */
  dracoId?: number;
}

/** A primitive whose JSON has been checked. */
export interface PiecePlan {
  definition: GLTF.IMeshPrimitive;
  mode: number;
  sources: Source[];
  /** Its material in each variant that changes it. */
  variants: Map<number, number>;
  /** The buffer view that holds its Draco data. */
  dracoView?: number;
  isFlat: boolean;
  indexCount: number;
  vertexCount: number;
  place: string;
}

interface DracoExtension {
  bufferView: number;
  attributes: Record<string, number>;
}

export class Primitives {
  #draco: Promise<DecodeDraco> | undefined;
  /** For each vertex, one more than its offset in the piece being built. All zero between pieces. */
  #offsets = new Uint32Array(0);
  readonly #gltf: GltfFile;
  readonly #buffers: Buffers;
  readonly #accessors: Accessors;
  readonly #materials: Materials;
  readonly #variants: Variants;
  readonly #variantMaterials = new Map<string, Promise<Part['variants']>>();
  readonly #dracoWasm: () => Promise<Uint8Array>;

  constructor(
    gltf: GltfFile,
    buffers: Buffers,
    accessors: Accessors,
    materials: Materials,
    variants: Variants,
    dracoWasm: () => Promise<Uint8Array>,
  ) {
    this.#gltf = gltf;
    this.#buffers = buffers;
    this.#accessors = accessors;
    this.#materials = materials;
    this.#variants = variants;
    this.#dracoWasm = dracoWasm;
  }

  /** The primitives of a mesh that draw anything. Reads no data. */
  plan(mesh: number, isSkinned: boolean, from: string): PiecePlan[] {
    const gltf = this.#gltf;
    const accessors = this.#accessors;
    return gltf
      .list(gltf.item('meshes', mesh, from).primitives, `meshes[${mesh}].primitives`)
      .flatMap((definition, i) => {
        const place = `meshes[${mesh}].primitives[${i}]`;
        const { indices, mode = TRIANGLES } = gltf.object(definition, place);
        const attributes = gltf.optional<Record<string, number>>(definition, 'attributes', place);
        if (attributes?.POSITION === undefined) return [];
        if (!primitiveOf(mode)) throw gltf.error('its mode is not one that glTF has', place);
        const stored = accessors.definition(attributes.POSITION, [3], place).count;
        const indexCount = countExpanded(
          mode,
          indices === undefined ? stored : accessors.definition(indices, [1], place).count,
        );
        if (!indexCount) return [];

        const draco = gltf.extension<DracoExtension>(definition, 'KHR_draco_mesh_compression', place);
        const dracoView = draco && gltf.size(draco.bufferView, `${place}, its Draco bufferView`);
        const ids = draco ? gltf.object(draco.attributes, `${place}, its Draco attributes`) : {};
        const variants = this.#variants.materialsOf(definition, place);
        const sources = this.#sourcesOf(definition, variants, isSkinned, place);
        for (const source of sources) {
          if (ids[source.name] === undefined) accessors.reserve(source.accessor, source.sizes, place);
          else source.dracoId = gltf.size(ids[source.name], `${place}, its Draco attributes`);
        }
        if (indices !== undefined && !draco) accessors.reserve(indices, [1], place);
        const isFlat = mode >= TRIANGLES && attributes.NORMAL === undefined;
        const vertexCount = isFlat ? indexCount : Math.min(stored, indexCount);
        return [{ definition, mode, sources, variants, dracoView, isFlat, indexCount, vertexCount, place }];
      });
  }

  async read(plan: PiecePlan): Promise<Piece> {
    const gltf = this.#gltf;
    const accessors = this.#accessors;
    const { definition, sources, dracoView, isFlat, place } = plan;
    const attributes = new Map<string, Attribute>();
    const readIndices = async (): Promise<Values | undefined> => {
      if (dracoView !== undefined) return this.#readDraco(plan, dracoView, attributes);
      return definition.indices === undefined
        ? undefined
        : (await accessors.read(definition.indices, [1], place)).values;
    };
    const readPlain = async ({ stream, accessor, sizes }: Source): Promise<unknown> =>
      attributes.set(stream, await accessors.read(accessor, sizes, place));
    const [material, variants, stored] = await Promise.all([
      this.#materials.read(definition.material, place),
      plan.variants.size ? this.#readVariants(plan) : undefined,
      readIndices(),
      ...sources.filter(({ dracoId }) => dracoId === undefined).map(readPlain),
    ]);
    const { count } = attributes.get('positions')!;
    for (const { stream, name } of sources) {
      const own = attributes.get(stream)!.count;
      if (own < count) throw gltf.error(`it has ${count} positions but only ${own} of ${name}`, place);
    }

    // Draco gives separate triangles, whatever went in.
    const mode = dracoView !== undefined && plan.mode === TRIANGLE_STRIP ? TRIANGLES : plan.mode;
    const { vertices, order } = this.#compact(stored, count, place);
    if (mode === TRIANGLES && order.length % 3) gltf.file.warn('corners that make up no whole triangle are left out');
    const indices = expand(mode, order);
    const piece = { primitive: primitiveOf(mode)!, material, variants, vertices, indices, attributes, isFlat };
    return isFlat ? { ...piece, vertices: indices.map((i) => vertices[i]), indices: counting(indices.length) } : piece;
  }

  /** Primitives with the same materials in every variant share the result, and so may share a draw. */
  #readVariants({ definition, variants, place }: PiecePlan): Promise<Part['variants']> {
    return cached(this.#variantMaterials, JSON.stringify([definition.material, ...variants]), async () => {
      const read = async ([variant, material]: number[]): Promise<[number, FileMaterial]> => [
        variant,
        await this.#materials.read(material, place),
      ];
      return new Map(await Promise.all([...variants].map(read)));
    });
  }

  #sourcesOf(
    { attributes, material }: GLTF.IMeshPrimitive,
    variants: PiecePlan['variants'],
    isSkinned: boolean,
    place: string,
  ): Source[] {
    const wanted = [
      { stream: 'positions', name: 'POSITION', sizes: [3] },
      { stream: 'normals', name: 'NORMAL', sizes: [3] },
      { stream: 'colors', name: 'COLOR_0', sizes: [3, 4] },
    ];
    const sets = this.#materials.texCoordSets(material, place);
    const wantSet = (stream: string, set: number): unknown =>
      wanted.push({ stream, name: `TEXCOORD_${set}`, sizes: [2] });
    sets.forEach((set, uvSet) => wantSet(texCoordStream(uvSet), set));
    for (const [variant, other] of variants) {
      this.#materials.texCoordSets(other, place).forEach((set, uvSet) => {
        if (uvSet === sets.length) wantSet(texCoordStream(uvSet), (sets[uvSet] = set));
        else if (set !== sets[uvSet]) wantSet(variantStream(variant, texCoordStream(uvSet)), set);
      });
    }
    const materials = [material, ...variants.values()];
    if (attributes.NORMAL !== undefined && materials.some((each) => this.#needsTangents(each, place))) {
      wanted.push({ stream: 'tangents', name: 'TANGENT', sizes: [4] });
    }
    for (const name of Object.keys(attributes)) {
      // A vector is no value to colour by.
      const isValue = name[0] === '_' && this.#gltf.json.accessors?.[attributes[name]]?.type === 'SCALAR';
      if (isValue) wanted.push({ stream: valueStream(name), name, sizes: [1] });
    }
    for (let set = 0; isSkinned && attributes[`JOINTS_${set}`] !== undefined; set++) {
      wanted.push({ stream: `joints${set}`, name: `JOINTS_${set}`, sizes: [4] });
      wanted.push({ stream: `weights${set}`, name: `WEIGHTS_${set}`, sizes: [4] });
    }
    return wanted
      .map((source) => ({ ...source, accessor: attributes[source.name] }))
      .filter(({ accessor }) => accessor !== undefined);
  }

  #needsTangents(material: number | undefined, from: string): boolean {
    if (material === undefined) return false;
    const definition = this.#gltf.item('materials', material, from);
    const coat = this.#gltf.extension<object>(definition, 'KHR_materials_clearcoat', `materials[${material}]`);
    return (
      !!(definition.normalTexture ?? definition.extensions?.KHR_materials_anisotropy) ||
      (!!coat && 'clearcoatNormalTexture' in coat)
    );
  }

  /** Adds the packed attributes to `attributes`, and returns the indices. */
  async #readDraco(
    { sources, place }: PiecePlan,
    view: number,
    attributes: Map<string, Attribute>,
  ): Promise<Values | undefined> {
    const packed = sources.filter(({ dracoId }) => dracoId !== undefined);
    const definitions = packed.map(({ accessor, sizes }) => this.#accessors.definition(accessor, sizes, place));
    const requests = packed.map(({ dracoId }, i) => ({ id: dracoId!, componentType: definitions[i].componentType }));
    this.#draco ??= loadDecoder(this.#gltf.file, 'Draco', async () =>
      (await import('./draco.js')).startDraco(this.#dracoWasm),
    );
    const [decode, bytes] = await Promise.all([this.#draco, this.#buffers.view(view, place)]);
    const result = decode(bytes, requests);
    if (!result || result.attributes.some(({ size }, i) => !packed[i].sizes.includes(size))) {
      throw this.#gltf.error('its Draco data is damaged', place);
    }
    result.attributes.forEach(({ values, size }, i) =>
      attributes.set(packed[i].stream, toAttribute(values, size, definitions[i])),
    );
    return result.indices;
  }

  #compact(indices: Values | undefined, count: number, place: string): { vertices: Uint32Array; order: Uint32Array } {
    if (!indices) {
      const all = counting(count);
      return { vertices: all, order: all };
    }
    if (this.#offsets.length < count) this.#offsets = new Uint32Array(count);
    const offsets = this.#offsets;
    const vertices = new Uint32Array(Math.min(count, indices.length));
    const order = new Uint32Array(indices.length);
    let used = 0;
    for (let i = 0; i < indices.length; i++) {
      const vertex = indices[i];
      if (vertex >>> 0 !== vertex || vertex >= count) throw this.#gltf.error(indexOutOfRange(vertex, count), place);
      if (!offsets[vertex]) {
        vertices[used] = vertex;
        offsets[vertex] = ++used;
      }
      order[i] = offsets[vertex] - 1;
    }
    for (let i = 0; i < used; i++) offsets[vertices[i]] = 0;
    return { vertices: vertices.subarray(0, used), order };
  }
}
