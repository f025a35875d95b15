import type { GLTF } from '@gltf-transform/core';
import type { PhysicalMaterial, Vec3 } from '../../geometry/types.js';
import type { GltfFile } from './gltf-file.js';

const extension = (name: string): string => `extensions.KHR_materials_${name}`;

/** By the object that holds them: our name for each number or colour, the file's name, and its limits if not 0 and 1. */
export const FACTORS: Record<string, [ours: keyof PhysicalMaterial, name: string, most?: number, least?: number][]> = {
  pbrMetallicRoughness: [
    ['metalness', 'metallicFactor'],
    ['roughness', 'roughnessFactor'],
  ],
  normalTexture: [['normalScale', 'scale', Infinity, -Infinity]],
  [`${extension('clearcoat')}.clearcoatNormalTexture`]: [['clearcoatNormalScale', 'scale', Infinity, -Infinity]],
  occlusionTexture: [['occlusionStrength', 'strength']],
  [extension('ior')]: [['ior', 'ior', Infinity]],
  [extension('specular')]: [
    ['specular', 'specularFactor'],
    ['specularColor', 'specularColorFactor', Infinity],
  ],
  [extension('clearcoat')]: [
    ['clearcoat', 'clearcoatFactor'],
    ['clearcoatRoughness', 'clearcoatRoughnessFactor'],
  ],
  [extension('sheen')]: [
    ['sheenColor', 'sheenColorFactor'],
    ['sheenRoughness', 'sheenRoughnessFactor'],
  ],
  [extension('transmission')]: [['transmission', 'transmissionFactor']],
  [extension('volume')]: [
    ['thickness', 'thicknessFactor', Infinity],
    ['attenuationColor', 'attenuationColor'],
    ['attenuationDistance', 'attenuationDistance', Infinity],
  ],
  [extension('dispersion')]: [['dispersion', 'dispersion', Infinity]],
  [extension('anisotropy')]: [
    ['anisotropy', 'anisotropyStrength'],
    ['anisotropyRotation', 'anisotropyRotation', Infinity, -Infinity],
  ],
  [extension('iridescence')]: [
    ['iridescence', 'iridescenceFactor'],
    ['iridescenceIor', 'iridescenceIor', Infinity, 1],
    ['iridescenceThinnest', 'iridescenceThicknessMinimum', Infinity],
    ['iridescenceThickest', 'iridescenceThicknessMaximum', Infinity],
  ],
};

/** Of a primitive with no material, and of a material that says nothing. */
export const DEFAULT_FACTORS: PhysicalMaterial = { metalness: 1, roughness: 1 };

/** The factors of a material beyond its base colour. Those that the file leaves out are left out. */
export function readPhysical(gltf: GltfFile, definition: GLTF.IMaterial, place: string): PhysicalMaterial {
  /** Colours are told by their names. */
  const read = <Value extends number | Vec3>(path: string, name: string, most = 1, least = 0): Value | undefined => {
    try {
      const owner = path ? gltf.optional(definition, path, place) : definition;
      const value = (owner as Record<string, unknown> | undefined)?.[name] ?? undefined;
      if (value === undefined) return undefined;
      const at = [place, path, name].filter(Boolean).join('.');
      const clamp = (number: number): number => Math.min(Math.max(number, least), most);
      const isColor = /Color|emissiveFactor/.test(name) || (name === 'specularFactor' && path.includes('Gloss'));
      return (isColor ? gltf.numbers(value, [0, 0, 0], at).map(clamp) : clamp(gltf.number(value, 0, at))) as Value;
    } catch (error) {
      gltf.file.recover(error, 'The default is used.');
      return undefined;
    }
  };
  const factors = Object.entries(FACTORS).flatMap(([path, fields]) =>
    fields.map(([ours, theirs, most, least]) => [ours, read(path, theirs, most, least)]),
  );
  const strength = read<number>(extension('emissive_strength'), 'emissiveStrength', Infinity) ?? 1;
  factors.push(['emissive', read<Vec3>('', 'emissiveFactor', Infinity)?.map((value) => value * strength) as Vec3]);
  const given = Object.fromEntries(factors.filter(([, value]) => value !== undefined)) as PhysicalMaterial;
  if (definition.emissiveTexture) given.glowsByMap = true;
  // The format wants a distance above 0; exporters write 0 for none.
  if (!given.attenuationDistance) delete given.attenuationDistance;

  const old = extension('pbrSpecularGlossiness');
  if (!gltf.optional(definition, old, place)) return { ...DEFAULT_FACTORS, ...given };
  // As KHR_materials_specular converts it: an ior of 0 makes the specular colour the whole reflectance.
  return {
    ...given,
    metalness: 0,
    roughness: 1 - (read<number>(old, 'glossinessFactor') ?? 1),
    glossiness: true,
    ior: 0,
    specularColor: read<Vec3>(old, 'specularFactor') ?? [1, 1, 1],
  };
}
