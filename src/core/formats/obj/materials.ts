import type { Material } from '../../geometry/types.js';
import { ModelFile, quote, quotePath } from '../model-file.js';
import { whyWrongEncoding } from '../recognize.js';
import { folderOf, percentDecoded, type Lookup, type SideFiles } from '../side-files.js';
import { parseMtl, unquoted, type MtlEntry } from './parse-mtl.js';

export interface UsedMaterial {
  name: string;
  /** Empty until the libraries are read. */
  material: Material;
}

/** What programs write after `usemtl` to mean no material. */
const NO_MATERIAL = /^(|\(null\)|none|default|off)$/i;

/** Fills in the materials that faces use. `coverAll` says that no face is without one. */
export async function loadMaterials(
  model: ModelFile,
  sideFiles: SideFiles,
  statements: string[],
  used: Map<string, UsedMaterial>,
  coverAll: boolean,
): Promise<void> {
  // Names may hold spaces, so a list is split only after each ".mtl".
  const names = new Set(statements.flatMap((statement) => statement.replace(/\s#.*/, '').split(/(?<=\.mtl"?)\s+/i)));
  names.delete('');
  const libraries = await Promise.all(
    [...names].map((name) => readLibrary(model, sideFiles, unquoted(name), names.size === 1)),
  );
  const entries = new Map<string, MtlEntry>();
  const anyCase = new Map<string, MtlEntry>();
  // The format searches libraries in order, so the first definition wins.
  for (const [key, entry] of libraries.flatMap((library) => [...(library ?? [])]).reverse()) {
    entries.set(key, entry);
    anyCase.set(key.toLowerCase(), entry);
  }

  await Promise.all(
    [...used].map(async ([key, { name, material }]) => {
      const entry = entries.get(key) ?? anyCase.get(key.toLowerCase());
      if (entry) await applyEntry(entry, material, sideFiles);
      else if (libraries.length && libraries.every(Boolean) && !NO_MATERIAL.test(name)) {
        model.warn(`the material ${quote(name)} is not in any of its material libraries`);
      }
    }),
  );
  // Nobody exports a model that cannot be seen at all: that writer has "d" the wrong way round.
  const materials = [...used.values()].map(({ material }) => material);
  if (coverAll && materials.every(({ opacity }) => opacity === 0))
    for (const material of materials) delete material.opacity;
}

async function readLibrary(
  model: ModelFile,
  sideFiles: SideFiles,
  name: string,
  isOnly: boolean,
): Promise<Map<string, MtlEntry> | undefined> {
  let lookup: Lookup = await sideFiles.find(name);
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
  if ('fault' in lookup || fault) {
    model.warn(`the material library ${quotePath(name)} is left out: ${fault}`);
    return undefined;
  }
  return parseMtl(new ModelFile(lookup.path, lookup.bytes, model.warnings), folderOf(lookup.path));
}

async function applyEntry(entry: MtlEntry, material: Material, sideFiles: SideFiles): Promise<void> {
  const { color, dissolve, transparency, map } = entry;
  // Black times a texture is black, which no writer means.
  if (color && !(map && color.every((value) => value === 0))) material.color = color;
  // Writers disagree on which way "Tr" runs, and those that write 1 mean opaque.
  const opacity = dissolve ?? (transparency === undefined || transparency === 1 ? 1 : 1 - transparency);
  if (opacity < 1) material.opacity = opacity;
  if (!map) return;
  const { path, folder, ...options } = map;
  const image = await sideFiles.image(path, folder);
  if (image) material.texture = { image, ...options };
}
