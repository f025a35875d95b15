// Finds what the samples of an integral would step over, by comparing them with bounds on each part of its formula.
import type { Interval } from './intervals.js';
import { usualNoise } from './noise.js';

/** A part of a formula hides something where its bounds reach past its samples by this fraction of all that it spans. */
const HIDDEN = 0.25;
/** As fractions of the range: what the integral's own samples find, and the narrowest spike that is looked for. */
const [WIDE, NARROWEST] = [1 / 12, 1e-12];
/** At an end of the range they find more, since they reach a smooth end and crowd at a steep one. */
const WIDE_AT_END = 1 / 300;
/** No halving takes away a pole or a jump, so the search ends there at these fractions of the range. */
const [NEAR_POLE, NEAR_LEAP] = [1 / 64, 1 / 256];
/** Bounds that are merely loose, as where terms cancel, shrink to these fractions in both halves of a stretch. */
const LOOSE = [0.15, 0.8];
/** For each part. A spike takes 10 to 40. */
const MOST_SPLITS = 5000;
/** A spike stands alone if nothing else happens within this many of its widths. */
const ALONE = 8;
const ROUNDING = 1e-9;

/** The bounds of each part of a formula at one place. They are single numbers, except within an inner loop. */
type Sample = { x: number; parts: Interval[] };

interface Stretch {
  ends: [Sample, Sample];
  /** By part, how far its bounds reach past its samples at the ends. */
  excess: number[];
  /** The parts that may yet hide something. */
  parts: number[];
}

const excessOver = ([low, high]: Interval, a: Interval, b = a): number =>
  Math.max(high - Math.max(a[1], b[1]), Math.min(a[0], b[0]) - low);

/** Finds places that cut a range into pieces on which samples meet every spike. */
export class SpikeSearch {
  readonly places: number[] = [];
  /** Whether a part has more spikes than the search can visit. */
  hasTooMany = false;
  /** By part, how many stretches were split for its sake. */
  readonly #splits: number[];
  /** By part, round all its finite samples. */
  readonly #spans: Interval[] = [];
  /** By part, what its rounding errors may amount to. */
  readonly #noise: number[];
  readonly #boundsOn: (stretch: Interval) => Interval[];
  readonly #range: Interval;

  constructor(boundsOn: (stretch: Interval) => Interval[], from: number, to: number) {
    [this.#boundsOn, this.#range] = [boundsOn, [from, to]];
    this.#noise = usualNoise(boundsOn, from, to);
    const [start, end] = [this.#sample(from), this.#sample(to)];
    const all = [...start.parts.keys()];
    this.#splits = all.map(() => 0);
    const probes = [start, end].flatMap((sample) => this.#surround(sample, all, WIDE_AT_END));
    const stretches = this.#between(start, end, probes, all);
    for (const stretch of stretches) if (!this.hasTooMany) stretches.push(...this.#split(stretch));
  }

  #sample(x: number): Sample {
    const parts = this.#boundsOn([x, x]);
    parts.forEach(([low, high], part) => {
      const span = (this.#spans[part] ??= [Infinity, -Infinity]);
      if (low < span[0] && low > -Infinity) span[0] = low;
      if (high > span[1] && high < Infinity) span[1] = high;
    });
    return { x, parts };
  }

  /** The stretches from one sample to another, cut at those of `cuts` that lie between. */
  #between(start: Sample, end: Sample, cuts: Sample[], parts: number[]): Stretch[] {
    const samples = [start, ...cuts.filter(({ x }) => x > start.x && x < end.x).sort((a, b) => a.x - b.x), end];
    return samples.slice(1).map((to, index) => {
      const from = samples[index];
      const excess = this.#boundsOn([from.x, to.x]).map((bounds, part) =>
        excessOver(bounds, from.parts[part], to.parts[part]),
      );
      return { ends: [from, to], excess, parts };
    });
  }

  #isMuch(amount: number, part: number): boolean {
    const [least, greatest] = this.#spans[part];
    return amount > HIDDEN * (greatest - least) + ROUNDING * Math.max(-least, greatest) + this.#noise[part];
  }

  #differ(a: Sample, b: Sample, part: number): boolean {
    const gap = Math.max(...a.parts[part].map((bound, end) => Math.abs(bound - b.parts[part][end])));
    return gap < Infinity && this.#isMuch(gap, part);
  }

  /** Just off the middle, so that samples do not keep step with a wave. */
  #middle(start: Sample, end: Sample): Sample {
    return this.#sample(start.x + (end.x - start.x) * 0.49);
  }

  #standsOut(middle: Sample, start: Sample, end: Sample, part: number): boolean {
    return this.#isMuch(excessOver(middle.parts[part], start.parts[part], end.parts[part]), part);
  }

  /** Tells why a part's search does not end. The integral's own samples meet a wave, and loose bounds hide nothing. */
  #holdsLoneSpike(start: Sample, end: Sample, part: number): boolean {
    while (end.x - start.x > NARROWEST * (this.#range[1] - this.#range[0])) {
      const [middle, width] = [this.#middle(start, end), end.x - start.x];
      if (this.#standsOut(middle, start, end, part)) {
        const [low, high] = this.#boundsOn([end.x + width, end.x + ALONE * width])[part];
        return !this.#isMuch(high - low, part) && high >= low;
      }
      const [first, second] = this.#between(start, end, [middle], []);
      if (!second) break;
      [start, end] = (second.excess[part] > first.excess[part] ? second : first).ends;
    }
    return false;
  }

  /** Its halves, if it may hide something. */
  #split({ ends: [start, end], excess, parts }: Stretch): Stretch[] {
    const fraction = (end.x - start.x) / (this.#range[1] - this.#range[0]);
    if (fraction < NARROWEST) return [];
    const hides = (part: number): boolean =>
      this.#isMuch(excess[part], part) && (excess[part] < Infinity || fraction > NEAR_POLE);
    // An end that lies on one spike would hide another of its height.
    const leaps = (part: number): boolean => fraction > NEAR_LEAP && this.#differ(start, end, part);
    const suspects = parts.filter((part) => this.#splits[part] < MOST_SPLITS && (hides(part) || leaps(part)));
    if (!suspects.length) return [];
    for (const part of suspects)
      if (++this.#splits[part] === MOST_SPLITS) this.hasTooMany ||= this.#holdsLoneSpike(start, end, part);
    const middle = this.#middle(start, end);
    const standsOut = (part: number): boolean => excess[part] < Infinity && this.#standsOut(middle, start, end, part);
    const probes = this.#surround(middle, parts.filter(standsOut), WIDE);
    const halves = this.#between(start, end, [middle, ...probes], parts);
    const isLoose = (part: number): boolean =>
      halves.every(
        (half) => half.excess[part] > LOOSE[0] * excess[part] && half.excess[part] < LOOSE[1] * excess[part],
      );
    const rest = parts.filter((part) => !isLoose(part));
    return halves.map((half) => ({ ...half, parts: rest }));
  }

  /** Where one of these parts falls away quickly beside a sample, adds places that close in on it, and returns their samples. */
  #surround(sample: Sample, parts: number[], wide: number): Sample[] {
    const [from, to] = this.#range;
    const found: Sample[] = [];
    // Both sides get the same places, since a sample on a spike's flank may differ little from its foot.
    for (let fraction = wide; parts.length && fraction > NARROWEST; fraction /= 8) {
      const places = [-1, 1]
        .map((side) => sample.x + side * fraction * (to - from))
        .filter((at) => at > from && at < to);
      const probes = places.map((place) => this.#sample(place));
      found.push(...probes);
      if (probes.some((probe) => parts.some((part) => this.#differ(sample, probe, part)))) continue;
      if (fraction === wide) break;
      this.places.push(...found.map((probe) => probe.x));
      return found;
    }
    return [];
  }
}
