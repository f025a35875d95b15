import { clamp } from '../math.js';

/** An exponent counts as a fraction if its denominator is no larger than this. */
const MAX_DENOMINATOR = 9999;
/** The factorial of a larger number overflows. */
const MAX_FACTORIAL = 171;
/** From here on, five terms of Stirling's series give all of a double's digits. */
const STIRLING_FROM = 16;

/** An odd root of a negative number is real, so `(-8)^(1/3)` is −2 and `(-8)^(2/3)` is 4. */
export function power(base: number, exponent: number): number {
  if (!(base < 0) || Number.isInteger(exponent)) return base ** exponent;
  // The convergents of the exponent's continued fraction are in lowest terms.
  let rest = Math.abs(exponent);
  for (let denominator = 1, previous = 0; denominator <= MAX_DENOMINATOR;) {
    const numerator = Math.round(exponent * denominator);
    if (Math.abs(numerator / denominator - exponent) <= 1e-14 * Math.abs(exponent))
      return denominator % 2 ? (numerator % 2 ? -1 : 1) * (-base) ** exponent : NaN;
    rest = 1 / (rest - Math.floor(rest));
    const next = Math.floor(rest) * denominator + previous;
    previous = denominator;
    denominator = next;
  }
  return NaN;
}

/** Unlike `%`, the result has the sign of the divisor. */
export function modulo(a: number, divisor: number): number {
  const remainder = a % divisor;
  return remainder && remainder < 0 !== divisor < 0 ? remainder + divisor : remainder + 0;
}

/** Between the whole numbers it is Γ(n + 1). A negative whole number has none. */
export function factorial(n: number): number {
  if (n > MAX_FACTORIAL) return Infinity;
  let product = 1;
  if (Number.isInteger(n)) {
    for (let factor = 2; factor <= n; factor++) product *= factor;
    return n < 0 ? NaN : product;
  }
  if (n < -1) return Math.PI / (Math.sin(Math.PI * (n + 1)) * factorial(-1 - n));
  while (n < STIRLING_FROM) product *= ++n;
  const series = [1 / 1188, -1 / 1680, 1 / 1260, -1 / 360, 1 / 12].reduce((sum, term) => sum / (n * n) + term) / n;
  return (Math.sqrt(2 * Math.PI * n) * (n / Math.E) ** n * Math.exp(series)) / product;
}

/** One channel, from 0 to 255, of a colour as CSS's `hsl()` gives it. The channel is strongest at the hue `peak`. */
export const hslChannel =
  (peak: number) =>
  (hue: number, saturation: number, lightness: number): number => {
    const middle = clamp(lightness / 100, 0, 1);
    const swing = clamp(saturation / 100, 0, 1) * Math.min(middle, 1 - middle);
    const away = Math.abs(modulo(hue - peak + 180, 360) - 180);
    return 255 * (middle + swing * clamp((90 - away) / 30, -1, 1));
  };

const bits = new DataView(new ArrayBuffer(8));

/** The finaliser of MurmurHash3, in which each bit of the word changes about half the bits of the result. */
function scramble(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return (word ^ (word >>> 16)) >>> 0;
}

/** From 0 up to 1, and the same for the same seed in every browser. Stored figures depend on these very numbers. */
export function random(seed: number): number {
  // Adding zero turns −0 into 0.
  bits.setFloat64(0, seed + 0);
  return Number.isNaN(seed) ? NaN : scramble(scramble(bits.getUint32(0) + 0x9e3779b9) ^ bits.getUint32(4)) / 2 ** 32;
}
