// KHR_animation_pointer: what the JSON pointer of a channel stands for in the model.
import type { GLTF } from '@gltf-transform/core';
import type { LightPath, MaterialTrack, Track } from '../../geometry/rig.js';
import { slotEntries } from '../../geometry/texture-slots.js';
import type { GltfFile } from './gltf-file.js';
import type { TextureTransform } from './materials.js';
import { FACTORS } from './physical.js';

/** `size` is the number of values in one key. Nodes, lights and materials are numbered as in the file. */
export type Pointed = { size: number } & (
  | { node: number; path: Track['path'] }
  | { light: number; path: LightPath }
  | ({ material: number } & Pick<MaterialTrack, 'path' | 'slots' | 'rest'>)
);

export const NODE_SIZES = new Map(Object.entries({ translation: 3, rotation: 4, scale: 3, weights: 1 }));

const STRENGTH = 'extensions.KHR_materials_emissive_strength';
const TRANSFORM = /^(.*)\.extensions\.KHR_texture_transform\.(offset|rotation|scale)$/;

function inNode(node: number, path: string): Pointed | undefined {
  if (path === 'extensions.KHR_node_visibility.visible') return { node, path: 'visible', size: 1 };
  if (/^weights\.\d+$/.test(path)) return { node, path: Number(path.split('.')[1]), size: 1 };
  return NODE_SIZES.has(path) ? { node, path: path as Track['path'], size: NODE_SIZES.get(path)! } : undefined;
}

function inLight(light: number, path: string): Pointed | undefined {
  if (!/^(color|intensity|range|spot\.(inner|outer)ConeAngle)$/.test(path)) return undefined;
  return { light, path: path.replace('spot.', '') as LightPath, size: path === 'color' ? 3 : 1 };
}

function inMaterial(gltf: GltfFile, material: number, path: string, from: string): Pointed | undefined {
  const definition = gltf.item('materials', material, from);
  const place = `materials[${material}]`;
  if (path === 'pbrMetallicRoughness.baseColorFactor') return { material, path: 'baseColor', size: 4 };
  if (path === 'alphaCutoff') return { material, path, size: 1 };
  if (path === 'emissiveFactor' || path === `${STRENGTH}.emissiveStrength`) {
    const strength = gltf.optional<{ emissiveStrength?: number }>(definition, STRENGTH, place)?.emissiveStrength;
    const emissive = gltf.numbers(definition.emissiveFactor, [0, 0, 0], place);
    const rest = { emissive, emissiveStrength: [gltf.number(strength, 1, place)] };
    return path === 'emissiveFactor'
      ? { material, path: 'emissive', size: 3, rest }
      : { material, path: 'emissiveStrength', size: 1, rest };
  }

  const [, texture, property] = TRANSFORM.exec(path) ?? [];
  if (texture) {
    const info = gltf.optional<GLTF.ITextureInfo>(definition, texture, place);
    const { offset, rotation, scale } =
      (info && gltf.extension<TextureTransform>(info, 'KHR_texture_transform', place)) ?? {};
    return {
      material,
      path: property === 'rotation' ? 'angle' : (property as 'offset' | 'scale'),
      size: property === 'rotation' ? 1 : 2,
      slots: slotEntries.flatMap(([slot, { gltf: paths }]) => (paths?.includes(texture) ? [slot] : [])),
      rest: {
        offset: gltf.numbers(offset, [0, 0], place),
        angle: [gltf.number(rotation, 0, place)],
        scale: gltf.numbers(scale, [1, 1], place),
      },
    };
  }
  for (const [owner, fields] of Object.entries(FACTORS)) {
    const [ours] = fields.find(([, name]) => `${owner}.${name}` === path) ?? [];
    if (ours) return { material, path: ours, size: ours.endsWith('Color') ? 3 : 1 };
  }
  return undefined;
}

/** Nothing for a property that is not shown. */
export function resolvePointer(gltf: GltfFile, pointer: string, from: string): Pointed | undefined {
  const [, list, index, rest] =
    /^\/(nodes|materials|extensions\/KHR_lights_punctual\/lights)\/(\d+)\/(.+)$/.exec(pointer) ?? [];
  if (!list) return undefined;
  const path = rest.replaceAll('/', '.');
  if (list === 'materials') return inMaterial(gltf, Number(index), path, from);
  return (list === 'nodes' ? inNode : inLight)(Number(index), path);
}
