import { materialsOf } from '../../geometry/model.js';
import { texCoordStream } from '../../geometry/texture-slots.js';
import type { FileMaterial } from '../../geometry/types.js';
import { MAX_COPIES, MAX_INDICES, MAX_VERTICES, TOO_MANY_TRIANGLES } from '../limits.js';
import { cached, quotePath, type ModelFile } from '../model-file.js';
import type { RawMesh, RawModel, WantedMap } from '../raw-model.js';
import { Accessors } from './accessors.js';
import { Buffers, type GltfSources } from './buffers.js';
import { openGlb, openGltf } from './container.js';
import { checkRequiredExtensions, warnOfLeftOut } from './features.js';
import { GltfFile } from './gltf-file.js';
import { Materials } from './materials.js';
import { joinPieces } from './mesh.js';
import type { JoinedMesh } from './morph-targets.js';
import { Primitives, type PiecePlan } from './primitives.js';
import { readScene, type SceneNode } from './scene.js';
import { Variants } from './variants.js';

/** A mesh of the model, before any of its data is read. */
interface MeshPlan {
  index: number;
  pieces: PiecePlan[];
  /** How many times it is placed. */
  copies: number;
  place: string;
}

export async function readGltf(file: ModelFile, format: 'gltf' | 'glb', sources: GltfSources): Promise<RawModel> {
  const { json, binary } = format === 'glb' ? openGlb(file) : openGltf(file);
  const gltf = new GltfFile(file, json);
  checkRequiredExtensions(gltf);
  const buffers = new Buffers(gltf, binary, sources);
  const accessors = new Accessors(gltf, buffers);
  const materials = new Materials(gltf, buffers);
  const variants = new Variants(gltf);
  const primitives = new Primitives(gltf, buffers, accessors, materials, variants, () => sources.asset('draco'));

  const scene = readScene(gltf);
  const isInstanced = scene.some(({ definition }) => definition.extensions?.EXT_mesh_gpu_instancing);
  const instancing = isInstanced ? await import('./instances.js') : undefined;
  const plans = new Map<number | SceneNode, MeshPlan>();
  const instanceReads: (() => Promise<unknown>)[] = [];
  let pieceCount = 0;
  for (const entry of scene) {
    const { node, definition, place } = entry;
    const { mesh } = definition;
    if (mesh === undefined) continue;
    const instances = instancing?.planInstances(gltf, accessors, entry);
    if (instances?.count === 0) continue;
    const skinned = definition.skin === undefined || instances ? undefined : entry;
    const plan = cached(plans, skinned ?? mesh, () => {
      return { index: plans.size, pieces: primitives.plan(mesh, !!skinned, place), copies: 0, place };
    });
    node.mesh = plan.index;
    plan.copies += instances?.count ?? 1;
    pieceCount += (instances?.count ?? 1) * (plan.pieces.length || 1);
    if (pieceCount > MAX_COPIES) throw gltf.error('it places more than the limit of a million copies of meshes', place);
    if (instances) instanceReads.push(async () => (node.instances = await instances.read()));
  }
  // From the JSON alone, so that a model past a limit is refused before any of it is fetched.
  const stated = sizeLimit(gltf);
  for (const { pieces, copies, place } of plans.values()) {
    for (const { indexCount, vertexCount } of pieces) stated(indexCount * copies, vertexCount * copies, place);
  }
  warnOfLeftOut(gltf);
  if (scene.some(({ definition }) => definition.extensions?.KHR_lights_punctual)) {
    (await import('./lights.js')).readLights(gltf, scene);
  }

  // Draco data can hold more than its accessors say.
  const found = sizeLimit(gltf);
  const readMesh = async ({ pieces: planned, copies, place }: MeshPlan): Promise<JoinedMesh> => {
    const pieces = await Promise.all(planned.map((piece) => primitives.read(piece)));
    for (const { indices, vertices } of pieces) found(indices.length * copies, vertices.length * copies, place);
    return { mesh: joinPieces(pieces), plans: planned, pieces };
  };
  const hasRig =
    json.animations ??
    [...plans].find(
      ([key, { pieces }]) => typeof key === 'object' || pieces.some(({ definition }) => definition.targets),
    );
  const [joined, rigging] = await Promise.all([
    Promise.all([...plans.values()].map(readMesh)),
    hasRig ? import('./read-rig.js') : undefined,
    Promise.all(instanceReads.map((read) => read())),
  ]);
  const nodes = scene.map(({ node }) => node);
  const rig = rigging && (await new rigging.RigReader(gltf, buffers, nodes).read(scene, joined, materials));
  const meshes = joined.map(({ mesh }) => mesh);
  const maps = dropMapsWithoutCoordinates(file, meshes, materials.wanted);
  return { nodes, meshes, rig, units: 'm', variants: variants.names, wanted: { maps } };
}

/** Adds up what it is given, and throws once that is past a limit. */
function sizeLimit(gltf: GltfFile): (indices: number, vertices: number, place: string) => void {
  let indexCount = 0;
  let vertexCount = 0;
  return (indices, vertices, place) => {
    if ((indexCount += indices) > MAX_INDICES) throw gltf.error(TOO_MANY_TRIANGLES, place);
    if ((vertexCount += vertices) > MAX_VERTICES) {
      throw gltf.error('with its copies, the model has more than the limit of 50 million vertices', place);
    }
  };
}

/** Drops each map whose coordinates no mesh of its material has. Returns those of the `wanted` maps that are kept. */
function dropMapsWithoutCoordinates(file: ModelFile, meshes: RawMesh[], wanted: WantedMap[]): WantedMap[] {
  const users = new Map<FileMaterial, RawMesh[]>();
  for (const mesh of meshes) for (const material of materialsOf([mesh])) cached(users, material, () => []).push(mesh);
  const isKept = (material: FileMaterial, uvSet: number | undefined, name: string): boolean => {
    if (users.get(material)!.some(({ streams }) => streams[texCoordStream(uvSet)])) return true;
    file.warn(`the texture ${quotePath(name)} is left out: the model has no texture coordinates for it`);
    return false;
  };
  for (const material of users.keys()) {
    const kept = Object.entries(material.maps ?? {}).filter(([, { uvSet, image }]) =>
      isKept(material, uvSet, image.name),
    );
    if (kept.length) material.maps = Object.fromEntries(kept);
    else delete material.maps;
  }
  return wanted.filter(({ material, map, path }) => users.has(material) && isKept(material, map.uvSet, path));
}
