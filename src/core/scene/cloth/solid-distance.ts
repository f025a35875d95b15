// Signed distances to the solids. Each writes the unit direction in which the distance grows into `out`.
import { clamp } from '../../math.js';
import type { Lathed } from '../surface-node.js';

type Numbers = Float64Array;

export function distanceToBox(point: Numbers, scale: Numbers, out: Numbers): number {
  let [squared, deepest, nearest] = [0, -Infinity, 0];
  for (let axis = 0; axis < 3; axis++) {
    const beyond = Math.abs(point[axis]) - scale[axis] / 2;
    out[axis] = Math.max(beyond, 0) * Math.sign(point[axis]);
    squared += out[axis] ** 2;
    if (beyond > deepest) [deepest, nearest] = [beyond, axis];
  }
  if (!squared) {
    out[nearest] = Math.sign(point[nearest]) || 1;
    return deepest;
  }
  const distance = Math.sqrt(squared);
  for (let axis = 0; axis < 3; axis++) out[axis] /= distance;
  return distance;
}

/** The nearest point so far of an outline in the plane through the axis: the way from it, and the square of its length. */
const way = new Float64Array(3);

function trySegment(r: number, y: number, fromR: number, fromY: number, toR: number, toY: number): void {
  const alongR = toR - fromR;
  const alongY = toY - fromY;
  const fraction = clamp(((r - fromR) * alongR + (y - fromY) * alongY) / (alongR ** 2 + alongY ** 2) || 0, 0, 1);
  const offR = r - fromR - alongR * fraction;
  const offY = y - fromY - alongY * fraction;
  if (offR ** 2 + offY ** 2 >= way[2]) return;
  way[0] = offR;
  way[1] = offY;
  way[2] = offR ** 2 + offY ** 2;
}

/** Of a cylinder or a cone. It leaves the unit direction in `way`. */
function distanceToOutline({ kind, open }: Lathed, r: number, y: number, radius: number, half: number): number {
  const top = kind === 'cone' ? 0 : radius;
  way[2] = Infinity;
  trySegment(r, y, radius, -half, top, half);
  if (!open) trySegment(r, y, 0, -half, radius, -half);
  if (!open) trySegment(r, y, 0, half, top, half);
  const isInside = !open && Math.abs(y) < half && r < radius + ((top - radius) * (y + half)) / (2 * half);
  const distance = Math.sqrt(way[2]) * (isInside ? -1 : 1);
  way[0] = distance ? way[0] / distance : 0;
  way[1] = distance ? way[1] / distance : 1;
  return distance;
}

/** The tube is an ellipse with these half axes. */
function distanceToTube(r: number, y: number, across: number, up: number): number {
  const level = Math.sqrt((r / across) ** 2 + (y / up) ** 2);
  const slope = Math.sqrt((r / across ** 2) ** 2 + (y / up ** 2) ** 2);
  way[0] = slope ? r / across ** 2 / slope : 0;
  way[1] = slope ? y / up ** 2 / slope : 1;
  return slope ? ((level - 1) * level) / slope : -up;
}

/** It is exact where the solid is round, and close where an uneven scale makes it oval. */
export function distanceToLathed(shape: Lathed, point: Numbers, scale: Numbers, out: Numbers): number {
  const x = point[0] / scale[0] ** 2;
  const z = point[2] / scale[2] ** 2;
  const slope = Math.sqrt(x * x + z * z);
  const level = Math.sqrt(point[0] * x + point[2] * z);
  const radius = slope ? level / slope : Math.min(scale[0], scale[2]);
  const distance =
    shape.kind === 'torus'
      ? distanceToTube((level - 1) * radius, point[1], shape.size * radius, shape.size * scale[1])
      : distanceToOutline(shape, level * radius, point[1], radius, (shape.size * scale[1]) / 2);
  out[0] = way[0] * (slope ? x / slope : 1);
  out[1] = way[1];
  out[2] = way[0] * (slope ? z / slope : 0);
  return distance;
}
