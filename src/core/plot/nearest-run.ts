import type { Vec3 } from '../geometry/types.js';
import { along, clamp, distance, fractionAlong, subtract } from '../math.js';

function distanceToSegment(point: Vec3, [from, to]: Vec3[]): number {
  return distance(point, along(from, subtract(to, from), clamp(fractionAlong(from, to, point) || 0, 0, 1)));
}

/** The index of the arrow that is nearest to a place in the world. */
export function nearestRun(runs: Vec3[][], inWorld: (point: Vec3) => Vec3, position: Vec3): number {
  const gaps = runs.map((run) => distanceToSegment(position, run.map(inWorld)));
  return gaps.reduce((nearest, gap, index) => (gap < gaps[nearest] ? index : nearest), 0);
}
