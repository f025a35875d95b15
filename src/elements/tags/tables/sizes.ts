import { gather, type DataColumn } from '../../../core/data/data-table.js';
import { extremesOf } from '../../../core/plot/lattice.js';
import { ticksOf } from '../../../core/plot/ticks.js';

/** In CSS pixels. No dot is smaller, so that no row goes unseen. */
const [LEAST, GREATEST] = [3, 44];

export interface Sizes {
  title: string;
  /** In CSS pixels, for each row. */
  diameters: Float32Array;
  largest: number;
  /** A few round values for the key, the greatest first. */
  samples: { text: string; diameter: number }[];
}

/** A dot's area rises evenly with its value: from nothing at zero or, with a `range`, from the least value on. */
export function sizesOf({ name, values }: DataColumn, rows: Uint32Array, range: number[] | null): Sizes {
  const [low, high] = extremesOf(gather(values, rows));
  const isFromZero = !range && low >= 0;
  const [from, [least, largest]] = [isFromZero ? 0 : low, range ?? [LEAST, GREATEST]];
  const start = isFromZero ? 0 : least ** 2;
  const diameterOf = (value: number): number => {
    const fraction = high > from ? Math.min(Math.max((value - from) / (high - from), 0), 1) : 1;
    const diameter = Math.sqrt(start + (largest ** 2 - start) * fraction);
    return Number.isNaN(value) ? least : isFromZero ? Math.max(diameter, least) : diameter;
  };
  const top = ticksOf(low, high, 4).at(-1)?.value ?? high;
  const wanted =
    low >= 0 && low < top / 10
      ? [top, ...[4, 20].map((share) => Number((top / share).toPrecision(1)))]
      : ticksOf(low, high, 3)
          .map(({ value }) => value)
          .reverse();
  const format = new Intl.NumberFormat('en', {
    notation: high >= 1e6 ? 'compact' : 'standard',
    maximumSignificantDigits: 6,
  });
  const samples = wanted
    .filter((value) => value >= low && value <= high)
    .map((value) => ({ text: format.format(value), diameter: diameterOf(value) }));
  return { title: name, diameters: Float32Array.from(values, diameterOf), largest: Math.max(least, largest), samples };
}
