import type { Vec3 } from '../geometry/types.js';
import { along, cross, distance, subtract, unit } from '../math.js';
import {
  angleBetween,
  breaksAway,
  fitCircle,
  GRADES,
  isDoubtful,
  offCircle,
  rootMeanSquare,
  sample,
  spanOf,
  toleranceOf,
  WIDER,
  type Circle,
  type Grade,
  type Round,
} from './fit.js';
import { nextSide } from './joined.js';
import { LARGEST_STEP, SHARP, type Surface } from './surface.js';

/** A line that turns by less than this, in radians, goes straight on. */
export const STRAIGHT = 2e-4;

/** A circular edge, or a part of one. */
export interface Arc extends Round {
  points: Vec3[];
}

interface Chain {
  points: Vec3[];
  closed: boolean;
}

/** Sharp edges and borders, joined for as long as they turn gently. */
function chainsOf(surface: Surface): Chain[] {
  const { indices, twins } = surface;
  const links = new Map<number, Set<number>>();
  const link = (from: number, to: number): unknown => links.get(from)?.add(to) ?? links.set(from, new Set([to]));
  for (let side = 0; side < indices.length; side++) {
    if (twins[side] > side || surface.isSmooth(side, SHARP)) continue;
    link(indices[side], indices[nextSide(side)]);
    link(indices[nextSide(side)], indices[side]);
  }
  const heading = (from: number, to: number): Vec3 => subtract(surface.vertex(to), surface.vertex(from));
  const take = (from: number, to: number): unknown => links.get(from)!.delete(to) && links.get(to)!.delete(from);
  function extend(chain: number[]): number[] {
    while (chain[0] !== chain.at(-1)) {
      const [last, here] = chain.slice(-2);
      let [best, least] = [-1, LARGEST_STEP];
      for (const next of links.get(here)!) {
        const turn = angleBetween(heading(last, here), heading(here, next));
        if (turn < least) [best, least] = [next, turn];
      }
      if (best < 0) break;
      take(here, best);
      chain.push(best);
    }
    return chain;
  }
  const chains: Chain[] = [];
  for (const [from, ends] of links)
    for (const to of ends) {
      take(from, to);
      const chain = extend(extend([from, to]).reverse());
      if (chain.length < 4) continue;
      const closed = chain[0] === chain.at(-1);
      const all = chain.slice(closed ? 1 : 0).map((vertex) => surface.vertex(vertex));
      // A vertex in the middle of a chord does not lie on the circle.
      const points = all.filter((point, at) => {
        if (!closed && (!at || at === all.length - 1)) return true;
        return angleBetween(subtract(point, all.at(at - 1)!), subtract(all[(at + 1) % all.length], point)) > STRAIGHT;
      });
      if (points.length >= 4) chains.push({ points, closed });
    }
  return chains;
}

function arcsAlong(surface: Surface, { points, closed }: Chain, grade: Grade): Arc[] {
  const { length } = points;
  const pointAt = (at: number): Vec3 => points.at(at % length)!;
  const run = (from: number, to: number): Vec3[] =>
    Array.from({ length: to - from + 1 }, (_, at) => pointAt(from + at));
  const exists = (from: number, to: number): boolean => (closed ? to - from < length : from >= 0 && to < length);
  function fit(from: number, to: number): Circle | undefined {
    if (!exists(from, to)) return undefined;
    const all = run(from, to);
    const some = sample(all);
    const area = some
      .slice(1)
      .reduce(
        (sum, point, at) => along(sum, cross(subtract(some[at], some[0]), subtract(point, some[0])), 1),
        [0, 0, 0],
      );
    const circle = fitCircle(some, unit(area));
    const tolerance = toleranceOf(surface, grade, circle.radius);
    return all.every((point) => offCircle(circle, point) <= tolerance) ? circle : undefined;
  }
  const arcs: Arc[] = [];
  for (let start = 0, end = length; start < end; start++) {
    let [from, to] = [start, start + 3];
    let circle = fit(from, to);
    if (!circle) continue;
    for (const [back, on] of [
      [0, 1],
      [1, 0],
    ])
      for (let step = 1; step >= 1;) {
        const longer = fit(from - back * step, to + on * step);
        if (longer) [circle, from, to] = [longer, from - back * step, to + on * step];
        step *= longer ? 2 : 0.5;
      }
    const found = circle;
    const own = run(from, to);
    const span = spanOf(found, own);
    const scatter = rootMeanSquare(own.map((point) => offCircle(found, point)));
    const endsAt = (last: number, next: number): boolean =>
      !exists(Math.min(from, next), Math.max(to, next)) ||
      breaksAway(offCircle(found, pointAt(next)), distance(pointAt(last), pointAt(next)), found.radius, scatter);
    const isArc = span >= grade.span && endsAt(from, from - 1) && endsAt(to, to + 1);
    if (isArc) {
      if (closed && own.length === length) own.push(own[0]);
      arcs.push({ ...found, points: own, approximate: isDoubtful(found.radius, span, scatter) });
      end = Math.min(end, from + length);
    }
    start = Math.max(start, isArc ? to - 1 : to - 3);
  }
  return arcs;
}

/** Every circular edge of a surface. */
export const arcsOf = (surface: Surface): Arc[] =>
  chainsOf(surface).flatMap((chain) => {
    const owners = new Map<Vec3, Arc>();
    const kept = new Set<Arc>();
    for (const grade of GRADES) {
      if ([...kept].some(({ points }) => points.length >= chain.points.length)) break;
      for (const arc of arcsAlong(surface, chain, grade)) {
        const inner = arc.points.slice(1, -1);
        const rivals = new Set(inner.flatMap((point) => owners.get(point) ?? []));
        if ([...rivals].some(({ points }) => points.length * WIDER > arc.points.length)) continue;
        for (const rival of rivals) kept.delete(rival);
        for (const point of inner) owners.set(point, arc);
        kept.add(arc);
      }
    }
    return [...kept];
  });
