// How controls print numbers: briefly, but never so briefly that a small or a finely set value reads as another.

/** A part of a vector that is less than this fraction of the largest is what rounding has left of zero. */
const NOISE = 1e-9;

const exponentOf = (value: number): number => Math.floor(Math.log10(Math.abs(value)) + 1e-9);

const withExponent = (value: number): string => value.toExponential().replace('e+', 'e');

/** Three or four significant digits, every digit of a whole number, and as many more as it takes to show `step`. */
export function formatShort(value: number, step = Infinity): string {
  if (!value || !Number.isFinite(value)) return String(value + 0);
  const size = Math.abs(value);
  const usual = size < 1 ? 3 : size < 1e12 ? Math.max(4, exponentOf(value) + 1) : 4;
  const short = Number(value.toPrecision(Math.min(Math.max(usual, exponentOf(value) - exponentOf(step) + 1), 15)));
  return size >= 1e12 || size < 1e-4 ? withExponent(short) : String(short);
}

/** One of `parts`. The two ends of a range get the digits that tell them apart. */
export function formatPart(value: number, parts: number[], step = Infinity): string {
  if (parts.length === 2) return formatShort(value, Math.min(step, Math.abs(parts[1] - parts[0]) / 10 || step));
  return Math.abs(value) < NOISE * Math.max(...parts.map(Math.abs)) ? '0' : formatShort(value, step);
}

/** For a slider, whose text should keep its width: as many decimals as a step of 0.25 needs, and one more for π/8. */
export function formatFixed(value: number, step: number): string {
  const least = Math.max(0, -exponentOf(step));
  if (least > 7 || step >= 1e7) return withExponent(Number(formatShort(value, step)));
  const text = value.toFixed(Number(step.toFixed(least)) === step ? least : least + 1);
  // A value that was set between the steps must not read as zero.
  return Number(text) || Math.abs(value) < step * NOISE ? text.replace(/^-(?=[0.]*$)/, '') : formatShort(value);
}
