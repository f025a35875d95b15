import { boundsOf } from '../geometry/bounds.js';
import { boundsByNode, unionOf } from '../geometry/model-bounds.js';
import { materialsOf } from '../geometry/model.js';
import { boundsFrom, LARGEST_COORDINATE, measuredFrom, originFor } from '../geometry/origin.js';
import { localMatrix } from '../geometry/placements.js';
import { isIdentity } from '../geometry/transform.js';
import { isZero, normalize } from '../geometry/unit-vectors.js';
import { narrowed } from '../geometry/topology.js';
import type { Bounds, Model, ModelMesh, ModelNode, Part, Vec3, VertexStreams } from '../geometry/types.js';
import { dropUnusable, describeDropped } from '../geometry/unusable.js';
import { hasGaps } from '../geometry/variants.js';
import { MAX_INDICES, TOO_MANY_TRIANGLES } from './limits.js';
import type { ModelFile } from './model-file.js';
import type { RawMesh, RawModel } from './raw-model.js';

const NOT_NUMBERS = 'nothing can be shown, because the coordinates are not numbers (NaN) or are infinite';

/** The steps that all formats share: unusable vertices, the origin, normals and the width of indices. */
export async function finishModel(file: ModelFile, raw: RawModel, creaseAngle: number | undefined): Promise<Model> {
  const { nodes } = raw;
  const indexCount = raw.meshes.reduce((sum, { indices }) => sum + indices.length, 0);
  if (indexCount > MAX_INDICES) throw file.error(TOO_MANY_TRIANGLES);
  if (!indexCount) throw file.error('the model is empty: it has no faces, lines or points');

  const finishing: Promise<ModelMesh>[] = [];
  let dropped = 0;
  const renumbered = raw.meshes.map((mesh, index) => {
    dropped += dropFromMesh(mesh, index, nodes);
    return mesh.indices.length ? finishing.push(finishMesh(mesh, creaseAngle)) - 1 : undefined;
  });
  const meshes = await Promise.all(finishing);
  if (!meshes.length) throw file.error(NOT_NUMBERS);
  if (dropped) file.warn(describeDropped(dropped));
  for (const node of nodes) {
    if (node.mesh !== undefined) node.mesh = node.ranges?.length === 0 ? undefined : renumbered[node.mesh];
  }
  return {
    nodes,
    meshes,
    materials: materialsOf(meshes),
    ...placeOrigin(file, nodes, meshes),
    warnings: file.warnings,
    ...(raw.units && { units: raw.units }),
    ...(raw.scan && { scan: raw.scan }),
    ...(raw.up && { up: raw.up }),
    ...(raw.grid && { grid: raw.grid }),
    ...(raw.steps && { steps: raw.steps }),
    ...(raw.rig && { rig: raw.rig }),
    ...(raw.splats && { splats: raw.splats }),
    ...(raw.variants?.length && { variants: raw.variants }),
  };
}

function dropFromMesh(mesh: RawMesh, index: number, nodes: ModelNode[]): number {
  const kept = dropUnusable(mesh);
  if (!kept) return 0;
  const { indices, parts, dropped, keptBefore } = kept;
  Object.assign(mesh, { indices, parts: parts.filter((part) => part.count), distinct: false, polygons: undefined });
  delete mesh.borders;
  let filled = 0;
  const renumbered = parts.map((part) => (part.count ? filled++ : -1));
  for (const node of nodes) {
    if (node.mesh !== index || !node.ranges) continue;
    node.ranges = node.ranges
      .map(({ part, start, count }) => ({
        part: renumbered[part],
        start: keptBefore[start],
        count: keptBefore[start + count] - keptBefore[start],
      }))
      .filter((range) => range.count);
  }
  return dropped;
}

async function finishMesh(raw: RawMesh, creaseAngle: number | undefined): Promise<ModelMesh> {
  const { indices, parts, distinct, otherColumns, polygons, borders } = raw;
  const box = boundsOf(raw);
  let origin: Vec3 = raw.origin ? [0, 0, 0] : originFor(box);
  // A 32-bit origin comes off 32-bit positions exactly, so that distinct vertices stay distinct.
  if (raw.positions instanceof Float32Array) origin = origin.map(Math.fround) as Vec3;
  const streams: VertexStreams = { positions: measuredFrom(origin, raw.positions) };
  for (const [name, values] of Object.entries(raw.streams)) {
    if (values && name === 'normals') normalize(values as Float32Array);
    else if (values instanceof Float32Array && !hasGaps(name)) zeroNonFinite(values);
    if (values && (name !== 'normals' || values.some((value) => value !== 0))) streams[name] = values;
  }

  const mesh = {
    streams,
    indices,
    parts,
    origin: raw.origin ?? origin,
    bounds: boundsFrom(origin, box),
    ...(otherColumns && { otherColumns }),
    ...(polygons && { polygons }),
    ...(borders && { borders }),
  };
  const kept = creaseAngle === undefined ? streams.normals : undefined;
  if (parts.every((part) => part.primitive !== 'triangles' || (kept && hasNormals(kept, indices, part)))) {
    return { ...mesh, indices: narrowed(indices, streams.positions.length / 3) };
  }
  // A sound glTF file has no use for this code.
  const { fillNormals, normalsOfLinesAndPoints } = await import('../geometry/crease.js');
  const known = creaseAngle === undefined ? kept : normalsOfLinesAndPoints(mesh);
  return fillNormals(mesh, { degrees: creaseAngle, known, distinct });
}

function hasNormals(normals: Float32Array, indices: Uint32Array, { start, count }: Part): boolean {
  for (let i = start; i < start + count; i++) if (isZero(normals, indices[i] * 3)) return false;
  return true;
}

function zeroNonFinite(values: Float32Array): void {
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) values[i] = 0;
}

function placeOrigin(file: ModelFile, nodes: ModelNode[], meshes: ModelMesh[]): Pick<Model, 'origin' | 'bounds'> {
  const [{ origin, bounds }] = meshes;
  if (meshes.length === 1 && nodes.every(standsStill)) return { origin, bounds: bounds! };
  const boxes = [...boundsByNode({ nodes, meshes }).values()];
  const isUsable = ({ min, max }: Bounds): boolean =>
    [...min, ...max].every((value) => Math.abs(value) < LARGEST_COORDINATE);
  if (!boxes.length || !boxes.every(isUsable)) throw file.error(NOT_NUMBERS);
  const whole = unionOf(boxes);
  const far = originFor(whole);
  return { origin: far, bounds: boundsFrom(far, whole) };
}

const standsStill = (node: ModelNode): boolean => !node.instances && isIdentity(localMatrix(node));
