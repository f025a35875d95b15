import type { Mat4 } from '../math.js';
import { boundsOf } from './bounds.js';
import { leavesInPlace, placementsOf, rangesOf, type Placement } from './placements.js';
import { renormalize } from './unit-vectors.js';
import { indexArray } from './topology.js';
import { determinantOf, normalMatrixOf, reverseWinding, transformPoints, turnTangents } from './transform.js';
import type { FileMaterial, IndexRange, Model, ModelMesh, Part, Primitive, Stream, VertexStreams } from './types.js';
import { hasGaps } from './variants.js';

/** A model whose copies add more vertices than this is never flattened just to be measured or creased. */
const FEW_COPIED_VERTICES = 1_000_000;

const vertexCountOf = ({ streams }: ModelMesh): number => streams.positions.length / 3;

/** How many copies of each mesh the nodes place. Nodes that divide a mesh in ranges make one between them. */
function countCopies(placements: Placement[]): number[] {
  const copies: number[] = [];
  for (const { mesh, ranges } of placements) copies[mesh] = ranges ? 1 : (copies[mesh] ?? 0) + 1;
  return copies;
}

export function isHeavilyInstanced(model: Model): boolean {
  const copied = (sum: number, copies: number, mesh: number): number =>
    sum + (copies - 1) * vertexCountOf(model.meshes[mesh]);
  return countCopies(placementsOf(model)).reduce(copied, 0) > FEW_COPIED_VERTICES;
}

/** Those that a rig moves, and that must therefore stay apart. */
export const movingMeshes = ({ rig, nodes }: Model): Set<number | undefined> =>
  new Set(rig?.moving.map((node) => nodes[node].mesh));

/** The whole model as one mesh, with one part for each material and kind of primitive. */
export function flatten(model: Model): ModelMesh {
  return mergeMeshes(model, () => true).meshes[0];
}

/** A volume's thickness is in the units of its own mesh, which merging would lose. */
const mayMerge = ({ alphaMode, physical }: FileMaterial): boolean => alphaMode !== 'blend' && !physical?.thickness;

/** The same model in few draws: opaque meshes that are placed once share a pool. The rest need instancing or sorting. */
export function batched(model: Model): Model {
  const copies = countCopies(placementsOf(model));
  const isOpaque = ({ material, variants }: Part): boolean => [material, ...(variants?.values() ?? [])].every(mayMerge);
  const moving = movingMeshes(model);
  return mergeMeshes(
    model,
    (mesh) => copies[mesh] === 1 && !moving.has(mesh) && model.meshes[mesh].parts.every(isOpaque),
  );
}

/** The same model, with every copy of the chosen meshes in one mesh. That comes first, and nodes get ranges of it. */
export function mergeMeshes(model: Model, isChosen: (mesh: number) => boolean): Model {
  const chosen = model.meshes.map((_, mesh) => isChosen(mesh));
  const placements = placementsOf(model).filter(({ mesh }) => chosen[mesh]);
  if (!placements.length) return model;
  const [{ mesh: first }] = placements;
  const isOneCopy = placements.every(({ mesh, ranges }) => mesh === first && (ranges ?? placements.length === 1));
  if (isOneCopy && leavesInPlace(model, placements[0]) && model.meshes.length === 1) return model;

  const { mesh, rangesByNode } = merge(model, placements);
  const meshes = [mesh];
  const renumbered = model.meshes.map((other, index) => (chosen[index] ? 0 : meshes.push(other) - 1));
  const nodes = model.nodes.map((node, index) => {
    if (node.mesh === undefined) return node;
    const ranges = rangesByNode.get(index);
    return { ...node, mesh: renumbered[node.mesh], ...(ranges && { ranges, instances: undefined }) };
  });
  return { ...model, nodes, meshes };
}

function merge(model: Model, placements: Placement[]): { mesh: ModelMesh; rangesByNode: Map<number, IndexRange[]> } {
  const { meshes, origin } = model;
  const copies = countCopies(placements);
  const vertexCount = copies.reduce((sum, count, mesh) => sum + count * vertexCountOf(meshes[mesh]), 0);
  const sources = meshes.filter((_, mesh) => copies[mesh]);
  const streams = allocateStreams(sources, vertexCount);
  const { parts, partFor, indexCount } = planParts(model, placements);
  const indices = indexArray(indexCount, vertexCount);

  const rangesByNode = new Map<number, IndexRange[]>();
  const firstVertices: number[] = [];
  let nextVertex = 0;
  for (const placement of placements) {
    const { node, mesh, matrix } = placement;
    const source = meshes[mesh];
    if (!placement.ranges || !(mesh in firstVertices)) {
      copyVertices(source, matrix, streams, (firstVertices[mesh] = nextVertex));
      nextVertex += vertexCountOf(source);
    }
    const firstVertex = firstVertices[mesh];
    const mirrors = determinantOf(matrix) < 0;
    const ranges = rangesByNode.get(node) ?? [];
    rangesByNode.set(node, ranges);
    for (const { part: sourcePart, start, count } of rangesOf(model, placement)) {
      const part = partFor(source.parts[sourcePart]);
      const at = parts[part].start + parts[part].count;
      parts[part].count += count;
      for (let i = 0; i < count; i++) indices[at + i] = firstVertex + source.indices[start + i];
      if (mirrors && parts[part].primitive === 'triangles') reverseWinding(indices.subarray(at, at + count));
      const last = ranges.at(-1);
      if (last?.part === part && last.start + last.count === at) last.count += count;
      else ranges.push({ part, start: at, count });
    }
  }
  const bounds = boundsOf({ positions: streams.positions, indices });
  return { mesh: { streams, indices, parts, origin, bounds }, rangesByNode };
}

/** Empty parts with room between them, in the order in which their materials first appear. */
function planParts(
  model: Model,
  placements: Placement[],
): { parts: Part[]; partFor: (source: Part) => number; indexCount: number } {
  const plans = new Map<object, Map<Primitive, { source: Part; part: number; count: number }>>();
  const keyOf = ({ material, variants }: Part): object => variants ?? material;
  for (const placement of placements) {
    for (const { part, count } of rangesOf(model, placement)) {
      const source = model.meshes[placement.mesh].parts[part];
      if (!plans.has(keyOf(source))) plans.set(keyOf(source), new Map());
      const ofMaterial = plans.get(keyOf(source))!;
      ofMaterial.set(source.primitive, {
        source,
        part: 0,
        count: count + (ofMaterial.get(source.primitive)?.count ?? 0),
      });
    }
  }
  const parts: Part[] = [];
  let indexCount = 0;
  for (const ofMaterial of plans.values()) {
    for (const plan of ofMaterial.values()) {
      plan.part = parts.push({ ...plan.source, start: indexCount, count: 0 }) - 1;
      indexCount += plan.count;
    }
  }
  return { parts, partFor: (source) => plans.get(keyOf(source))!.get(source.primitive)!.part, indexCount };
}

/** Every stream that any of the meshes has, at its widest. Missing colours are white, named values NaN, and others zero. */
function allocateStreams(meshes: ModelMesh[], vertexCount: number): VertexStreams {
  const widest = new Map<string, { width: number; values: Stream }>();
  for (const mesh of meshes) {
    for (const [name, values] of Object.entries(mesh.streams)) {
      const width = values ? values.length / vertexCountOf(mesh) : 0;
      if (values && width > (widest.get(name)?.width ?? 0)) widest.set(name, { width, values });
    }
  }
  const streams = {} as VertexStreams;
  for (const [name, { width, values }] of widest) {
    streams[name] = new (values.constructor as new (length: number) => Stream)(vertexCount * width);
    if (hasGaps(name)) streams[name].fill(NaN);
  }
  streams.colors?.fill(streams.colors instanceof Uint8Array ? 255 : 1);
  return streams;
}

function copyVertices(source: ModelMesh, matrix: Mat4, streams: VertexStreams, first: number): void {
  const count = vertexCountOf(source);
  for (const [name, values] of Object.entries(source.streams)) {
    if (!values) continue;
    const width = streams[name]!.length / (streams.positions.length / 3);
    const to = streams[name]!.subarray(first * width, (first + count) * width);
    const ownWidth = values.length / count;
    if (name === 'positions') transformPoints(matrix, values, to as Float32Array);
    else if (name === 'normals') turnNormals(matrix, values as Float32Array, to as Float32Array);
    else if (name === 'tangents') turnTangents(matrix, values as Float32Array, to as Float32Array);
    else if (ownWidth === width) to.set(values);
    else for (let i = 0; i < values.length; i++) to[Math.floor(i / ownWidth) * width + (i % ownWidth)] = values[i];
  }
}

function turnNormals(matrix: Mat4, from: Float32Array, to: Float32Array): void {
  transformPoints(normalMatrixOf(matrix), from, to);
  renormalize(to, from);
}
