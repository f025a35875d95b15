import type { Sampler, Step } from '../formula/sampler.js';
import type { Sliced } from '../sliced.js';

const BISECTIONS = 32;

/**
 * Bisects edges along which `piece` changes. `ends` has the free variables at their starts, and at their ends. Gives the
 * sampler's outputs just before and after the change, by edge. An edge with several is left out, since a staircase that is
 * finer than the cells is better drawn as a slope.
 */
export function* stepsBetween(sampler: Sampler, piece: Step, ends: Float64Array[][]): Sliced<Map<number, number[][]>> {
  const [starts, stops] = ends;
  const [[before], [after]] = [yield* sampler.sample(starts, [piece]), yield* sampler.sample(stops, [piece])];
  let edges = [...before.keys()];
  for (let round = 0; round < BISECTIONS && edges.length; round++) {
    const middles = starts.map((column, axis) => new Float64Array(edges.map((i) => (column[i] + stops[axis][i]) / 2)));
    const [found] = yield* sampler.sample(middles, [piece]);
    edges = edges.filter((edge, at) => {
      const side = found[at] === before[edge] ? starts : found[at] === after[edge] ? stops : undefined;
      side?.forEach((column, axis) => (column[edge] = middles[axis][at]));
      return side;
    });
  }
  const sides = [yield* sampler.sample(starts), yield* sampler.sample(stops)];
  return new Map(edges.map((edge) => [edge, sides.map((columns) => columns.map((column) => column[edge]))]));
}
