import type { Zip } from '../archive/zip.js';
import { counted } from '../model-file.js';
import type { RawModel } from '../raw-model.js';
import { Allowance } from './allowance.js';
import { Build } from './build.js';
import { ModelPart } from './model-part.js';
import { partName } from './package.js';
import { Painter } from './painter.js';
import { readSlicerSettings } from './slicer-settings.js';
import { fileOf, readXml } from './xml.js';

export { rootOf } from './package.js';

type Assets = (name: string) => Promise<Uint8Array>;

/** A model that lacks its holes is of more use than none, so a failure is a warning. */
async function cutHolesIn({ file }: Zip, { meshes, cuts }: Build, asset: Assets): Promise<void> {
  const lack = 'the holes that a slicer would cut';
  const [{ cutHoles }, wasm] = await Promise.all([import('./cut-holes.js'), asset('manifold')]);
  try {
    const failures = await cutHoles(meshes, cuts, wasm);
    if (failures)
      file.warn(
        `${counted(failures, 'part lacks', 'parts lack')} ${lack}, since a solid or a negative volume is not closed`,
      );
  } catch (error) {
    file.warn(
      `the model lacks ${lack}, since the WebAssembly that cuts them did not run (${(error as Error).message})`,
    );
  }
}

export async function read3mf(zip: Zip, rootName: string, asset: Assets): Promise<RawModel> {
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
  const build = new Build(zip, parts, root, await readSlicerSettings(zip, allowance), painter);
  if (build.cuts.length) await cutHolesIn(zip, build, asset);
  await painter.readImages();
  return { nodes: build.nodes, meshes: build.meshes, units: root.units, up: 'z' };
}
