import type { Vec3 } from '../geometry/types.js';
import { along, cross, distance, dot, RADIANS, subtract } from '../math.js';
import type { Face } from './faces.js';
import { across, angleBetween, lengthOf, type Round } from './fit.js';

/** Directions that differ by less than this, in radians, are parallel. */
const PARALLEL = 5e-4;

/** A point of a part, measured from the model's origin before the part was moved. */
export interface Seat {
  node: number;
  point: Vec3;
}

/** What a click takes hold of. */
export interface Target extends Seat {
  /** The point is the model's own, and not just where the pointer was. */
  snapped?: boolean;
  /** The direction of the straight edge that the point lies on. */
  edge?: Vec3;
  face?: Face;
  /** The circle to measure, or the one whose centre the point is. */
  circle?: Round;
}

/** All is in the model's own units. `approximate` is set where a reading did not snap, or its fit is rough. */
export type Measurement = { approximate: boolean } & (
  | { kind: 'distance'; from: Vec3; to: Vec3; distance: number }
  | { kind: 'diameter'; diameter: number; centre: Vec3 }
  | { kind: 'angle'; angle: number }
);

const isParallel = (a: Vec3, b: Vec3): boolean => lengthOf(cross(a, b)) < PARALLEL;

/** The shortest way between parallel faces or edges. */
function gapBetween(from: Target, to: Target): Vec3 | undefined {
  const way = subtract(to.point, from.point);
  if (from.edge && to.edge)
    return from.snapped && to.snapped && isParallel(from.edge, to.edge) ? across(way, from.edge) : undefined;
  const [flat, other] = from.face ? [from, to] : [to, from];
  if (!flat.face) return undefined;
  const { normal } = flat.face;
  const isLevel = other.face
    ? isParallel(normal, other.face.normal)
    : other.edge && other.snapped && Math.abs(dot(normal, other.edge)) < PARALLEL;
  return isLevel ? along([0, 0, 0], normal, dot(way, normal)) : undefined;
}

/** The two ends of a distance, in a model of that size. */
export function spanBetween(
  from: Target,
  to: Target,
  size: number,
): { ends: Seat[]; isGap: boolean; approximate: boolean } {
  const gap = gapBetween(from, to);
  // Two points of one plane or one line have no gap, but they have a distance.
  if (gap && lengthOf(gap) > size * 2e-5)
    return { ends: [from, { node: to.node, point: along(from.point, gap, 1) }], isGap: true, approximate: false };
  // Only the pointer says how far along an edge a point is.
  const approximate = [from, to].some(({ snapped, edge }) => !snapped || edge);
  return { ends: [from, to], isGap: false, approximate };
}

/** What the targets give, if there are enough for that kind of measurement. */
export function measure(
  kind: Measurement['kind'],
  [first, second]: Target[],
  origin: Vec3,
  size: number,
): Measurement | undefined {
  if (kind === 'diameter' && first) {
    const { radius, centre, approximate } = first.circle!;
    return { kind, diameter: radius * 2, centre: along(centre, origin, 1), approximate };
  }
  if (!second) return undefined;
  if (kind === 'angle')
    return { kind, angle: angleBetween(first.face!.normal, second.face!.normal) / RADIANS, approximate: false };
  const { ends, approximate } = spanBetween(first, second, size);
  const [from, to] = ends.map(({ point }) => along(point, origin, 1));
  return { kind: 'distance', from, to, distance: distance(ends[0].point, ends[1].point), approximate };
}
