import type { Vec3 } from '../geometry/types.js';
import { oncePer } from '../identity.js';
import { along, cross, dot, subtract, unit } from '../math.js';
import {
  across,
  breaksAway,
  fitCylinder,
  GRADES,
  isDoubtful,
  lengthOf,
  offCylinder,
  rootMeanSquare,
  sample,
  spanOf,
  toleranceOf,
  WIDER,
  type Circle,
  type Grade,
  type Round,
} from './fit.js';
import { nextSide, triangleOf } from './joined.js';
import { LARGEST_STEP, type Surface } from './surface.js';

/** A first fit is to this many triangles, round each of a few starts, since some may lie on the next face. */
const PATCHES = [6, 12, 40, 160];
const STARTS = [0, 2, 4, 7, 11, 18, 30];
/** A surface that fits in many places but is no cylinder is given up. */
const MOST_TRIES = 4;

interface Patch extends Circle {
  region: number[];
}

export type Cylinder = Patch & Round;

/** Triangles in the order of their nearness. Long, thin neighbours come first, since they lead round a cylinder. */
function around(surface: Surface, start: number, count: number): number[] {
  const taken = new Set<number>();
  const costs = new Map([[start, 0]]);
  while (costs.size && taken.size < count) {
    let [triangle, least] = [-1, Infinity];
    for (const [each, cost] of costs) if (cost < least) [triangle, least] = [each, cost];
    if (!costs.delete(triangle)) break;
    taken.add(triangle);
    for (let side = triangle * 3; side < triangle * 3 + 3; side++) {
      const twin = surface.twins[side];
      const next = triangleOf(twin);
      if (!surface.isSmooth(side) || taken.has(next) || costs.has(next)) continue;
      costs.set(next, least + surface.heightOver(twin) / surface.lengthOf(twin));
    }
  }
  return [...taken];
}

function verticesOf(surface: Surface, triangles: number[]): Vec3[] {
  const vertices = new Set<number>();
  for (const triangle of triangles)
    for (let corner = 0; corner < 3; corner++) vertices.add(surface.indices[triangle * 3 + corner]);
  return [...vertices].map((vertex) => surface.vertex(vertex));
}

/** A cylinder's normals are all square to its axis. */
function guessAxis(surface: Surface, triangles: number[]): Vec3 | undefined {
  const normals = triangles.map((triangle) => surface.normalOf(triangle));
  const sum = normals.reduce(
    (total, normal) => {
      const turn = cross(normals[0], normal);
      return along(total, turn, dot(total, turn) < 0 ? -1 : 1);
    },
    [0, 0, 0],
  );
  return lengthOf(sum) > 1e-4 * normals.length ? unit(sum) : undefined;
}

function grow(surface: Surface, first: Patch, grade: Grade): Patch {
  const { positions: p, indices, normals } = surface;
  const steepest = Math.sin(LARGEST_STEP / 2);
  let patch = first;
  for (let round = 0; round < 24; round++) {
    const {
      centre: [cx, cy, cz],
      axis: [ax, ay, az],
      radius,
    } = patch;
    const tolerance = toleranceOf(surface, grade, radius);
    const region = surface.flood(patch.region, (triangle) => {
      const first = triangle * 3;
      for (let corner = first; corner < first + 3; corner++) {
        const at = indices[corner] * 3;
        const [x, y, z] = [p[at] - cx, p[at + 1] - cy, p[at + 2] - cz];
        const off = Math.sqrt(x * x + y * y + z * z - (x * ax + y * ay + z * az) ** 2) - radius;
        if (!(Math.abs(off) <= tolerance)) return false;
      }
      return Math.abs(normals[first] * ax + normals[first + 1] * ay + normals[first + 2] * az) < steepest;
    });
    if (region.length === patch.region.length) break;
    const isSettled = region.length < patch.region.length * 1.02;
    patch = { ...fitCylinder(verticesOf(surface, sample(region)), patch.axis), region };
    if (isSettled) break;
  }
  return patch;
}

/** Refuses a piece of a cone, a ball or a free form that only happens to fit. */
function confirm(surface: Surface, patch: Patch, grade: Grade): Cylinder | undefined {
  const { centre, axis, radius, region } = patch;
  const points = verticesOf(surface, sample(region, 4000));
  const offs = points.map((point) => offCylinder(patch, point));
  const [span, scatter] = [spanOf(patch, points), rootMeanSquare(offs)];
  if (!(span >= grade.span && scatter <= toleranceOf(surface, grade, radius))) return undefined;

  const levels = points.map((point) => dot(subtract(point, centre), axis));
  const middle = levels.reduce((sum, level) => sum + level) / levels.length;
  const taper =
    levels.reduce((sum, level, at) => sum + (level - middle) * offs[at], 0) /
    levels.length /
    rootMeanSquare(levels.map((level) => level - middle));
  if (Math.abs(taper) > Math.max(0.8 * scatter, toleranceOf(surface, GRADES[0], radius))) return undefined;

  const height = Math.max(...levels) - Math.min(...levels);
  let [whole, smooth, drifting, banded] = [0, 0, 0, 0];
  for (const side of surface.borderOf(region)) {
    const length = surface.lengthOf(side);
    whole += length;
    if (!surface.isSmooth(side)) continue;
    const twin = surface.twins[side];
    const off = Math.abs(offCylinder(patch, surface.vertex(surface.indices[nextSide(nextSide(twin))])));
    const step = surface.heightOver(twin);
    const [from, to] = surface.endsOf(side);
    smooth += length;
    if (!breaksAway(off, step, radius, scatter)) drifting += length;
    if (step > height / 2.5) banded += lengthOf(across(subtract(to, from), axis));
  }
  // One row of the facets of a ball or a ring lies between two rows that are much the same.
  if (banded > 1.5 * span * radius || drifting > 0.3 * (span > Math.PI ? whole : smooth)) return undefined;
  return { ...patch, approximate: isDoubtful(radius, span, scatter) };
}

function search(surface: Surface, triangle: number): Cylinder | undefined {
  const near = around(surface, triangle, STARTS.at(-1)! + 1);
  const tried: number[][] = [];
  for (const start of STARTS.flatMap((at) => near[at] ?? [])) {
    const order = around(surface, start, PATCHES.at(-1)!);
    if (!guessAxis(surface, order)) return undefined;
    for (const count of PATCHES) {
      const triangles = order.slice(0, count);
      const axis = guessAxis(surface, triangles);
      if (!axis || tried.some((region) => surface.contains(region, triangles))) continue;
      const points = verticesOf(surface, triangles);
      let patch: Patch = { ...fitCylinder(points, axis), region: triangles };
      const worst = Math.max(...points.map((point) => Math.abs(offCylinder(patch, point))));
      const grades = GRADES.filter((grade) => worst <= toleranceOf(surface, grade, patch.radius));
      if (!grades.length) break;
      let best: Cylinder | undefined;
      for (const grade of grades) {
        patch = grow(surface, patch, grade);
        if (patch.region.includes(triangle) && patch.region.length > (best?.region.length ?? 0) * WIDER)
          best = confirm(surface, patch, grade) ?? best;
      }
      if (best) return best;
      if (patch.region.includes(triangle) && patch.region.length > count && tried.push(patch.region) >= MOST_TRIES)
        return undefined;
    }
  }
  return undefined;
}

/** For each triangle that has been asked about: the place of its cylinder in `found`, from 1, or -1 for none. */
const known = oncePer((surface: Surface) => ({
  found: [] as Cylinder[],
  owners: new Int32Array(surface.areas.length),
}));

/** The cylindrical face that a triangle belongs to, if it does. */
export function cylinderAt(surface: Surface, triangle: number): Cylinder | undefined {
  const { found, owners } = known(surface);
  if (!owners[triangle]) {
    const cylinder = search(surface, triangle);
    const owner = cylinder ? found.push(cylinder) : -1;
    for (const each of cylinder?.region ?? [triangle]) owners[each] = owner;
  }
  return owners[triangle] > 0 ? found[owners[triangle] - 1] : undefined;
}
