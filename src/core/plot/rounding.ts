import { extremesOf } from './lattice.js';

/** Values that differ by less than this fraction of their size differ only by rounding. */
const RELATIVE_NOISE = 1e-12;
/** What is left when terms of ordinary size cancel is no larger than this. */
const CANCELLED = 1e-13;

/** A remainder of cancellation has a few bits. A measured value that small, such as a charge, uses all of its own. */
function hasFewBits(values: ArrayLike<number>): boolean {
  for (let i = 0; i < values.length; i++) if ((values[i] * 2 ** 64) % 1) return false;
  return true;
}

/**
 * The least and the greatest finite value. Where only rounding sets them apart, as in sin²(x) + cos²(x), both are the
 * constant that was meant.
 */
export function trueExtremes(columns: ArrayLike<number>[]): [number, number] {
  const [least, greatest] = extremesOf(columns.flatMap(extremesOf));
  // Whole numbers, such as times in microseconds, are exact however close they are.
  if (least >= greatest || (Number.isSafeInteger(least) && Number.isSafeInteger(greatest))) return [least, greatest];
  const size = Math.max(-least, greatest);
  if (size < CANCELLED && columns.every(hasFewBits)) return [0, 0];
  const middle = Number(((least + greatest) / 2).toPrecision(12));
  return greatest - least < RELATIVE_NOISE * size ? [middle, middle] : [least, greatest];
}
