import { maskBrackets } from '../brackets.js';
import type { BoundFormula } from '../formula/sampler.js';
import { FormulaError } from '../formula/tree.js';

/** Surfaces take this many samples at most: 1,482 cells each way, or 129 in each of three. */
export const MAX_SAMPLES = 2_200_000;
/** Curves and fields are drawn as marks, which take far more memory each. */
export const MAX_MARKS = 100_000;

export const XYZ = ['x', 'y', 'z'];

/** A free variable, and the values that it runs through. */
export interface Span {
  name: string;
  from: number;
  to: number;
  cells: number;
  /** Its ends as formulas of the other variable. `from` and `to` are then 0 and 1. */
  ends?: BoundFormula[];
}

/** One entry of a `range` attribute: its name, and where in the text each end stands. */
export interface RangeEntry {
  name: string;
  ends: [start: number, end: number][];
}

/** Reads "x: -pi..pi; y: 0..k". A comma or a new line may stand for the semicolon. */
export function readRange(text: string): RangeEntry[] {
  const entries: RangeEntry[] = [];
  let start = 0;
  // A sum within an end has a range of its own.
  const outer = maskBrackets(text);
  const isBalanced = text.split('(').length === text.split(')').length;
  for (const entry of (isBalanced ? outer : text).split(/;|[,\n](?=\s*[\p{L}_][^\s:=;,.]*\s*[:=])/u)) {
    const [, head, name, from] = /^(\s*([^\s:=]+)\s*[:=])(.*?)\.\./s.exec(entry) ?? [];
    if (head) {
      if (entries.some((other) => other.name === name)) throw new FormulaError(`it names ${name} twice.`, start);
      const dots = start + head.length + from.length;
      entries.push({
        name,
        ends: [
          [start + head.length, dots],
          [dots + 2, start + entry.length],
        ],
      });
    } else if (entry.trim())
      throw new FormulaError('write each name with its ends, as in "x: -1..1; y: 0..2pi".', start);
    start += entry.length + 1;
  }
  return entries;
}

/** Where each variable is sampled. Throws a `RangeError` where that comes to more than `limit` samples. */
export function linesOf(spans: Span[], limit: number): Float64Array[] {
  const samples = spans.reduce((product, { cells }) => product * (cells + 1), 1);
  if (samples > limit) {
    const [asked, most] = [samples, limit].map((count) => count.toLocaleString('en'));
    throw new RangeError(`The plot asks for ${asked} samples, and the limit is ${most}. Lower its segments.`);
  }
  return spans.map(({ from, to, cells }) =>
    new Float64Array(cells + 1).map((_, index) => (index === cells ? to : from + ((to - from) * index) / cells)),
  );
}

/** The values at these fractions of the sorted finite ones, estimated from a thousand that are spread evenly. */
export function quantiles(values: Float64Array, ...fractions: number[]): number[] {
  const golden = (Math.sqrt(5) - 1) / 2;
  const some =
    values.length <= 1000
      ? values
      : new Float64Array(1000).map((_, index) => values[Math.floor(((index * golden) % 1) * values.length)]);
  const sorted = some.filter(Number.isFinite).sort();
  return fractions.map((fraction) => sorted[Math.round(fraction * (sorted.length - 1))] ?? 0);
}

/** The least and the greatest finite value; Infinity and −Infinity if there is none. */
export function extremesOf(values: ArrayLike<number>): [number, number] {
  let least = Infinity;
  let greatest = -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value < least && value > -Infinity) least = value;
    if (value > greatest && value < Infinity) greatest = value;
  }
  return [least, greatest];
}
