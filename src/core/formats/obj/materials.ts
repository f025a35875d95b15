import { decodeSrgb } from '../../color.js';
import { isBaseSlot, type SlotName } from '../../geometry/texture-slots.js';
import type { FileMaterial, PhysicalMaterial, Vec3 } from '../../geometry/types.js';
import { MAX_SIDE_FILES } from '../limits.js';
import { cached, ModelFile, quote, quotePath } from '../model-file.js';
import type { WantedMap, WantedMaterials } from '../raw-model.js';
import { asUtf8, whyWrongEncoding } from '../text-encoding.js';
import { percentDecoded } from '../percent-decoded.js';
import { folderOf, type Found, type SideFiles } from '../side-files.js';
import { unquoted } from './material-key.js';
import { parseMtl, type MtlEntry } from './parse-mtl.js';

/** What programs write after `usemtl` to mean no material. */
const NO_MATERIAL = /^(|\(null\)|none|default|off)$/i;

/** Fills in the materials that faces use, and returns the maps that those name. */
export async function readLibraries(
  model: ModelFile,
  sideFiles: SideFiles,
  { statements, used, unnamed }: WantedMaterials,
  hasVertexColors: boolean,
): Promise<WantedMap[]> {
  // Names may hold spaces, so a list is split only after each ".mtl".
  const names = new Set(statements.flatMap((statement) => statement.replace(/\s#.*/, '').split(/(?<=\.mtl"?)\s+/i)));
  names.delete('');
  if (names.size > MAX_SIDE_FILES)
    throw model.error(`it names more than the limit of ${MAX_SIDE_FILES} material libraries`);
  const libraries = await Promise.all(
    [...names].map((name) => findLibrary(model, sideFiles, unquoted(name), names.size === 1)),
  );
  const entries = new Map<string, MtlEntry>();
  const anyCase = new Map<string, MtlEntry>();
  // Many names may lead to one file. The format searches libraries in order, so the first definition wins.
  for (const library of new Set(libraries)) {
    if (!library) continue;
    const file = new ModelFile(library.path, asUtf8(library.bytes), model.warnings);
    for (const [key, entry] of parseMtl(file, folderOf(library.path))) {
      cached(entries, key, () => entry);
      cached(anyCase, key.toLowerCase(), () => entry);
    }
  }

  const maps = [...used].flatMap(([key, material]) => {
    const entry = entries.get(key) ?? anyCase.get(key.toLowerCase());
    if (entry) return applyEntry(entry, material);
    if (libraries.length && libraries.every(Boolean) && !NO_MATERIAL.test(material.name!)) {
      model.warn(`the material ${quote(material.name!)} is not in any of its material libraries`);
    }
    return [];
  });
  // Scanners name a library of one material and never say "usemtl". Its plain colour must not dim the scanned ones.
  const [only] = entries.values();
  const takesOnly = unnamed && !used.size && entries.size === 1 && (!hasVertexColors || only.maps.color);
  if (takesOnly) maps.push(...applyEntry(only, unnamed));

  // Nobody exports a model that cannot be seen at all: that writer has "d" the wrong way round.
  const materials = [...used.values(), ...(unnamed ? [unnamed] : [])];
  if (materials.every(({ opacity }) => opacity === 0)) for (const material of materials) delete material.opacity;
  return maps;
}

async function findLibrary(
  model: ModelFile,
  sideFiles: SideFiles,
  name: string,
  isOnly: boolean,
): Promise<Found | undefined> {
  let lookup = await sideFiles.find(name);
  // A model and its library are often renamed together, which leaves the old name inside.
  const stem = /([^/\\?#]+)\.obj([?#]|$)/i.exec(model.name)?.[1];
  if ('fault' in lookup && isOnly && stem) {
    const namesake = await sideFiles.find(`${percentDecoded(stem)}.mtl`);
    if ('bytes' in namesake) {
      model.warn(
        `${quotePath(namesake.path)} is used in place of the material library ${quotePath(name)}: ${lookup.fault}`,
      );
      lookup = namesake;
    }
  }
  const fault = 'fault' in lookup ? lookup.fault : whyWrongEncoding(lookup.bytes);
  if (fault) model.warn(`the material library ${quotePath(name)} is left out: ${fault}`);
  return fault ? undefined : (lookup as Found);
}

/** A factor of 0 beside a map is a writer's default, which would cancel the map. */
function physicalOf({ metalness, roughness, emission = [0, 0, 0], maps }: MtlEntry): PhysicalMaterial | undefined {
  if ((metalness ?? roughness ?? maps.metalness ?? maps.roughness) === undefined) return undefined;
  const strength = Math.max(...emission, 1);
  const glows = emission.some(Boolean);
  const emissive = emission.map((value) => (glows ? decodeSrgb(value / strength) * strength : 1)) as Vec3;
  return {
    metalness: maps.metalness ? metalness || 1 : (metalness ?? 0),
    roughness: maps.roughness ? roughness || 1 : (roughness ?? 0.5),
    ...((glows || maps.emissive) && { emissive }),
    ...(maps.emissive && { glowsByMap: true }),
    ...(maps.normal?.strength !== undefined && { normalScale: maps.normal.strength }),
  };
}

function applyEntry(definition: MtlEntry, material: FileMaterial): WantedMap[] {
  const { color, dissolve, transparency, maps } = definition;
  const physical = physicalOf(definition);
  if (physical) material.physical = physical;
  // Black times a texture is black, which no writer means.
  if (color && !(maps.color && color.every((value) => value === 0))) material.color = color;
  // Writers disagree on which way "Tr" runs, and those that write 1 mean opaque.
  const opacity = dissolve ?? (transparency === undefined || transparency === 1 ? 1 : 1 - transparency);
  if (opacity < 1) material.opacity = opacity;
  return Object.entries(maps).flatMap(([slot, entry]) => {
    // The colour's image named again stands for its own alpha, which already counts.
    if (!entry || (slot === 'opacity' && entry.path === maps.color?.path)) return [];
    if (!physical && !isBaseSlot(slot)) return [];
    const { path, folder, wrap, transform } = entry;
    const map = { ...(wrap && { wrap }), ...(transform && { transform }) };
    return [{ material, slot: slot as SlotName, map, path, folder }];
  });
}
