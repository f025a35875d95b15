import { toLinear, WHITE, type Rgba } from '../color.js';
import type { SlotName } from '../geometry/texture-slots.js';
import type {
  FileMaterial,
  ModelMesh,
  Part,
  PhysicalMaterial,
  TextureMap,
  UvTransform,
  Wrap,
} from '../geometry/types.js';
import { oncePer } from '../identity.js';

export type BlockFormat = 'bc7' | 'astc' | 'etc2' | 'bc3';

/** An image in blocks of 4 × 4 texels, which the GPU reads as they are. */
export interface CompressedImage {
  width: number;
  height: number;
  format: BlockFormat;
  /** Its mipmaps, from the largest. */
  levels: Uint8Array[];
  /** For an export, which needs plain RGBA. */
  decode(): Promise<{ data: Uint8ClampedArray; width: number; height: number }>;
}

export const isCompressed = (image: TextureImage['image']): image is CompressedImage => 'levels' in image;

/** A decoded image. */
export interface TextureImage {
  /** Anything that WebGL takes as an image, or compressed blocks. */
  image: { width: number; height: number } | CompressedImage;
  transparent: boolean;
}

/** The decoded image of each of a file's maps, where it has one. */
export type MapImages = ReadonlyMap<TextureMap, TextureImage>;

/** An image, and how it is read. */
export interface Texture extends Omit<TextureMap, 'image'> {
  image: TextureImage;
  wrap: [Wrap, Wrap];
}

export type UniformValue = number | boolean | number[];

/** An author's GLSL, known to compile. */
export interface Hooks {
  vertex?: string;
  fragment?: string;
  usesTime: boolean;
  /** Whether `shade` may return an alpha under 1. */
  transparent?: boolean;
  /** As the GPU takes them: colours are linear. */
  uniforms: Record<string, UniformValue>;
}

export type Shading = 'smooth' | 'flat' | 'lambert' | 'unlit' | 'normals' | 'uv' | 'bulb';

/** What a tag says of its materials. A colour or a texture replaces the file's base colour, and each other value its like. */
export interface MaterialSettings {
  color?: Rgba;
  /** Used when neither the tag nor the file gives a colour or a texture. */
  defaultColor: Rgba;
  texture?: TextureImage;
  metalness?: number | null;
  roughness?: number | null;
  emissive?: Rgba;
  normal?: TextureImage;
  /** Of `texture` and `normal`. Left out: repeat along an axis where the coordinates leave 0 to 1. */
  wrap?: [Wrap, Wrap];
  opacity: number;
  shading: Shading;
  noShadow?: boolean;
  hooks?: Hooks;
  /** What a clip has made of the file's materials. */
  posedMaterials?: ReadonlyMap<FileMaterial, FileMaterial>;
}

/** All that decides the colour of a pixel, apart from the light. */
export interface Material extends Pick<FileMaterial, 'srgbVertexColors' | 'decal'> {
  linearColor: Rgba;
  shading: Shading;
  /** Left out: it follows the Lambert formula. */
  physical?: PhysicalMaterial;
  /** The tag's, in sRGB. It replaces that of `physical`. */
  emissive?: Rgba;
  vertexColors?: boolean;
  maps?: Partial<Record<SlotName, Texture>>;
  /** Alpha under this is cut away. */
  alphaCutoff?: number;
  blended?: boolean;
  singleSided?: boolean;
  /** It neither casts shadows nor receives them. */
  noShadow?: boolean;
  hooks?: Hooks;
}

/** The least and greatest u, then the same of v. */
const uvRangeOf = oncePer(({ streams: { texCoords = new Float32Array(2) } }: ModelMesh): number[] => {
  const range = [Infinity, -Infinity, Infinity, -Infinity];
  for (let i = 0; i < texCoords.length; i++) {
    const at = (i & 1) * 2;
    if (texCoords[i] < range[at]) range[at] = texCoords[i];
    if (texCoords[i] > range[at + 1]) range[at + 1] = texCoords[i];
  }
  return range;
});

// Repeating a texture that is shown just once would bleed each border into the opposite one.
function wrapNeeded(mesh: ModelMesh, [a, , , d, e, f]: UvTransform = [1, 0, 0, 1, 0, 0]): [Wrap, Wrap] {
  const [left, right, bottom, top] = uvRangeOf(mesh);
  const wrap = (...ends: number[]): Wrap => (ends.some((end) => Math.abs(end - 0.5) > 0.5001) ? 'repeat' : 'clamp');
  return [wrap(a * left + e, a * right + e), wrap(d * bottom + f, d * top + f)];
}

const hasTransparentColors = oncePer(({ streams: { colors, positions } }: ModelMesh): boolean => {
  if (!colors || colors.length <= positions.length) return false;
  const solid = colors.BYTES_PER_ELEMENT === 1 ? 255 : 1;
  for (let i = 3; i < colors.length; i += 4) if (colors[i] < solid) return true;
  return false;
});

function mapsOf(
  mesh: ModelMesh,
  { material: file }: Part,
  tag: MaterialSettings,
  physical?: PhysicalMaterial,
  images?: MapImages,
): Material['maps'] {
  let maps: Material['maps'];
  const transform = file.uvTransform;
  for (const [slot, image] of Object.entries({ color: tag.texture, normal: tag.normal }))
    if (image) maps = { ...maps, [slot]: { image, transform, wrap: tag.wrap ?? wrapNeeded(mesh, transform) } };
  for (const [slot, map] of Object.entries(file.maps ?? {})) {
    const isUsed = /^(color|opacity)/.test(slot)
      ? !(tag.color ?? tag.texture)
      : physical && (tag[slot as keyof MaterialSettings] ?? null) === null;
    const image = isUsed && images?.get(map);
    // Exporters name one cut-out image as both colour and opacity, and its alpha must count once.
    if (!image || (slot === 'opacity' && image.transparent && map.image === file.maps!.color?.image)) continue;
    const wrap = map.wrap ?? (map.transform ? ['repeat', 'repeat'] : wrapNeeded(mesh));
    maps = { ...maps, [slot]: { ...map, image, wrap, transform: file.movedMaps?.[slot as SlotName] ?? map.transform } };
  }
  return maps;
}

/** The material of one part of a mesh, from what its file and its tag say. */
export function resolveMaterial(mesh: ModelMesh, part: Part, tag: MaterialSettings, images?: MapImages): Material {
  const { hooks } = tag;
  const posed = tag.posedMaterials?.get(part.material);
  if (posed) part = { ...part, material: posed };
  const replaced = !!(tag.color ?? tag.texture);
  const file = replaced ? {} : part.material;
  const lit = /smooth|flat|lambert/.test(tag.shading);
  const own = part.material.physical;
  const [metalness, roughness] = [tag.metalness ?? own?.metalness, tag.roughness ?? own?.roughness];
  // A `shade` hook is written against the Lambert formula.
  const isPhysical = (metalness ?? roughness) !== undefined && tag.shading !== 'lambert' && !hooks?.fragment;
  const physical = isPhysical && lit ? { ...own, metalness, roughness } : undefined;
  const maps = mapsOf(mesh, part, tag, physical, images);
  const vertexColors = !replaced && !!mesh.streams.colors && file.vertexColors !== false;
  const [r, g, b, colorAlpha = 1] = tag.color ?? file.color ?? (maps?.color || vertexColors ? WHITE : tag.defaultColor);

  const { alphaMode } = file;
  const alpha = colorAlpha * tag.opacity * (alphaMode === 'opaque' ? 1 : (file.opacity ?? 1));
  const alphaVaries =
    (maps?.color?.image.transparent && !file.decal) || !!maps?.opacity || (vertexColors && hasTransparentColors(mesh));
  const transparent = (alphaMode ?? 'blend') === 'blend' ? alpha < 1 || alphaVaries : tag.opacity < 1;

  const lacksNormals = part.primitive === 'lines' || (part.primitive === 'points' && !mesh.streams.normals);
  return {
    linearColor: toLinear([r, g, b, alpha]),
    shading: lit && ((part.material.unlit && !physical) || lacksNormals) ? 'unlit' : tag.shading,
    physical,
    emissive: tag.emissive,
    vertexColors,
    ...(vertexColors && file.srgbVertexColors && { srgbVertexColors: true }),
    ...(maps?.color && file.decal && { decal: file.decal }),
    maps,
    alphaCutoff: alphaMode === 'mask' ? (file.alphaCutoff ?? 0.5) * tag.opacity : undefined,
    blended: transparent || !!hooks?.transparent,
    singleSided: part.material.doubleSided === false,
    noShadow: tag.noShadow,
    hooks,
  };
}
