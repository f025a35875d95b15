import { oncePer } from '../identity.js';
import { RADIANS } from '../math.js';
import { faceNormal } from './face-normal.js';
import type { EdgeSet, Model, ModelMesh } from './types.js';
import { weldByPosition } from './weld.js';

/** In place of an angle: every edge, those within a flat face too. */
export const ALL_EDGES = -1;
/** Faces that should meet at just the angle asked for differ from it by their rounding. In degrees. */
const SLACK = 0.05;
/** A slider would otherwise leave a set behind for each of its steps. */
const MOST_KEPT = 4;

export type { EdgeSet };

/** The next corner round its triangle, for each corner. Zero for the corners of lines and points. */
export const stepsOf = oncePer(({ indices, parts }: ModelMesh): Int8Array => {
  const steps = new Int8Array(indices.length);
  for (const { primitive, start, count } of parts) {
    if (primitive === 'triangles') for (let i = 0; i < count; i++) steps[start + i] = i % 3 === 2 ? -2 : 1;
  }
  return steps;
});

/** For each corner, the node that has it, where nodes divide the mesh. */
export function ownersOf({ nodes, meshes }: Pick<Model, 'nodes' | 'meshes'>, mesh: number): Uint32Array | undefined {
  let owners: Uint32Array | undefined;
  nodes.forEach((node, index) => {
    if (node.mesh !== mesh) return;
    for (const { start, count } of node.ranges ?? [])
      (owners ??= new Uint32Array(meshes[mesh].indices.length)).fill(index, start, start + count);
  });
  return owners;
}

/** Calls `visit` for each edge with the first of its corners. `next` leads on to the others, and ends with -1. */
function forEachSharedEdge(
  data: ModelMesh,
  places: Uint32Array,
  visit: (first: number, next: Int32Array) => void,
): void {
  const { indices } = data;
  const steps = stepsOf(data);
  const from = (corner: number): number => places[indices[corner]];
  const to = (corner: number): number => places[indices[corner + steps[corner]]];
  // Each corner is linked first under the lower end of its edge, and then under the higher.
  const atLow = new Int32Array(places.length).fill(-1);
  const atHigh = new Int32Array(places.length).fill(-1);
  const [nextAtLow, next] = [new Int32Array(indices.length), new Int32Array(indices.length)];
  for (let corner = 0; corner < indices.length; corner++) {
    const third = from(corner + steps[corner] + steps[corner + steps[corner]]);
    if (from(corner) === to(corner) || third === from(corner) || third === to(corner)) continue;
    const low = Math.min(from(corner), to(corner));
    nextAtLow[corner] = atLow[low];
    atLow[low] = corner;
  }
  for (let low = 0; low < places.length; low++) {
    for (let corner = atLow[low]; corner >= 0; corner = nextAtLow[corner]) {
      const high = Math.max(from(corner), to(corner));
      next[corner] = atHigh[high];
      atHigh[high] = corner;
    }
    for (let corner = atLow[low]; corner >= 0; corner = nextAtLow[corner]) {
      const high = Math.max(from(corner), to(corner));
      if (atHigh[high] >= 0) visit(atHigh[high], next);
      atHigh[high] = -1;
    }
  }
}

/** Joins faces by the places of their vertices, so seams are no edges. An edge between two `owners` counts for each. */
export const findEdges = (data: ModelMesh, degrees: number, owners?: Uint32Array): EdgeSet =>
  classifyEdges(data, degrees, weldByPosition(data.streams.positions), { owners });

/** The edges between the faces of a CAD model, however smoothly they meet. `faces` has a number for each triangle. */
export const findFaceBorders = (data: ModelMesh, places: Uint32Array, faces: Uint32Array): EdgeSet =>
  classifyEdges(data, 180, places, { faces });

function classifyEdges(
  data: ModelMesh,
  degrees: number,
  places: Uint32Array,
  { owners, faces }: { owners?: Uint32Array; faces?: Uint32Array },
): EdgeSet {
  const {
    indices,
    streams: { positions },
  } = data;
  const steps = stepsOf(data);
  const normalAt = (corner: number): ReturnType<typeof faceNormal> => {
    const second = corner + steps[corner];
    return faceNormal(positions, indices[corner] * 3, indices[second] * 3, indices[second + steps[second]] * 3);
  };
  /** Of the bend from one face to the other, whichever way each is wound. NaN where one has no area. */
  function cosineBetween(one: number, other: number): number {
    const { x, y, z } = normalAt(one);
    const { x: u, y: v, z: w } = normalAt(other);
    const cosine = (x * u + y * v + z * w) / Math.sqrt((x * x + y * y + z * z) * (u * u + v * v + w * w));
    return places[indices[one]] === places[indices[other]] ? -cosine : cosine;
  }

  const [least, flat] = [Math.cos(Math.min(degrees + SLACK, 180) * RADIANS), Math.cos(SLACK * RADIANS)];
  const SHARP = -1;
  /** For a smooth edge, one more than its twin. */
  const kinds = new Int32Array(indices.length);
  let [sharpCount, smoothCount] = [0, 0];
  forEachSharedEdge(data, places, (first, next) => {
    const second = next[first];
    const cosine = degrees >= 0 && second >= 0 && next[second] < 0 ? cosineBetween(first, second) : -Infinity;
    if (cosine < least || (faces && faces[Math.floor(first / 3)] !== faces[Math.floor(second / 3)])) {
      for (let corner = first, last = -1; corner >= 0; last = corner, corner = next[corner]) {
        if (last >= 0 && owners?.[corner] === owners?.[last]) continue;
        kinds[corner] = SHARP;
        sharpCount++;
      }
    } else if (cosine < flat) {
      kinds[first] = second + 1;
      smoothCount++;
    }
  });

  const [sharp, smooth, twins] = [sharpCount, smoothCount, smoothCount].map((count) => new Uint32Array(count));
  for (let corner = kinds.length; corner--;) {
    if (kinds[corner] === SHARP) sharp[--sharpCount] = corner;
    if (kinds[corner] <= 0) continue;
    smooth[--smoothCount] = corner;
    twins[smoothCount] = kinds[corner] - 1;
  }
  return { sharp, smooth, twins };
}

export const findModelEdges = (model: Pick<Model, 'nodes' | 'meshes'>, degrees: number): EdgeSet[] =>
  model.meshes.map((mesh, index) => findEdges(mesh, degrees, ownersOf(model, index)));

/** By the angle. */
export const knownEdges = oncePer<ModelMesh, Map<number, EdgeSet>>(() => new Map());

export function keepEdges(data: ModelMesh, degrees: number, edges: EdgeSet): EdgeSet {
  const known = knownEdges(data).set(degrees, edges);
  if (known.size > MOST_KEPT) known.delete(known.keys().next().value!);
  return edges;
}

/** A model's are found beforehand, in a worker. */
export const edgesOf = (data: ModelMesh, degrees: number): EdgeSet =>
  knownEdges(data).get(degrees) ?? keepEdges(data, degrees, findEdges(data, degrees));
