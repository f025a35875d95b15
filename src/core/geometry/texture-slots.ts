interface TextureSlot {
  /** How the image's numbers are encoded. */
  colorSpace: 'srgb' | 'linear';
  /** Where a glTF material may hold the map, as dotted paths. The first that is there counts. */
  gltf?: string[];
  /** The MTL statement that names the map, in lower case. */
  mtl?: string;
}

const extension = (name: string, texture: string): string => `extensions.KHR_materials_${name}.${texture}Texture`;
const GLOSSINESS = extension('pbrSpecularGlossiness', 'specularGlossiness');
const METAL_ROUGH = 'pbrMetallicRoughness.metallicRoughnessTexture';

/**
 * The maps that a material can have, the most important first. This one table drives reading, loading, binding and the
 * shader's defines. A map of which only alpha is read counts as sRGB, so that it shares a sampler with its colours.
 */
export const TEXTURE_SLOTS = {
  color: {
    colorSpace: 'srgb',
    gltf: [extension('pbrSpecularGlossiness', 'diffuse'), 'pbrMetallicRoughness.baseColorTexture'],
    mtl: 'map_kd',
  },
  /** Multiplies alpha: by the image's own alpha if it has any, else by its grey. */
  opacity: { colorSpace: 'linear', mtl: 'map_d' },
  metalness: { colorSpace: 'linear', gltf: [METAL_ROUGH], mtl: 'map_pm' },
  roughness: { colorSpace: 'linear', gltf: [GLOSSINESS, METAL_ROUGH], mtl: 'map_pr' },
  emissive: { colorSpace: 'srgb', gltf: ['emissiveTexture'], mtl: 'map_ke' },
  normal: { colorSpace: 'linear', gltf: ['normalTexture'], mtl: 'norm' },
  transmission: { colorSpace: 'linear', gltf: [extension('transmission', 'transmission')] },
  occlusion: { colorSpace: 'linear', gltf: ['occlusionTexture'] },
  specularColor: { colorSpace: 'srgb', gltf: [GLOSSINESS, extension('specular', 'specularColor')] },
  sheenColor: { colorSpace: 'srgb', gltf: [extension('sheen', 'sheenColor')] },
  clearcoat: { colorSpace: 'linear', gltf: [extension('clearcoat', 'clearcoat')] },
  specular: { colorSpace: 'srgb', gltf: [extension('specular', 'specular')] },
  thickness: { colorSpace: 'linear', gltf: [extension('volume', 'thickness')] },
  clearcoatNormal: { colorSpace: 'linear', gltf: [extension('clearcoat', 'clearcoatNormal')] },
  clearcoatRoughness: { colorSpace: 'linear', gltf: [extension('clearcoat', 'clearcoatRoughness')] },
  sheenRoughness: { colorSpace: 'srgb', gltf: [extension('sheen', 'sheenRoughness')] },
  anisotropy: { colorSpace: 'linear', gltf: [extension('anisotropy', 'anisotropy')] },
  iridescence: { colorSpace: 'linear', gltf: [extension('iridescence', 'iridescence')] },
  iridescenceThickness: { colorSpace: 'linear', gltf: [extension('iridescence', 'iridescenceThickness')] },
} satisfies Record<string, TextureSlot>;

export type SlotName = keyof typeof TEXTURE_SLOTS;

export const slotEntries = Object.entries(TEXTURE_SLOTS) as [SlotName, TextureSlot][];

/** The vertex stream that holds a set of texture coordinates. */
export const texCoordStream = (uvSet = 0): string => `texCoords${uvSet || ''}`;

/** As the shader's defines spell it. */
export const slotDefine = (slot: SlotName): string => slot.replace(/[A-Z]/g, '_$&').toUpperCase();

/** Whether a surface that is not physical uses the slot's map from its file. */
export const isBaseSlot = (slot: string): boolean => slot === 'color' || slot === 'opacity';

/** glTF scales, turns and shifts with v down. This is that, between two flips of v. */
export function uvTransformOf(
  [u, v]: number[],
  angle: number,
  [width, height]: number[],
): [number, number, number, number, number, number] {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [cos * width, sin * width, -sin * height, cos * height, u + sin * height, 1 - v - cos * height];
}
