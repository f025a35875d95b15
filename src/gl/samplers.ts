import { slotEntries, type SlotName } from '../core/geometry/texture-slots.js';
import { idOf, oncePer } from '../core/identity.js';
import type { Material } from '../core/scene/material.js';
import type { Frame } from './frame.js';

/** Texture units for the environment, the shadows and a colour map. */
const RESERVED = 3;

/** Glass reads what is behind it, transparent surfaces read three layers of depth, and opaque ones their occlusion. */
const unitsForPasses = ({ physical, blended }: Material): number => (physical?.transmission ? 4 : blended ? 3 : 1);

const unitsForMaps = (material: Material, { device }: Frame): number =>
  device.regl.limits.maxTextureUnits - RESERVED - unitsForPasses(material);

/** The images that a warning has named as left out. */
const named = new WeakSet<object>();

/**
 * For each slot of a material that is drawn, the slot whose sampler it reads: maps that are read alike share one. Those
 * that find no texture unit are left out, and the table lists the least important last.
 */
export const samplersOf = oncePer((material: Material, frame: Frame): Map<SlotName, SlotName> => {
  const { maps = {} } = material;
  const units = frame.device.regl.limits.maxTextureUnits;
  const free = unitsForMaps(material, frame);
  const owners = new Map<string, SlotName>();
  const samplers = new Map<SlotName, SlotName>();
  const dropped: SlotName[] = [];
  for (const [slot, { colorSpace }] of slotEntries) {
    const map = maps[slot];
    if (!map) continue;
    const key = JSON.stringify([colorSpace, { ...map, image: idOf(map.image) }]);
    if (!owners.has(key) && owners.size < free) owners.set(key, slot);
    if (owners.has(key)) samplers.set(slot, owners.get(key)!);
    else dropped.push(slot);
  }
  if (dropped.some((slot) => !named.has(maps[slot]!.image))) {
    for (const slot of dropped) named.add(maps[slot]!.image);
    const list = dropped.join(', ').replace(/[A-Z]/g, ' $&').toLowerCase();
    frame.view.warn(
      `A material needs more than this device's ${units} texture units, so these maps are left out: ${list}.`,
    );
  }
  return samplers;
});

/** Whether a material's maps leave a texture unit that nothing has reserved. */
export const hasSpareUnit = (material: Material, frame: Frame): boolean =>
  new Set(samplersOf(material, frame).values()).size < unitsForMaps(material, frame);
