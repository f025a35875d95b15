import { idOf } from '../identity.js';
import { clamp } from '../math.js';
import { trueExtremes } from './rounding.js';
import { roundStep } from './ticks.js';

/** Keeps a level far outside the range, or an infinite one, fit to be interpolated. */
const FARTHEST_LEVEL = 1e6;

export interface ColoringOptions {
  /** Evenly spaced sRGB colours, three bytes each. Left out, the colour stays as it is. */
  stops?: Uint8Array;
  /** The values at the first and the last stop. */
  range?: number[] | null;
  /** The least and the greatest of values that are not among the parts, which take the place of theirs as the range. */
  span?: number[];
  /** About how many level lines. */
  contours: number;
  /** What the values are: logarithms, dates, or the places of these categories. */
  kind?: 'log' | 'date' | string[];
}

/** A value at each vertex of some parts, and the colours and level lines that show it. */
export class Coloring<Part = never> {
  readonly stops?: Uint8Array;
  readonly kind?: ColoringOptions['kind'];
  readonly range: number[];
  /** The least and the greatest finite value. */
  readonly extremes: number[];
  /** Between level lines, which lie on its multiples. Zero for none. */
  readonly contourStep: number;
  /** The values belong to the model as one mesh. */
  merged = false;
  /** Points are shaded by their depth, though that darkens some of their colours. */
  shaded = false;

  constructor(
    parts: Part[],
    readonly valuesOf: (part: Part) => ArrayLike<number>,
    { stops, range, span, contours, kind }: ColoringOptions,
  ) {
    const extremes = trueExtremes([...parts.map((part) => valuesOf(part)), ...(span ? [span] : [])]);
    this.extremes = extremes[0] <= extremes[1] ? extremes : [0, 1];
    [this.stops, this.kind] = [stops, kind];
    const [from, to] = (this.range = range ?? span ?? this.extremes);
    this.contourStep = contours && from !== to ? roundStep(Math.abs(to - from), contours) : 0;
  }

  /** The value at level 0, and the change from there to level 1. A range of one value has that in its middle. */
  get scale(): [start: number, length: number] {
    const [from, to] = this.range;
    const length = to - from || Math.abs(from) || 1;
    return [from === to ? from - length / 2 : from, length];
  }

  /** Two numbers for each vertex: its level and 1 or, where it has no value, zeros. */
  levelsOf(part: Part): Float32Array {
    const values = this.valuesOf(part);
    const [start, length] = this.scale;
    const levels = new Float32Array(values.length * 2);
    for (let i = 0; i < values.length; i++) {
      if (Number.isNaN(values[i])) continue;
      levels[i * 2] = clamp((values[i] - start) / length, -FARTHEST_LEVEL, FARTHEST_LEVEL);
      levels[i * 2 + 1] = 1;
    }
    return levels;
  }

  /** Stands for it in the key of a batch. */
  toJSON(): number {
    return idOf(this);
  }
}
