import type { Sampler } from '../formula/sampler.js';
import type { Sliced } from '../sliced.js';

/** The search for a peak halves its stride this many times, and then as many again. */
const HALVINGS = 16;
/** A peak that rises by more than this fraction of its height in the second half of the search has no top. */
const STILL_RISING = 0.05;
/** The search starts this fraction of a cell off its sample, so that it does not land exactly on a pole. */
const ASIDE = 1 / Math.E;

/**
 * Whether an output grows without bound near a sample: upwards for a `sign` of 1, downwards for −1. Its height is
 * measured from `usual`. A tall but finite peak is no pole, and is drawn whole.
 */
export function* hasPole(
  sampler: Sampler,
  lines: Float64Array[],
  sample: number,
  output: number,
  sign: number,
  usual: number,
): Sliced<boolean> {
  const cells = lines.map((line) => line[1] - line[0]);
  let place = lines.map((line, axis) => {
    const index = axis ? Math.floor(sample / lines[0].length) : sample % line.length;
    return line[index] + cells[axis] * (index ? -ASIDE : ASIDE);
  });
  const tries = lines.map(() => new Float64Array(3 ** lines.length));
  let [best, halfway] = [-Infinity, 0];
  for (let round = 0; round < HALVINGS * 2; round++) {
    if (round === HALVINGS) halfway = best;
    tries.forEach((column, axis) => {
      const line = lines[axis];
      for (let i = 0; i < column.length; i++) {
        const tried = place[axis] + (cells[axis] / 2 ** round) * ((Math.floor(i / 3 ** axis) % 3) - 1);
        column[i] = tried < line[0] || tried > line.at(-1)! ? place[axis] : tried;
      }
    });
    (yield* sampler.sample(tries))[output].forEach((value, i) => {
      if (!(value * sign > best && Number.isFinite(value))) return;
      best = value * sign;
      place = tries.map((column) => column[i]);
    });
  }
  return best - halfway > STILL_RISING * Math.abs(halfway - usual * sign) + 1e-9 * Math.abs(usual);
}
