/** Starts and ends gently. */
export const ease = (fraction: number): number => fraction * fraction * (3 - 2 * fraction);

type Numbers = number | Numbers[];

const haveOneShape = (a: unknown, b: unknown): boolean =>
  Array.isArray(a) && Array.isArray(b)
    ? a.length === b.length && a.every((part, at) => haveOneShape(part, b[at]))
    : Number.isFinite(a) && Number.isFinite(b);

const mixNumbers = (from: Numbers, to: Numbers, fraction: number): Numbers =>
  typeof from === 'number'
    ? from + ((to as number) - from) * fraction
    : from.map((part, at) => mixNumbers(part, (to as Numbers[])[at], fraction));

/** That fraction of the way between two numbers, vectors or lists of points. Anything else switches at once. */
export const mix = <Value>(from: unknown, to: Value, fraction: number): Value =>
  haveOneShape(from, to) ? (mixNumbers(from as Numbers, to as Numbers, fraction) as Value) : to;
