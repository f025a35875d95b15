import type { GLTF } from '@gltf-transform/core';
import type { ImageFile, Material, MaterialTexture, Vec3, Wrap } from '../../geometry/types.js';
import { clampUnit, linearToSrgb } from '../colors.js';
import type { SideFiles } from '../side-files.js';
import type { Buffers } from './buffers.js';
import { cached, extensionOf, type GltfFile } from './gltf-file.js';
import { decodeDataUri, isDataUri, pathOf } from './uris.js';

interface TextureTransform {
  offset?: number[];
  rotation?: number;
  scale?: number[];
  texCoord?: number;
}

interface BaseColor {
  factor?: number[];
  texture?: GLTF.ITextureInfo;
}

const WRAPS = new Map<unknown, Wrap>([
  [33071, 'clamp'],
  [33648, 'mirror'],
]);
const NEAREST = 9728;

function baseColorOf(material: GLTF.IMaterial): BaseColor {
  const old = extensionOf<{ diffuseFactor?: number[]; diffuseTexture?: GLTF.ITextureInfo }>(
    material,
    'KHR_materials_pbrSpecularGlossiness',
  );
  if (old) return { factor: old.diffuseFactor, texture: old.diffuseTexture };
  return {
    factor: material.pbrMetallicRoughness?.baseColorFactor,
    texture: material.pbrMetallicRoughness?.baseColorTexture,
  };
}

function transformOf(info: GLTF.ITextureInfo): TextureTransform | undefined {
  return extensionOf<TextureTransform>(info, 'KHR_texture_transform');
}

export class Materials {
  private readonly materials = new Map<number | undefined, Promise<Material>>();
  private readonly images = new Map<number, Promise<ImageFile | undefined>>();

  constructor(
    private readonly gltf: GltfFile,
    private readonly buffers: Buffers,
    private readonly sideFiles: SideFiles,
  ) {}

  /** The name of the attribute that the base colour's texture is read with. */
  texCoordName(index: number | undefined, place: string): string {
    const info = index === undefined ? undefined : baseColorOf(this.gltf.item('materials', index, place)).texture;
    return `TEXCOORD_${(info && (transformOf(info)?.texCoord ?? info.texCoord)) ?? 0}`;
  }

  read(index: number | undefined, from: string): Promise<Material> {
    return cached(this.materials, index, async (): Promise<Material> => {
      if (index === undefined) return { alphaMode: 'opaque' };
      const { gltf } = this;
      const definition = gltf.item('materials', index, from);
      const place = `materials[${index}]`;
      const { factor, texture: info } = baseColorOf(definition);
      const rgba = gltf.numbers(factor?.length === 3 ? [...factor, 1] : factor, [1, 1, 1, 1], place);
      const mode = String(definition.alphaMode).toLowerCase();
      const alphaMode = mode === 'mask' || mode === 'blend' ? mode : 'opaque';
      const texture = info && (await this.texture(info, place));
      return {
        color: rgba.slice(0, 3).map(linearToSrgb) as Vec3,
        alphaMode,
        ...(alphaMode !== 'opaque' && { opacity: clampUnit(rgba[3]) }),
        ...(alphaMode === 'mask' && { alphaCutoff: gltf.numbers([definition.alphaCutoff ?? 0.5], [0], place)[0] }),
        ...(!!extensionOf(definition, 'KHR_materials_unlit') && { unlit: true }),
        ...(texture && { texture }),
      };
    });
  }

  private async texture(info: GLTF.ITextureInfo, from: string): Promise<MaterialTexture | undefined> {
    const { gltf } = this;
    const texture = gltf.item('textures', info.index, from);
    const place = `textures[${info.index}]`;
    const source = [
      texture,
      ...['EXT_texture_webp', 'EXT_texture_avif'].map((name) => extensionOf<{ source?: number }>(texture, name)),
    ]
      .map((holder) => holder?.source)
      .find((index) => index !== undefined);
    if (source === undefined) {
      const isKtx = extensionOf(texture, 'KHR_texture_basisu');
      gltf.file.warn(
        isKtx ? 'textures in the KTX2 (Basis) format are left out' : 'textures with no image are left out',
      );
      return undefined;
    }
    const sampler = texture.sampler === undefined ? {} : gltf.item('samplers', texture.sampler, place);
    const transform = transformOf(info);
    const image = await cached(this.images, source, () => this.image(source, place));
    return (
      image && {
        image,
        wrap: [WRAPS.get(sampler.wrapS) ?? 'repeat', WRAPS.get(sampler.wrapT) ?? 'repeat'],
        ...(sampler.magFilter === NEAREST && { nearest: true }),
        ...(transform && { transform: this.withVUp(transform, from) }),
      }
    );
  }

  /** glTF scales, turns and shifts with v down. This is that, between two flips of v. */
  private withVUp({ offset, rotation, scale }: TextureTransform, place: string): MaterialTexture['transform'] {
    const [u, v] = this.gltf.numbers(offset, [0, 0], place);
    const [width, height] = this.gltf.numbers(scale, [1, 1], place);
    const [angle] = this.gltf.numbers([rotation ?? 0], [0], place);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return [cos * width, sin * width, -sin * height, cos * height, u + sin * height, 1 - v - cos * height];
  }

  private async image(index: number, from: string): Promise<ImageFile | undefined> {
    const { uri, bufferView, name } = this.gltf.item('images', index, from);
    const place = `images[${index}]`;
    if (uri && bufferView === undefined && !isDataUri(uri)) return this.sideFiles.image(pathOf(uri));
    const bytes =
      bufferView === undefined ? uri && decodeDataUri(uri) : (await this.buffers.view(bufferView, place)).slice();
    if (bytes && bytes.length)
      return { name: typeof name === 'string' && name ? name.slice(0, 80) : `image ${index}`, bytes };
    this.gltf.file.warn('a texture is left out: its data is missing or damaged', `at ${place}`);
    return undefined;
  }
}
