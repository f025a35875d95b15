import { boundsOf } from '../geometry/bounds.js';
import { measureData } from '../geometry/measure.js';
import type { Mesh } from '../geometry/mesh.js';
import type { Placement } from '../geometry/placements.js';
import type { Bounds, IndexRange, ModelMesh, Part } from '../geometry/types.js';
import { oncePer } from '../identity.js';
import type { ShownModel } from '../scene/placed-model.js';

/** The triangles of one node, in its mesh's own space. */
export interface Faces {
  /** As ranges of that mesh. */
  parts: Part[];
  bounds: Bounds;
  closed: boolean;
  /** It is wound inwards, as the wall of a cavity is. */
  hollow: boolean;
}

const scratchOf = oncePer((positions: Float32Array) => new Int32Array(positions.length / 3).fill(-1));

/** Those parts with only their own vertices, so that work on them does not grow with the rest of the mesh. */
function apart({ indices, streams: { positions } }: ModelMesh, parts: Part[]): ModelMesh {
  const renumbered = scratchOf(positions);
  const vertices: number[] = [];
  const own = new Uint32Array(parts.reduce((sum, { count }) => sum + count, 0));
  let at = 0;
  for (const { start, count } of parts) {
    for (const vertex of indices.subarray(start, start + count)) {
      if (renumbered[vertex] < 0) renumbered[vertex] = vertices.push(vertex) - 1;
      own[at++] = renumbered[vertex];
    }
  }
  for (const vertex of vertices) renumbered[vertex] = -1;
  const kept = new Float32Array(vertices.length * 3).map(
    (_, i) => positions[vertices[Math.floor(i / 3)] * 3 + (i % 3)],
  );
  const whole: Part = { primitive: 'triangles', start: 0, count: own.length, material: {} };
  return { streams: { positions: kept }, indices: own, parts: [whole], origin: [0, 0, 0] };
}

const facesIn = oncePer((_key: object, data: ModelMesh, ranges?: IndexRange[]): Faces => {
  const all = ranges?.map(({ part, start, count }) => ({ ...data.parts[part], start, count })) ?? data.parts;
  const parts = all.filter(({ primitive }) => primitive === 'triangles');
  const isWhole = parts.reduce((sum, { count }) => sum + count, 0) === data.indices.length;
  const own = isWhole ? data : apart(data, parts);
  const { watertight, volume } = measureData(own);
  const bounds = own.bounds ?? boundsOf({ positions: own.streams.positions, indices: own.indices });
  return { parts, bounds, closed: watertight, hollow: watertight && volume < 0 };
});

/** A mesh that has been creased anew has the same ranges as before. */
const keysOf = oncePer<ModelMesh, (ranges: IndexRange[]) => object>(() => oncePer(() => ({})));

export const facesOf = ({ data }: Mesh, { ranges }: Pick<Placement, 'ranges'>): Faces =>
  facesIn(ranges ? keysOf(data)(ranges) : data, data, ranges);

/** One placed copy of a node's triangles. */
export interface Body extends Faces {
  mesh: Mesh;
  placement: Placement;
}

export const bodiesOf = oncePer(({ meshes, placements }: ShownModel): Body[] =>
  placements
    .map((placement) => ({ ...facesOf(meshes[placement.mesh], placement), mesh: meshes[placement.mesh], placement }))
    .filter(({ parts }) => parts.length),
);

/** Kept, so that the faces of each are measured once for all the poses of a clip. */
const rangesByMaterial = oncePer((_key: object, { parts }: ModelMesh, ranges?: IndexRange[]): IndexRange[][] => {
  const groups = new Map<string | undefined, IndexRange[]>();
  for (const range of ranges ?? parts.map(({ start, count }, part) => ({ part, start, count }))) {
    const { name } = parts[range.part].material;
    if (!groups.get(name)?.push(range)) groups.set(name, [range]);
  }
  return [...groups.values()];
});

/** A body for each name among a body's materials. */
export const splitByMaterial = oncePer((body: Body): Body[] => {
  const { mesh, placement } = body;
  return rangesByMaterial(
    placement.ranges ? keysOf(mesh.data)(placement.ranges) : mesh.data,
    mesh.data,
    placement.ranges,
  )
    .map((ranges) => ({ ...body, ...facesOf(mesh, { ranges }) }))
    .filter(({ parts }) => parts.length);
});

/**
 * Groups the bodies that show into those that each enclose a volume. Open ones may do so together, as the faces of a
 * box that are each a group do, and a cavity only with what lies round it; neither holds once they are `takenApart`.
 */
export function solidsOf(model: ShownModel, bodies: Body[], takenApart: (body: Body) => boolean): Body[][] {
  const closed = bodies.filter((body) => body.closed);
  const open = bodies.filter((body) => !body.closed);
  const isWhole = (some: Body[]): boolean => !some.some(takenApart) && model.closed;
  const hasCavity = closed.some(({ hollow }) => hollow) && closed.some(({ hollow }) => !hollow);
  if (hasCavity && isWhole(bodies)) return [bodies];
  return [...closed.map((body) => [body]), ...(open.length > 1 && isWhole(open) ? [open] : [])];
}
