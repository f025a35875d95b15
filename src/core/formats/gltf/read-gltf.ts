import type { GLTF } from '@gltf-transform/core';
import type { RawMesh } from '../finish-mesh.js';
import { MAX_INDICES, TOO_MANY_TRIANGLES } from '../limits.js';
import { quote, type ModelFile } from '../model-file.js';
import type { SideFiles } from '../side-files.js';
import { Accessors } from './accessors.js';
import { bake } from './bake.js';
import { Buffers } from './buffers.js';
import { openGlb, openGltf, type Container } from './container.js';
import { checkRequiredExtensions, warnOfLeftOut } from './features.js';
import { cached, GltfFile } from './gltf-file.js';
import { countInstances, readInstances } from './instances.js';
import { Materials } from './materials.js';
import { Primitives, type Piece } from './primitives.js';
import { placeMeshes } from './scene.js';

type LoadWasm = (() => Promise<Uint8Array>) | undefined;

interface MeshPlan {
  drawn: { definition: GLTF.IMeshPrimitive; place: string }[];
  indexCount: number;
  pieces?: Promise<Piece[]>;
}

export async function readGltf(
  file: ModelFile,
  format: 'gltf' | 'glb',
  sideFiles: SideFiles,
  dracoWasm: LoadWasm,
): Promise<RawMesh> {
  try {
    return await readScene(file, format === 'glb' ? openGlb(file) : openGltf(file), sideFiles, dracoWasm);
  } catch (error) {
    // Sizes and references are checked one by one. What is left is JSON of the wrong shape, such as a null for an object.
    if (!(error instanceof TypeError)) throw error;
    throw file.error(`its JSON text does not have the structure of glTF (${quote(error.message, 80)})`);
  }
}

async function readScene(
  file: ModelFile,
  { json, binary }: Container,
  sideFiles: SideFiles,
  dracoWasm: LoadWasm,
): Promise<RawMesh> {
  const gltf = new GltfFile(file, json);
  checkRequiredExtensions(gltf);
  const buffers = new Buffers(gltf, binary, sideFiles);
  const accessors = new Accessors(gltf, buffers);
  const primitives = new Primitives(gltf, buffers, accessors, new Materials(gltf, buffers, sideFiles), dracoWasm);

  const plans = new Map<number, MeshPlan>();
  const placements = placeMeshes(gltf);
  let indexCount = 0;
  for (const placement of placements) {
    const { mesh, place } = placement;
    const plan = cached(plans, mesh, () => planMesh(gltf, primitives, mesh, place));
    indexCount += plan.indexCount * countInstances(gltf, placement);
    if (indexCount > MAX_INDICES) throw gltf.error(TOO_MANY_TRIANGLES, place);
  }
  warnOfLeftOut(gltf);

  const placed = await Promise.all(
    placements.map(async (placement) => {
      const plan = plans.get(placement.mesh)!;
      plan.pieces ??= Promise.all(plan.drawn.map(({ definition, place }) => primitives.read(definition, place)));
      const [pieces, instances] = await Promise.all([plan.pieces, readInstances(gltf, accessors, placement)]);
      return { pieces, instances };
    }),
  );
  // Draco data can hold more than its accessors say.
  indexCount = 0;
  for (const { pieces, instances } of placed)
    for (const { indices } of pieces) indexCount += indices.length * instances.count;
  if (indexCount > MAX_INDICES) throw file.error(TOO_MANY_TRIANGLES);
  return bake(placed);
}

function planMesh(gltf: GltfFile, primitives: Primitives, mesh: number, from: string): MeshPlan {
  const plan: MeshPlan = { drawn: [], indexCount: 0 };
  gltf.list(gltf.item('meshes', mesh, from).primitives, `meshes[${mesh}].primitives`).forEach((definition, i) => {
    const place = `meshes[${mesh}].primitives[${i}]`;
    const count = primitives.countIndices(definition, place);
    if (count) plan.drawn.push({ definition, place });
    plan.indexCount += count;
  });
  return plan;
}
