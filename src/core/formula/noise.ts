// Where terms cancel, a formula gives their rounding errors. Bounds do not see the cancelling, and so tell how large the terms are.
import type { Interval } from './intervals.js';

/** Over this fraction of a range, terms change by about a billion times their rounding errors. */
const GLIMPSE = 1e-7;
/** A value under this fraction of that change is noise. */
const NOISE = 1e-6;
/** Fractions of a range at which no formula is likely to do anything special. */
const PLAIN_PLACES = [Math.SQRT2 - 1, Math.E - 2];

type BoundsOn = (stretch: Interval) => Interval[];

/** For each formula that has bounds, the size of its noise at a place in a range of this length. */
export const noiseAt = (boundsOn: BoundsOn, x: number, length: number): number[] =>
  boundsOn([x, x + GLIMPSE * length]).map(([low, high]) => (high - low < Infinity ? NOISE * (high - low) : 0));

/** As `noiseAt`, for the range at large. */
export function usualNoise(boundsOn: BoundsOn, from: number, to: number): number[] {
  const [first, second] = PLAIN_PLACES.map((place) => noiseAt(boundsOn, from + place * (to - from), to - from));
  return first.map((noise, index) => Math.min(noise, second[index]));
}
