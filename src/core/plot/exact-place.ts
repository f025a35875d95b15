// From a place on a plot's triangles or segments to one on its formula.
import type { Vec3 } from '../geometry/types.js';
import { along, clamp, dot, subtract } from '../math.js';
import type { Spot } from '../scene/track.js';
import type { PlotSource } from './sampled.js';

/** How far a place on the formula is from where the point should be. */
type Cost = (place: Vec3) => number;

/** Values of which one is zero on a surface. */
export type Levels = (place: Vec3) => number[];

const [SEARCH_ROUNDS, NEWTON_ROUNDS] = [120, 8];
/** The search ends once its stride is this fraction of a cell. */
const FINEST = 1e-10;

/** Searches round a spot for the parameters of least cost. */
export function onParametric(
  { sampler, spans, parameters }: PlotSource,
  { vertices, weights }: Spot,
  cost: Cost,
): Vec3 | undefined {
  let own = parameters!.map((column) => vertices.reduce((sum, vertex, at) => sum + column[vertex] * weights[at], 0));
  let [best, least] = [undefined as Vec3 | undefined, Infinity];
  const tries = spans.map(() => new Float64Array(3 ** spans.length));
  for (let round = 0, stride = 0.5; round < SEARCH_ROUNDS && stride > FINEST; round++) {
    spans.forEach(({ from, to, cells }, axis) => {
      for (let i = 0; i < tries[axis].length; i++) {
        const way = [0, -1, 1][Math.floor(i / 3 ** axis) % 3];
        tries[axis][i] = clamp(own[axis] + (way * stride * (to - from)) / cells, from, to);
      }
    });
    const [x, y, z] = sampler.at(tries);
    const before = least;
    x.forEach((_, i) => {
      const place: Vec3 = [x[i], y[i], z[i]];
      if (cost(place) < least) [best, least, own] = [place, cost(place), tries.map((column) => column[i])];
    });
    if (least === before) stride /= 2;
  }
  return best;
}

/** Newton's step towards the zero of the level that is nearest, and that level's gradient. */
function stepOnto(levels: Levels, place: Vec3, stride: number): { place: Vec3; gradient: Vec3 } | undefined {
  const around = [0, 1, 2].map((axis) =>
    [1, -1].map((way) => levels(place.with(axis, place[axis] + way * stride) as Vec3)),
  );
  const steps = levels(place).map((value, level) => {
    const gradient = around.map(([ahead, behind]) => (ahead[level] - behind[level]) / (2 * stride)) as Vec3;
    return {
      gradient,
      place: along(place, gradient, -value / dot(gradient, gradient)),
      away: Math.abs(value) / Math.hypot(...gradient),
    };
  });
  return steps.filter(({ away }) => Number.isFinite(away)).sort((a, b) => a.away - b.away)[0];
}

/** From `start` onto a surface, and then along it towards `wish` as far as `reach`, which is about the size of a facet. */
export function onLevel(levels: Levels, start: Vec3, wish: Vec3, reach: number, cost: Cost): Vec3 | undefined {
  const land = (from: Vec3): ReturnType<typeof stepOnto> => {
    let step = stepOnto(levels, from, reach * 1e-4);
    for (let round = 1; step && round < NEWTON_ROUNDS; round++) step = stepOnto(levels, step.place, reach * 1e-4);
    return step && Math.hypot(...subtract(step.place, start)) <= reach ? step : undefined;
  };
  let best = land(start);
  // Where several levels meet, a slide along one might leave the solid.
  for (let round = 0, fraction = 1; best && levels(start).length === 1 && round < 30; round++) {
    const [gap, { gradient }] = [subtract(wish, best.place), best];
    const next = land(along(best.place, along(gap, gradient, -dot(gap, gradient) / dot(gradient, gradient)), fraction));
    if (next && cost(next.place) < cost(best.place)) best = next;
    else fraction /= 2;
  }
  return best?.place;
}
