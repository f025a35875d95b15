import { tickStep, ticks } from 'd3-array';
import { format, precisionFixed, precisionRound } from 'd3-format';

/** The step of 1, 2 or 5 times a power of ten that cuts a length into about `count` parts. */
export const roundStep = (length: number, count: number): number => tickStep(0, length, count);

/** The multiples of `step` from `low` to `high`. */
export function multiplesIn(low: number, high: number, step: number): number[] {
  const [first, last] = [Math.ceil(low / step - 1e-6), Math.floor(high / step + 1e-6)];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step + 0);
}

/** A number rounded to the leading digit of `step`, with an exponent only where that step is very large or small. */
export function formatTick(value: number, step: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'no value' : value > 0 ? '∞' : '-∞';
  const unit = Number(`1e${Math.floor(Math.log10(step) + 1e-9)}`);
  if (Math.abs(value) < unit / 2) return '0';
  const isPlain = unit < 1e5 && (unit > 1e-5 || Math.abs(value) >= 1e-3);
  const digits = Math.min(precisionRound(unit, Math.abs(value) + unit) - 1, 16);
  // A hyphen for the minus sign, so that a number can be copied into an attribute.
  return format(isPlain ? `.${precisionFixed(unit)}f` : `.${digits}~e`)(value)
    .replace('−', '-')
    .replace('e+', 'e');
}

export interface Tick {
  value: number;
  text: string;
}

/** About `count` ticks at round values from one end to the other. Equal ends have one tick. */
export function ticksOf(from: number, to: number, count: number): Tick[] {
  if (from === to) return [{ value: from, text: String(Number(from.toPrecision(7))) }];
  const step = roundStep(Math.abs(to - from), count);
  // An end that rounding has left just short of a tick still gets it.
  const slack = step * 1e-6;
  return ticks(Math.min(from, to) - slack, Math.max(from, to) + slack, count).map((value) => ({
    value,
    text: formatTick(value, step),
  }));
}
