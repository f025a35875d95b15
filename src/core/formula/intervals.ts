// Interval arithmetic: bounds on all that an operation gives while its operands stay within theirs.
import { PRIMITIVES, type Primitive } from './primitives.js';

/** NaN where nothing is known. */
export type Interval = [low: number, high: number];

export const UNKNOWN: Interval = [NaN, NaN];
const UNBOUNDED: Interval = [-Infinity, Infinity];

const hull = (...values: number[]): Interval => [Math.min(...values), Math.max(...values)];
const holdsZero = ([low, high]: Interval): boolean => low <= 0 && high >= 0;
const sizeOf = (a: Interval): Interval => [
  holdsZero(a) ? 0 : Math.min(Math.abs(a[0]), Math.abs(a[1])),
  Math.max(-a[0], a[1]),
];
const fromZero = ([low, high]: Interval): Interval => [Math.max(low, 0), high];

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
  const passes = (phase: number): boolean =>
    Math.ceil((a[0] - phase) / (2 * Math.PI)) <= Math.floor((a[1] - phase) / (2 * Math.PI));
  const [low, high] = atCorners(name, a);
  return [passes(top + Math.PI) ? -1 : low, passes(top) ? 1 : high];
}

function power(a: Interval, b: Interval): Interval {
  if (b[0] !== b[1] || !Number.isInteger(b[0])) return a[0] < 0 ? UNKNOWN : atCorners('^', a, b);
  return b[0] < 0 && holdsZero(a) ? UNBOUNDED : atCorners('^', b[0] % 2 ? a : sizeOf(a), b);
}

function remainder(a: Interval, b: Interval): Interval {
  if (b[0] !== b[1]) return UNKNOWN;
  return Math.floor(a[0] / b[0]) === Math.floor(a[1] / b[0]) ? atCorners('mod', a, b) : hull(0, b[0]);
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
  sqrt: (a) => atCorners('sqrt', fromZero(a)),
  sin: (a) => wave('sin', a, Math.PI / 2),
  cos: (a) => wave('cos', a, 0),
  mod: remainder,
};

const NOT_MONOTONIC = new Set<Primitive>(['tan', 'atan2', '%', 'random', 'factorial', 'red', 'green', 'blue']);

export function enclose(name: Primitive, [a, b, c]: Interval[]): Interval {
  return RULES[name]?.(a, b, c) ?? (NOT_MONOTONIC.has(name) ? UNKNOWN : atCorners(name, a, b, c));
}
