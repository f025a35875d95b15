import type { GLTF } from '@gltf-transform/core';
import { isBaseSlot, slotEntries, uvTransformOf, type SlotName } from '../../geometry/texture-slots.js';
import type { ImageFile, FileMaterial, TextureMap, UvTransform, Vec3, Wrap } from '../../geometry/types.js';
import { clampUnit, linearToSrgb } from '../colors.js';
import { cached } from '../model-file.js';
import type { WantedMap } from '../raw-model.js';
import type { Buffers } from './buffers.js';
import { nameOf, type GltfFile } from './gltf-file.js';
import { DEFAULT_FACTORS, readPhysical } from './physical.js';
import { decodeDataUri, isDataUri, pathOf } from './uris.js';

export interface TextureTransform {
  offset?: number[];
  rotation?: number;
  scale?: number[];
  texCoord?: number;
}

/** A material's mention of a texture. */
interface TextureUse {
  index: number;
  /** The n of TEXCOORD_n. */
  set: number;
  transform?: UvTransform;
  place: string;
}

const WRAPS = new Map<unknown, Wrap>([
  [33071, 'clamp'],
  [33648, 'mirror'],
]);
const FILTERS = new Map<unknown, TextureMap['minFilter']>([
  [9728, 'nearest'],
  [9729, 'linear'],
  [9984, 'nearest mipmap nearest'],
  [9985, 'linear mipmap nearest'],
  [9986, 'nearest mipmap linear'],
  [9987, 'linear mipmap linear'],
]);
const OLD_MODEL = 'extensions.KHR_materials_pbrSpecularGlossiness';
/** A shader has room for this many sets of texture coordinates. */
const MAX_UV_SETS = 2;

const isUnlit = ({ extensions }: GLTF.IMaterial): boolean => !!extensions?.KHR_materials_unlit;

export class Materials {
  /** The maps whose images lie in side files. */
  readonly wanted: WantedMap[] = [];
  readonly #gltf: GltfFile;
  readonly #buffers: Buffers;
  readonly #materials = new Map<number | undefined, Promise<FileMaterial>>();
  readonly #images = new Map<number, Promise<ImageFile | undefined>>();

  constructor(gltf: GltfFile, buffers: Buffers) {
    this.#gltf = gltf;
    this.#buffers = buffers;
  }

  /** The file's sets of texture coordinates that a material reads. A map's `uvSet` is an offset into this list. */
  texCoordSets(index: number | undefined, from: string): number[] {
    const sets = index === undefined ? [] : this.#uses(index, from).map(([, { set }]) => set);
    return sets.length ? [...new Set(sets)] : [0];
  }

  read(index: number | undefined, from: string): Promise<FileMaterial> {
    return cached(this.#materials, index, async (): Promise<FileMaterial> => {
      if (index === undefined) return { alphaMode: 'opaque', doubleSided: false, physical: DEFAULT_FACTORS };
      const material = this.#readFactors(index, from);
      const sets = this.texCoordSets(index, from);
      await Promise.all(
        this.#uses(index, from).map(([slot, use]) =>
          this.#readMap(material, slot, use, sets.indexOf(use.set)).catch((error) => this.#fail(slot, error)),
        ),
      );
      return material;
    });
  }

  /** The material of that number, if any primitive that is shown has it. */
  find(index: number): Promise<FileMaterial> | undefined {
    return this.#materials.get(index);
  }

  #readFactors(index: number, from: string): FileMaterial {
    const gltf = this.#gltf;
    const definition = gltf.item('materials', index, from);
    const place = `materials[${index}]`;
    const old = gltf.optional<{ diffuseFactor?: number[] }>(definition, OLD_MODEL, place);
    const pbr = gltf.optional<GLTF.IMaterialPbrMetallicRoughness>(definition, 'pbrMetallicRoughness', place);
    const factor = old ? old.diffuseFactor : pbr?.baseColorFactor;
    const isRgb = Array.isArray(factor) && factor.length === 3;
    const rgba = gltf.numbers(isRgb ? [...factor, 1] : factor, [1, 1, 1, 1], `${place}, its base colour`);
    const mode = gltf.text(definition.alphaMode, `${place}.alphaMode`).toLowerCase();
    const alphaMode = mode === 'mask' || mode === 'blend' ? mode : 'opaque';
    const name = nameOf(definition);
    const uvTransform = this.#unpacking(index, from);
    return {
      ...(name && { name }),
      color: rgba.slice(0, 3).map(linearToSrgb) as Vec3,
      alphaMode,
      ...(alphaMode !== 'opaque' && { opacity: clampUnit(rgba[3]) }),
      ...(alphaMode === 'mask' && { alphaCutoff: gltf.number(definition.alphaCutoff, 0.5, `${place}.alphaCutoff`) }),
      ...(isUnlit(definition) ? { unlit: true } : { physical: readPhysical(gltf, definition, place) }),
      doubleSided: !!definition.doubleSided,
      ...(uvTransform && { uvTransform }),
    };
  }

  /** Programs that quantise texture coordinates put the way back into the transform of every map. */
  #unpacking(index: number, from: string): UvTransform | undefined {
    if (!this.#gltf.list(this.#gltf.json.extensionsUsed, 'extensionsUsed').includes('KHR_mesh_quantization'))
      return undefined;
    return this.#uses(index, from, true)[0]?.[1].transform;
  }

  /** The maps that are drawn or, with `all`, that are named. */
  #uses(index: number, from: string, all = false): [SlotName, TextureUse][] {
    const definition = this.#gltf.item('materials', index, from);
    const isOld = !!this.#gltf.optional(definition, OLD_MODEL, `materials[${index}]`);
    const sets = new Set<number>();
    return slotEntries.flatMap(([slot, { gltf: paths = [] }]) => {
      if (!all && isUnlit(definition) && !isBaseSlot(slot)) return [];
      // Beside the old model, the metallic-roughness map is only for readers that lack it.
      let use: TextureUse | undefined;
      try {
        use = this.#use(index, isOld ? paths.filter((path) => !path.includes('metallic')) : paths, from);
      } catch (error) {
        this.#fail(slot, error);
      }
      if (use && sets.size < MAX_UV_SETS) sets.add(use.set);
      if (use && sets.has(use.set)) return [[slot, use] as [SlotName, TextureUse]];
      if (use)
        this.#gltf.file.warn('a map is left out: it needs a third set of texture coordinates', `at ${use.place}`);
      return [];
    });
  }

  /** A model is still worth showing without any map but that of its colours. */
  #fail(slot: SlotName, error: unknown): void {
    if (isBaseSlot(slot)) throw error;
    this.#gltf.file.recover(error, 'That map is left out.');
  }

  /** What the first of the paths that leads anywhere says. */
  #use(index: number, paths: string[], from: string): TextureUse | undefined {
    const gltf = this.#gltf;
    const definition = gltf.item('materials', index, from);
    for (const path of paths) {
      const info = gltf.optional<GLTF.ITextureInfo>(definition, path, `materials[${index}]`);
      if (!info) continue;
      const place = `materials[${index}].${path}`;
      const transform = gltf.extension<TextureTransform>(info, 'KHR_texture_transform', place);
      const set = gltf.size(transform?.texCoord ?? info.texCoord ?? 0, `${place}.texCoord`);
      return { index: info.index, set, transform: transform && this.#withVUp(transform, place), place };
    }
    return undefined;
  }

  #withVUp({ offset, rotation, scale }: TextureTransform, place: string): UvTransform {
    const gltf = this.#gltf;
    return uvTransformOf(
      gltf.numbers(offset, [0, 0], place),
      gltf.number(rotation, 0, place),
      gltf.numbers(scale, [1, 1], place),
    );
  }

  async #readMap(material: FileMaterial, slot: SlotName, use: TextureUse, uvSet: number): Promise<void> {
    const gltf = this.#gltf;
    const texture = gltf.item('textures', use.index, use.place);
    const place = `textures[${use.index}]`;
    const sourceIn = (name: string): number | undefined => gltf.extension<GLTF.ITexture>(texture, name, place)?.source;
    const source =
      texture.source ?? sourceIn('EXT_texture_webp') ?? sourceIn('EXT_texture_avif') ?? sourceIn('KHR_texture_basisu');
    if (source === undefined) return gltf.file.warn('textures with no image are left out');
    const sampler = texture.sampler === undefined ? {} : gltf.item('samplers', texture.sampler, place);
    const [magFilter, minFilter] = [FILTERS.get(sampler.magFilter), FILTERS.get(sampler.minFilter)];
    const map: WantedMap['map'] = {
      ...(uvSet && { uvSet }),
      ...(use.transform && { transform: use.transform }),
      wrap: [WRAPS.get(sampler.wrapS) ?? 'repeat', WRAPS.get(sampler.wrapT) ?? 'repeat'],
      ...((magFilter === 'nearest' || magFilter === 'linear') && { magFilter }),
      ...(minFilter && { minFilter }),
    };
    const definition = gltf.item('images', source, place);
    const uri = gltf.text(definition.uri, `images[${source}].uri`);
    if (uri && definition.bufferView === undefined && !isDataUri(uri)) {
      this.wanted.push({ material, slot, map, path: pathOf(uri), uri });
      return;
    }
    const image = await cached(this.#images, source, () => this.#readImage(source, definition));
    if (image) material.maps = { ...material.maps, [slot]: { ...map, image } };
  }

  async #readImage(index: number, definition: GLTF.IImage): Promise<ImageFile | undefined> {
    const { uri, bufferView } = definition;
    const place = `images[${index}]`;
    const bytes =
      bufferView === undefined ? uri && decodeDataUri(uri) : (await this.#buffers.view(bufferView, place)).slice();
    if (bytes && bytes.length) return { name: nameOf(definition).slice(0, 80) || `image ${index}`, bytes };
    this.#gltf.file.warn('a texture is left out: its data is missing or damaged', `at ${place}`);
    return undefined;
  }
}
