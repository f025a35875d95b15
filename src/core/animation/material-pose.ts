import { clampUnit, linearToSrgb } from '../formats/colors.js';
import type { Clip, MaterialTrack } from '../geometry/rig.js';
import { uvTransformOf, type SlotName } from '../geometry/texture-slots.js';
import type { FileMaterial, Vec3 } from '../geometry/types.js';
import { sample } from './sample.js';

type Values = NonNullable<MaterialTrack['rest']>;

function withValues(material: FileMaterial, values: Values, byMap: Map<SlotName, Values>): FileMaterial {
  const { baseColor, alphaCutoff, emissive, emissiveStrength, ...factors } = values;
  const posed = { ...material, movedMaps: {} as NonNullable<FileMaterial['movedMaps']> };
  if (baseColor) posed.color = baseColor.slice(0, 3).map(linearToSrgb) as Vec3;
  if (baseColor && material.alphaMode !== 'opaque') posed.opacity = clampUnit(baseColor[3]);
  if (alphaCutoff) [posed.alphaCutoff] = alphaCutoff;
  for (const [slot, { offset, angle, scale }] of byMap)
    posed.movedMaps[slot] = uvTransformOf(offset!, angle![0], scale!);
  if (!material.physical) return posed;
  const numbers = Object.entries(factors).map(([name, value]) => [name, value.length > 1 ? value : value[0]] as const);
  posed.physical = { ...material.physical, ...Object.fromEntries(numbers) };
  if (emissive) posed.physical.emissive = emissive.map((value) => value * emissiveStrength![0]) as Vec3;
  return posed;
}

/** Each material that a clip changes, as it is at that time. */
export function materialsAt({ materialTracks = [] }: Clip, time: number): Map<FileMaterial, FileMaterial> {
  const keyed = new Map<FileMaterial, [Values, Map<SlotName, Values>]>();
  for (const track of materialTracks) {
    const { material, path, slots, rest } = track;
    const [values, byMap] = keyed.get(material) ?? [{}, new Map<SlotName, Values>()];
    const own = { [path]: sample(track, time) };
    for (const slot of slots ?? []) byMap.set(slot, { ...rest, ...byMap.get(slot), ...own });
    keyed.set(material, [slots ? values : { ...rest, ...values, ...own }, byMap]);
  }
  return new Map([...keyed].map(([material, values]) => [material, withValues(material, ...values)]));
}
