// Interval arithmetic: bounds on all that an operation gives while its operands stay within theirs.
import { PRIMITIVES, type Primitive } from './primitives.js';

/** NaN where nothing is known. */
export type Interval = [low: number, high: number];

export const UNKNOWN: Interval = [NaN, NaN];
const UNBOUNDED: Interval = [-Infinity, Infinity];
/** The least factorial of a number above −1. */
const LOWEST = { at: 0.4616321449683623, value: 0.8856031944108887 };

export const hull = (...values: number[]): Interval => [Math.min(...values), Math.max(...values)];
const holdsZero = ([low, high]: Interval): boolean => low <= 0 && high >= 0;
const sizeOf = (a: Interval): Interval => [
  holdsZero(a) ? 0 : Math.min(Math.abs(a[0]), Math.abs(a[1])),
  Math.max(-a[0], a[1]),
];
export const only = (value: number): Interval => [value, value];

/** For a monotonic function that has values only from `least` to `most`. Loose bounds may reach past those. */
const onDomain =
  (name: Primitive, least: number, most = Infinity) =>
  ([low, high]: Interval, b?: Interval): Interval =>
    atCorners(name, [Math.max(low, least), Math.min(high, most)], b);

/** Whether it holds `phase`, or a place whole periods away. */
const passes = ([low, high]: Interval, phase: number, period: number): boolean =>
  Math.ceil((low - phase) / period) <= Math.floor((high - phase) / period);

/** For an operation that only rises or only falls with each operand, while the others stay. */
function atCorners(name: Primitive, a: Interval, b?: Interval, c?: Interval): Interval {
  const f = PRIMITIVES[name];
  const across = (z: number): Interval =>
    b
      ? hull(f(a[0], b[0], z), f(a[0], b[1], z), f(a[1], b[0], z), f(a[1], b[1], z))
      : hull(f(a[0], 0, 0), f(a[1], 0, 0));
  return c ? hull(...across(c[0]), ...across(c[1])) : across(0);
}

/** Of a sine or a cosine, which is 1 at `top`. */
function wave(name: Primitive, a: Interval, top: number): Interval {
  const [low, high] = atCorners(name, a);
  return [passes(a, top + Math.PI, 2 * Math.PI) ? -1 : low, passes(a, top, 2 * Math.PI) ? 1 : high];
}

function power(a: Interval, b: Interval): Interval {
  const atMinusOne = b[0] === b[1] ? PRIMITIVES['^'](-1, b[0], 0) : NaN;
  if (Number.isNaN(atMinusOne)) return onDomain('^', 0)(a, b);
  return b[0] < 0 && holdsZero(a) ? UNBOUNDED : atCorners('^', atMinusOne < 0 ? a : sizeOf(a), b);
}

/** Of `a - b round(a / b)`, whose bounds are `widest` where the rounding changes. */
function remainder(a: Interval, b: Interval, round: (x: number) => number, widest: Interval): Interval {
  const [low, high] = enclose('/', [a, b]).map(round);
  return low === high ? atCorners('-', a, atCorners('*', b, only(low))) : widest;
}

function factorial(a: Interval): Interval {
  if (!(a[0] < -1))
    return hull(...atCorners('factorial', a), ...(a[0] < LOWEST.at && a[1] > LOWEST.at ? [LOWEST.value] : []));
  if (a[1] >= -1) return UNBOUNDED;
  // Euler's reflection formula.
  const mirrored = atCorners('-', only(-1), a);
  const sine = wave('sin', atCorners('*', mirrored, only(-Math.PI)), Math.PI / 2);
  return enclose('/', [only(Math.PI), atCorners('*', sine, factorial(mirrored))]);
}

function equal(a: Interval, b: Interval): Interval {
  const gap = atCorners('-', a, b);
  return Number.isNaN(gap[0]) ? UNKNOWN : [Number(gap[0] === 0 && gap[1] === 0), Number(holdsZero(gap))];
}

const RULES: Partial<Record<Primitive, (a: Interval, b: Interval, c: Interval) => Interval>> = {
  '*': (a, b) => (a === b ? power(a, [2, 2]) : atCorners('*', a, b)),
  '/': (a, b) => (holdsZero(b) ? UNBOUNDED : atCorners('/', a, b)),
  '^': power,
  '?': (a, b, c) => (!holdsZero(a) ? b : a[0] === a[1] ? c : hull(...b, ...c)),
  '==': equal,
  '!=': (a, b) => atCorners('!', equal(a, b)),
  abs: sizeOf,
  cosh: (a) => atCorners('cosh', sizeOf(a)),
  hypot: (a, b) => atCorners('hypot', sizeOf(a), sizeOf(b)),
  sqrt: onDomain('sqrt', 0),
  log: onDomain('log', 0),
  log2: onDomain('log2', 0),
  log10: onDomain('log10', 0),
  acosh: onDomain('acosh', 1),
  asin: onDomain('asin', -1, 1),
  acos: onDomain('acos', -1, 1),
  atanh: onDomain('atanh', -1, 1),
  sin: (a) => wave('sin', a, Math.PI / 2),
  cos: (a) => wave('cos', a, 0),
  tan: (a) => (passes(a, Math.PI / 2, Math.PI) ? UNBOUNDED : atCorners('tan', a)),
  atan2: (y, x) => (y[0] < 0 && y[1] >= 0 && x[0] <= 0 ? [-Math.PI, Math.PI] : atCorners('atan2', y, x)),
  mod: (a, b) => remainder(a, b, Math.floor, hull(0, ...b)),
  '%': (a, b) => remainder(a, b, Math.trunc, hull(0, ...a.map((end) => Math.sign(end) * sizeOf(b)[1]))),
  factorial,
};

const NOT_MONOTONIC = new Set<Primitive>(['random', 'red', 'green', 'blue']);

export function enclose(name: Primitive, [a, b, c]: Interval[]): Interval {
  return RULES[name]?.(a, b, c) ?? (NOT_MONOTONIC.has(name) ? UNKNOWN : atCorners(name, a, b, c));
}
