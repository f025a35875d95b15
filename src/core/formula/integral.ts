// Readies an integral for quadrature: cuts its range where the integrand is not smooth, and sees through rounding noise.
import type { Interval } from './intervals.js';
import { noiseAt, usualNoise } from './noise.js';
import { FIRST_SAMPLES, insetOf, integrate, signChanges, type OfNumber } from './quadrature.js';
import { SpikeSearch } from './spikes.js';
import { noValue } from './work.js';

export interface Integrand {
  at: OfNumber;
  /** They change sign where it may jump, bend or peak. */
  switches: OfNumber[];
  mayJump: boolean;
  bounds: (stretch: Interval) => Interval;
  /** The bounds on each part that may have a spike. */
  parts?: (stretch: Interval) => Interval[];
}

/** The area over one step between two numbers may be this fraction of the integral. */
const MOST_BLUR = 1e-3;
/** Quadrature has no sample within about this fraction of a piece's end that is not smooth. */
const BLIND = 1e-4;

/** Places that close in on a jump that lies just beside the `end` of a piece. `length` has the sign of the way in. */
function besideEnd(f: OfNumber, end: number, length: number): number[] {
  const inset = insetOf(end, length);
  const atEnd = f(end + inset);
  const places: number[] = [];
  for (let way = BLIND * length; way / inset > 1; way *= BLIND) {
    const [near, far] = [f(end + way), f(end + 2 * way)];
    if (!(Math.abs(atEnd - near) > 4 * Math.abs(near - far) + 1e-9 * Math.abs(near))) break;
    places.push(end + way);
  }
  return places;
}

const withHiddenJumps = (f: OfNumber, places: number[]): number[] =>
  places.flatMap((start, i) => {
    if (i === places.length - 1) return [start];
    const end = places[i + 1];
    return [start, ...besideEnd(f, start, end - start).reverse(), ...besideEnd(f, end, start - end)];
  });

function areNoise(samples: [x: number, value: number][], { bounds }: Integrand, from: number, to: number): boolean {
  const boundsOn = (stretch: Interval): Interval[] => [bounds(stretch)];
  const [usual] = usualNoise(boundsOn, from, to);
  return samples.every(
    ([x, value]) => Math.abs(value) <= usual || Math.abs(value) <= noiseAt(boundsOn, x, to - from)[0],
  );
}

/** Quadrature never settles on noise, so that is looked for once the first panels have not sufficed. */
function integrateOver(integrand: Integrand, places: number[]): number {
  const first: [number, number][] = [];
  let isNoise: boolean | undefined;
  let blur = 0;
  const watched = (x: number): number => {
    const value = integrand.at(x);
    if (Number.isFinite(value)) blur = Math.max(blur, Math.abs(value * x) * Number.EPSILON);
    if (first.length < FIRST_SAMPLES * (places.length - 1)) first.push([x, value]);
    else isNoise ??= areNoise(first, integrand, places[0], places.at(-1)!);
    // NaN ends the quadrature at once.
    return isNoise ? NaN : value;
  };
  const result = integrate(watched, places);
  if (isNoise) return 0;
  // A pole at π/2 lies between two numbers, where the sum of what those give is finite, but means nothing.
  const usual = Math.abs(first[FIRST_SAMPLES - 1]?.[1] * (places.at(-1)! - places[0]));
  const isBlurred = blur > MOST_BLUR * Math.max(Math.abs(result), usual);
  return isBlurred && !places.some((x) => Math.abs(integrand.at(x)) === Infinity) ? NaN : result;
}

/** `from` is less than `to`. */
export function integralOf(integrand: Integrand, from: number, to: number): number {
  const spikes = integrand.parts && new SpikeSearch(integrand.parts, from, to);
  if (spikes?.hasTooMany) return noValue('the integrand has too many narrow spikes. Split its range.');
  const breaks = integrand.switches.flatMap((own) => signChanges(own, from, to)).concat(spikes?.places ?? []);
  const least = (to - from) * 1e-13;
  const apart = breaks.sort((a, b) => a - b).filter((x, i) => x - (breaks[i - 1] ?? from) > least && to - x > least);
  const places = [from, ...apart, to];
  const result = integrateOver(integrand, integrand.mayJump ? withHiddenJumps(integrand.at, places) : places);
  return Number.isNaN(result)
    ? noValue('the integral does not converge, or has no value in part of its range.')
    : result;
}
