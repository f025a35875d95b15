import type { GLTF } from '@gltf-transform/core';
import type { Material, Primitive } from '../../geometry/types.js';
import { indexOutOfRange } from '../model-file.js';
import { toAttribute, type Accessors, type Attribute, type Values } from './accessors.js';
import type { Buffers } from './buffers.js';
import { loadDecoder } from './decoders.js';
import type { DecodeDraco } from './draco.js';
import { extensionOf, type GltfFile } from './gltf-file.js';
import type { Materials } from './materials.js';
import { countExpanded, expand, primitiveOf, TRIANGLE_STRIP, TRIANGLES } from './modes.js';

/** One glTF primitive as plain triangles, lines or points. */
export interface Piece {
  primitive: Primitive;
  material: Material;
  /** The entries of the attributes that are in use: primitives often share one long list of vertices. */
  vertices: Uint32Array;
  /** Offsets into `vertices`. */
  indices: Uint32Array;
  position: Attribute;
  normal?: Attribute;
  texCoord?: Attribute;
  color?: Attribute;
}

interface DracoExtension {
  bufferView: number;
  attributes: Record<string, number>;
}

interface Geometry {
  indices?: Values;
  attributes: Map<string, Attribute>;
}

const SIZES: Record<string, number[] | undefined> = { POSITION: [3], NORMAL: [3], COLOR_0: [3, 4] };
const sizesOf = (name: string): number[] => SIZES[name] ?? [2];

export class Primitives {
  private draco: Promise<DecodeDraco> | undefined;
  /** For each vertex, one more than its offset in the piece being built. All zero between pieces. */
  private offsets = new Uint32Array(0);

  constructor(
    private readonly gltf: GltfFile,
    private readonly buffers: Buffers,
    private readonly accessors: Accessors,
    private readonly materials: Materials,
    private readonly dracoWasm: (() => Promise<Uint8Array>) | undefined,
  ) {}

  /** From the JSON alone, so that a model past the limit is refused before any of it is fetched. */
  countIndices({ attributes, indices, mode = TRIANGLES }: GLTF.IMeshPrimitive, place: string): number {
    if (attributes?.POSITION === undefined) return 0;
    if (!primitiveOf(mode)) throw this.gltf.error('its mode is not one that glTF has', place);
    return countExpanded(
      mode,
      this.accessors.definition(indices ?? attributes.POSITION, indices === undefined ? [3] : [1], place).count,
    );
  }

  async read(definition: GLTF.IMeshPrimitive, place: string): Promise<Piece> {
    const { gltf, materials } = this;
    const texCoordName = materials.texCoordName(definition.material, place);
    const names = ['POSITION', 'NORMAL', 'COLOR_0', texCoordName].filter(
      (name) => definition.attributes[name] !== undefined,
    );
    const draco = extensionOf<DracoExtension>(definition, 'KHR_draco_mesh_compression');
    const [material, { attributes, indices }] = await Promise.all([
      materials.read(definition.material, place),
      draco ? this.readDraco(definition, draco, names, place) : this.readPlain(definition, names, place),
    ]);
    const position = attributes.get('POSITION')!;
    for (const [name, { count }] of attributes) {
      if (count < position.count)
        throw gltf.error(`it has ${position.count} positions but only ${count} of ${name}`, place);
    }
    let { mode = TRIANGLES } = definition;
    // Draco gives separate triangles, whatever went in.
    if (draco && mode === TRIANGLE_STRIP) mode = TRIANGLES;
    const { vertices, order } = this.compact(indices, position.count, place);
    if (mode === TRIANGLES && order.length % 3) gltf.file.warn('corners that make up no whole triangle are left out');
    return {
      primitive: primitiveOf(mode)!,
      material,
      vertices,
      indices: expand(mode, order),
      position,
      normal: attributes.get('NORMAL'),
      texCoord: attributes.get(texCoordName),
      color: attributes.get('COLOR_0'),
    };
  }

  private async readPlain(
    { attributes, indices }: Pick<GLTF.IMeshPrimitive, 'attributes' | 'indices'>,
    names: string[],
    place: string,
  ): Promise<Geometry> {
    const { accessors } = this;
    const [order, ...read] = await Promise.all([
      indices === undefined ? undefined : accessors.read(indices, [1], place),
      ...names.map((name) => accessors.read(attributes[name], sizesOf(name), place)),
    ]);
    return { indices: order?.values, attributes: new Map(names.map((name, i) => [name, read[i]])) };
  }

  private async readDraco(
    { attributes }: GLTF.IMeshPrimitive,
    extension: DracoExtension,
    names: string[],
    place: string,
  ): Promise<Geometry> {
    const packed = names.filter((name) => extension.attributes[name] !== undefined);
    const definitions = packed.map((name) => this.accessors.definition(attributes[name], sizesOf(name), place));
    const requests = packed.map((name, i) => ({
      id: this.gltf.size(extension.attributes[name], place),
      componentType: definitions[i].componentType,
    }));
    this.draco ??= loadDecoder(this.gltf.file, 'Draco', async () =>
      (await import('./draco.js')).startDraco(this.dracoWasm),
    );
    const [decode, bytes, plain] = await Promise.all([
      this.draco,
      this.buffers.view(extension.bufferView, place),
      this.readPlain(
        { attributes },
        names.filter((name) => !packed.includes(name)),
        place,
      ),
    ]);
    const result = decode(bytes, requests);
    if (!result || result.attributes.some(({ size }, i) => !sizesOf(packed[i]).includes(size))) {
      throw this.gltf.error('its Draco data is damaged', place);
    }
    result.attributes.forEach(({ values, size }, i) =>
      plain.attributes.set(packed[i], toAttribute(values, size, definitions[i])),
    );
    return { indices: result.indices, attributes: plain.attributes };
  }

  private compact(
    indices: Values | undefined,
    count: number,
    place: string,
  ): { vertices: Uint32Array; order: Uint32Array } {
    if (!indices) {
      const all = new Uint32Array(count);
      for (let i = 0; i < count; i++) all[i] = i;
      return { vertices: all, order: all };
    }
    if (this.offsets.length < count) this.offsets = new Uint32Array(count);
    const { offsets } = this;
    const vertices = new Uint32Array(Math.min(count, indices.length));
    const order = new Uint32Array(indices.length);
    let used = 0;
    for (let i = 0; i < indices.length; i++) {
      const vertex = indices[i];
      if (vertex >>> 0 !== vertex || vertex >= count) throw this.gltf.error(indexOutOfRange(vertex, count), place);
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
