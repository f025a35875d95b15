// What a field's values suggest for a tag that sets nothing.
import type { Field } from './field.js';

const [SAMPLES, BINS] = [2 ** 15, 64];
/** This fraction of the values is left out at either end of the range, so that a few stray voxels cannot set it. */
const STRAYS = 0.005;
/** There is a background if this fraction of the voxels lies within `NARROW` of the range from one low value. */
const [BACKGROUND, NARROW] = [0.2, 0.04];
const GOLDEN = (Math.sqrt(5) - 1) / 2;

export interface Survey {
  /** Starts above the background, where there is one. */
  range: [number, number];
  /** What best parts the low values from the high ones. */
  level: number;
  /** How many of the samples fall in each equal part of the field's extremes. */
  histogram: Uint32Array;
}

/** Sorted. They are spread evenly, in no step that a grid could share. */
function samplesOf({ voxels, slope, intercept }: Field): Float64Array {
  const { length } = voxels;
  return new Float64Array(Math.min(length, SAMPLES))
    .map((_, at) => voxels[length > SAMPLES ? Math.floor(((at * GOLDEN) % 1) * length) : at] * slope + intercept)
    .filter(Number.isFinite)
    .sort();
}

/** How many of the sorted values make the lower class, by Otsu's method. */
function lowerClass(sorted: Float64Array): number {
  const total = sorted.reduce((sum, value) => sum + value, 0);
  let [best, most, sum] = [0, 0, 0];
  for (let count = 1; count < sorted.length; count++) {
    sum += sorted[count - 1];
    const rest = sorted.length - count;
    const between = count * rest * (sum / count - (total - sum) / rest) ** 2;
    if (between > most && sorted[count] > sorted[count - 1]) [best, most] = [count, between];
  }
  return best;
}

const quantile = (sorted: Float64Array, fraction: number): number => sorted[Math.round(fraction * (sorted.length - 1))];

/** All of the values. A single one lies at the top of its range, so that it shows. */
export const wholeRange = ([least, greatest]: number[]): [number, number] =>
  least < greatest ? [least, greatest] : greatest > 0 ? [0, greatest] : [greatest, greatest + 1];

export function survey(field: Field, extremes: number[]): Survey {
  const samples = samplesOf(field);
  const [least, greatest] = extremes;
  const histogram = new Uint32Array(BINS);
  for (const value of samples)
    histogram[Math.min(Math.floor(((value - least) / (greatest - least || 1)) * BINS), BINS - 1)]++;

  const [low, high] = [quantile(samples, STRAYS), quantile(samples, 1 - STRAYS)];
  const count = lowerClass(samples.map((value) => Math.min(Math.max(value, low), high)));
  if (!count) return { range: wholeRange(extremes), level: (least + greatest) / 2, histogram };
  const level = (samples[count - 1] + Math.min(samples[count], high)) / 2;
  const usual = samples[count >> 1];
  const near = samples.filter((value) => Math.abs(value - usual) <= NARROW * (high - low)).length;
  if (near < BACKGROUND * samples.length) return { range: [low, high], level, histogram };
  // A third of the way to the level clears the noise of a scan's air, and keeps its faint tissue.
  return { range: [usual + (level - usual) / 3, quantile(samples.subarray(count), 1 - STRAYS)], level, histogram };
}
