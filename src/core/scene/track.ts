// What a point can be held on: triangles or segments, and the formula that they were sampled from.
import type { Indices, Vec3 } from '../geometry/types.js';
import {
  along,
  clamp,
  cross,
  distance,
  dot,
  fractionAlong,
  perpendiculars,
  subtract,
  transformPoint,
  unit,
  type Mat4,
} from '../math.js';
import type { Sight } from './point-moves.js';

/** Triangles or segments of one mesh or line. */
export interface Facets {
  positions: ArrayLike<number>;
  indices: Indices | number[];
  /** 3 or 2. */
  corners: number;
  /** From the positions to the track's space. */
  matrix: Mat4;
}

/** A place on one triangle or segment. */
export interface Spot {
  point: Vec3;
  vertices: number[];
  /** Of each vertex. */
  weights: number[];
  /** The triangle's normal, or the segment's direction. */
  axis: Vec3;
}

/** Among places that are equally near the line of sight, this much of the way from the last place decides. */
const LOYALTY = 0.03;

const nearestFraction = (from: Vec3, to: Vec3, point: Vec3): number => clamp(fractionAlong(from, to, point) || 0, 0, 1);

/** The weights of a triangle's corners where a line through `point` meets its plane. */
function weightsAt([a, b, c]: Vec3[], point: Vec3, direction: Vec3): number[] {
  const areas = [
    [b, c],
    [c, a],
    [a, b],
  ].map(([from, to]) => dot(cross(subtract(from, point), subtract(to, point)), direction));
  const whole = areas[0] + areas[1] + areas[2];
  return areas.map((area) => area / whole);
}

const axisOf = ([a, b, c]: Vec3[]): Vec3 => unit(c ? cross(subtract(b, a), subtract(c, a)) : subtract(b, a));

const mixed = (corners: Vec3[], weights: number[]): Vec3 =>
  corners.reduce((sum: Vec3, corner, at) => along(sum, corner, weights[at]), [0, 0, 0]);

/** The weights of the place on a facet that is nearest to a point. `direction` is how the point falls on a triangle. */
function nearestWeights(corners: Vec3[], point: Vec3, direction: Vec3): number[] {
  const inside = corners.length > 2 && weightsAt(corners, point, direction);
  if (inside && inside.every((weight) => weight >= 0)) return inside;
  const sides = corners.map((corner, at) => {
    const next = (at + 1) % corners.length;
    const fraction = nearestFraction(corner, corners[next], point);
    const weights = corners.map((_, index) => (index === at ? 1 - fraction : index === next ? fraction : 0));
    return { weights, away: distance(mixed(corners, weights), point) };
  });
  return sides.reduce((best, side) => (side.away < best.away ? side : best)).weights;
}

export class Track {
  readonly #facets: { positions: Float64Array; indices: Facets['indices']; corners: number }[];

  constructor(all: Facets[]) {
    this.#facets = all.map(({ positions: p, indices, corners, matrix }) => {
      const positions = new Float64Array(p.length);
      for (let at = 0; at < p.length; at += 3) positions.set(transformPoint(matrix, [p[at], p[at + 1], p[at + 2]]), at);
      return { positions, indices, corners };
    });
  }

  nearest(point: Vec3): Spot | undefined {
    const gapAlong = (axis: number, positions: Float64Array, at: number): number => positions[at + axis] - point[axis];
    return this.#best(gapAlong, 3, (corners) => {
      const weights = nearestWeights(corners, point, axisOf(corners));
      return [weights, distance(mixed(corners, weights), point)];
    });
  }

  /** What a line of sight passes through or, failing that, nearest to. Of several such places, the nearest to `last`. */
  under({ through, direction }: Sight, last: Vec3): Spot | undefined {
    const flatten = (point: Vec3): Vec3 => along(point, direction, -dot(subtract(point, through), direction));
    const across = perpendiculars(direction);
    const gapAlong = (axis: number, p: Float64Array, at: number): number =>
      (p[at] - through[0]) * across[axis][0] +
      (p[at + 1] - through[1]) * across[axis][1] +
      (p[at + 2] - through[2]) * across[axis][2];
    return this.#best(gapAlong, 2, (corners) => {
      const flat = corners.map(flatten);
      const weights = nearestWeights(flat, through, direction);
      return [weights, distance(mixed(flat, weights), through) + LOYALTY * distance(mixed(corners, weights), last)];
    });
  }

  /** The facet of least cost. `gapAlong` gives a vertex's offsets from the goal, by which most facets are passed over. */
  #best(
    gapAlong: (axis: number, positions: Float64Array, at: number) => number,
    axes: number,
    costOf: (corners: Vec3[]) => [weights: number[], cost: number],
  ): Spot | undefined {
    let [best, least] = [undefined as Spot | undefined, Infinity];
    for (const { positions, indices, corners: size } of this.#facets) {
      const count = indices.length / size;
      // A first look at a few facets from all over lets the second pass over nearly all.
      for (const stride of [Math.ceil(Math.sqrt(count)), 1]) {
        for (let first = 0; first < indices.length; first += size * stride) {
          let isFar = false;
          for (let axis = 0; axis < axes && !isFar; axis++) {
            const a = gapAlong(axis, positions, indices[first] * 3);
            const b = gapAlong(axis, positions, indices[first + 1] * 3);
            const c = gapAlong(axis, positions, indices[first + size - 1] * 3);
            isFar = Math.min(a, b, c) >= least || Math.max(a, b, c) <= -least;
          }
          if (isFar) continue;
          const vertices = [...indices.slice(first, first + size)];
          const corners = vertices.map((vertex) => [...positions.subarray(vertex * 3, vertex * 3 + 3)] as Vec3);
          const [weights, cost] = costOf(corners);
          const axis = axisOf(corners);
          if (!(cost < least && axis.some(Boolean))) continue;
          [best, least] = [{ point: mixed(corners, weights), vertices, weights, axis }, cost];
        }
      }
    }
    return best;
  }
}
