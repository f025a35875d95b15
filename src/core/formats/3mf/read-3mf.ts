import type { Zip } from '../archive/zip.js';
import type { RawModel } from '../raw-model.js';
import { Allowance } from './allowance.js';
import { Build } from './build.js';
import { ModelPart } from './model-part.js';
import { partName } from './package.js';
import { Painter } from './painter.js';
import { readSlicerSettings } from './slicer-settings.js';
import { fileOf, readXml } from './xml.js';

export { rootOf } from './package.js';

export async function read3mf(zip: Zip, rootName: string): Promise<RawModel> {
  await zip.checkNames();
  const allowance = new Allowance(zip.file);
  const parts = new Map<string, ModelPart>();
  // Only the parts that the root leads to are unpacked.
  const names = new Set([rootName]);
  for (const name of names) {
    const part = new ModelPart(fileOf(zip, name), allowance);
    parts.set(name, part);
    await readXml(zip, name, part);
    for (const path of part.paths) names.add(partName(zip, path) ?? name);
  }
  const root = parts.get(rootName)!;
  const painter = new Painter(zip);
  const { nodes, meshes } = new Build(zip, parts, root, await readSlicerSettings(zip, allowance), painter);
  await painter.readImages();
  return { nodes, meshes, units: root.units, up: 'z' };
}
