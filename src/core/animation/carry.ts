import { distanceToPrimitives } from '../geometry/distance.js';
import { placementsOf, rangesOf, type Placement } from '../geometry/placements.js';
import type { Model, Vec3, VertexStreams } from '../geometry/types.js';
import { oncePer } from '../identity.js';
import { along, cross, invert, subtract, transformPoint, transformSphere, type Mat4 } from '../math.js';
import type { PlacedModel } from '../scene/placed-model.js';
import { deform } from './deform.js';
import type { RigPose } from './pose.js';

/** A point farther from every face than this fraction of the model's radius stays where it is. */
const REACH = 0.05;

/** The triangle that a point rides on. */
interface Seat {
  placement: number;
  vertices: number[];
  /** The point, in the triangle's frame. */
  local: Vec3;
}

const seats = oncePer<object, { rest?: PlacedModel; point?: string; seat?: Seat }>(() => ({}));

/** Two edges, a normal of about their length, and a corner. */
function frameOf(positions: ArrayLike<number>, vertices: number[], matrix: Mat4): Mat4 {
  const [a, b, c] = vertices.map((vertex) =>
    transformPoint(matrix, [0, 1, 2].map((axis) => positions[vertex * 3 + axis]) as Vec3),
  );
  const [s, t] = [subtract(b, a), subtract(c, a)];
  const normal = cross(s, t);
  return [...s, 0, ...t, 0, ...along([0, 0, 0], normal, Math.hypot(...normal) ** -0.5 || 0), 0, ...a, 1];
}

function findSeat({ model, sphere }: PlacedModel, point: Vec3): Seat | undefined {
  let least = sphere.radius * REACH;
  let seat: Seat | undefined;
  placementsOf(model).forEach((placement, index) => {
    const { matrix } = placement;
    const { streams, indices, parts } = model.meshes[placement.mesh];
    const stored = transformPoint(invert(matrix), point);
    const scale = transformSphere(matrix, { centre: point, radius: 1 }).radius;
    for (const { part, start, count } of rangesOf(model, placement)) {
      if (parts[part].primitive !== 'triangles' || !scale) continue;
      const corners = indices.subarray(start, start + count);
      distanceToPrimitives(stored, streams.positions, corners, 3, least / scale, (first, away) => {
        const vertices = [...corners.subarray(first, first + 3)];
        const frame = frameOf(streams.positions, vertices, matrix);
        if (!frame.every(Number.isFinite)) return;
        least = away * scale;
        seat = { placement: index, vertices, local: transformPoint(invert(frame), point) };
      });
    }
  });
  return seat;
}

function streamsOf(streams: VertexStreams, vertices: number[]): VertexStreams {
  const entries = Object.entries(streams).map(([name, values]) => {
    const width = (values!.length * 3) / streams.positions.length;
    const picked = vertices.flatMap((vertex) => [...values!.subarray(vertex * width, (vertex + 1) * width)]);
    return [name, new Float32Array(picked)];
  });
  return Object.fromEntries(entries) as VertexStreams;
}

/** Where a pose takes a point that lies on the model at rest. Its place on the model is remembered for each `rider`. */
export function carry(
  { source, rest }: { source: Model; rest: PlacedModel },
  pose: RigPose,
  placements: Placement[],
  point: Vec3,
  rider: object,
): Vec3 {
  const known = seats(rider);
  // Rounded, since the point has been through matrices that turn with the object.
  const key = point.map((value) => Math.round((value / rest.sphere.radius) * 1e6)).join();
  if (known.rest !== rest || known.point !== key)
    Object.assign(known, { rest, point: key, seat: findSeat(rest, point) });
  if (!known.seat) return point;
  const { placement, vertices, local } = known.seat;
  const { node, mesh, matrix } = placements[placement];
  const { joints, weights = [] } = pose.meshes.get(node) ?? {};
  const { positions } = deform(streamsOf(source.meshes[mesh].streams, vertices), { joints, weights });
  const frame = frameOf(positions, [0, 1, 2], matrix).map((value) => value || 0);
  return along(transformPoint(frame, local), rest.origin, joints ? -1 : 0);
}
