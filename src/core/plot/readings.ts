import { formatTick } from './ticks.js';

/** A reading is shown to this fraction of its range and to this fraction of itself, whichever is finer. */
const [OF_RANGE, OF_ITSELF] = [1 / 200, 1 / 100];
/** A sample with more digits than this was worked out, not written down. */
const MOST_DIGITS = 13;

/** A value between samples. A small one keeps three digits beside a large range, as far as its `error` allows. */
export function formatReading(value: number, range: number, error = 0): string {
  const finest = 10 ** Math.ceil(Math.log10(error));
  const wanted = Math.min(Math.abs(range) * OF_RANGE || Infinity, Math.abs(value) * OF_ITSELF || Infinity);
  const step = Math.max(wanted === Infinity ? 1 : wanted, finest);
  return value === 0 ? '0' : formatTick(finest ? Math.round(value / finest) * finest : value, step);
}

/** A sample's own value, as it was written: the shortest number that is within `error` of it. */
export function formatSample(value: number, range: number, error = Math.abs(value) * Number.EPSILON): string {
  if (Number.isSafeInteger(value)) return String(value);
  if (Math.abs(value) <= error && Number.isFinite(value)) return '0';
  for (let digits = 1; digits <= MOST_DIGITS; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.abs(short - value) <= error) return String(short).replace('e+', 'e');
  }
  return formatReading(value, range);
}
