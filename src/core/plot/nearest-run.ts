import type { Vec3 } from '../geometry/types.js';
import { along, clamp, distance, dot, subtract } from '../math.js';

function distanceToSegment(point: Vec3, [from, to]: Vec3[]): number {
  const direction = subtract(to, from);
  const fraction = clamp(dot(subtract(point, from), direction) / dot(direction, direction), 0, 1);
  return distance(point, along(from, direction, fraction));
}

/** The index of the arrow that is nearest to a place in the world. */
export function nearestRun(runs: Vec3[][], inWorld: (point: Vec3) => Vec3, position: Vec3): number {
  const gaps = runs.map((run) => distanceToSegment(position, run.map(inWorld)));
  return gaps.reduce((nearest, gap, index) => (gap < gaps[nearest] ? index : nearest), 0);
}
