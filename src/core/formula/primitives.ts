import { clamp, RADIANS } from '../math.js';
import { factorial, hslChannel, modulo, power, random } from './special-functions.js';

type OfNumbers = (a: number, b: number, c: number) => number;

// prettier-ignore
const FROM_MATH = [
  'sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'sinh', 'cosh', 'tanh', 'asinh', 'acosh', 'atanh',
  'exp', 'log', 'log2', 'log10', 'sqrt', 'cbrt', 'abs', 'sign', 'floor', 'ceil', 'round',
] as const;

/** Those that a formula calls by name. Each takes as many values as it declares. */
export const NAMED = {
  ...(Object.fromEntries(FROM_MATH.map((name) => [name, Reflect.get(Math, name)])) as Pick<
    Math,
    (typeof FROM_MATH)[number]
  >),
  mod: modulo,
  random,
  clamp,
  degrees: (angle) => angle / RADIANS,
  radians: (angle) => angle * RADIANS,
  mix: (from, to, fraction) => from * (1 - fraction) + to * fraction,
  smoothstep(from, to, x) {
    const fraction = clamp((x - from) / (to - from), 0, 1);
    return fraction * fraction * (3 - 2 * fraction);
  },
} satisfies Record<string, OfNumbers>;

const UNNAMED = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '^': power,
  '<': (a, b) => +(a < b),
  '<=': (a, b) => +(a <= b),
  '>': (a, b) => +(a > b),
  '>=': (a, b) => +(a >= b),
  '==': (a, b) => +(a === b),
  '!=': (a, b) => +(a !== b),
  '&&': (a, b) => (a && b ? 1 : 0),
  '||': (a, b) => (a || b ? 1 : 0),
  '!': (a) => +!a,
  '?': (condition, ifTrue, ifFalse) => (condition ? ifTrue : ifFalse),
  min: (a, b) => Math.min(a, b),
  max: (a, b) => Math.max(a, b),
  hypot: (a, b) => Math.hypot(a, b),
  factorial,
  red: hslChannel(0),
  green: hslChannel(120),
  blue: hslChannel(240),
} satisfies Record<string, OfNumbers>;

export type Primitive = keyof typeof NAMED | keyof typeof UNNAMED;

/** What each operation of the scalar form means. It ignores any operands beyond its own. */
export const PRIMITIVES: Record<Primitive, OfNumbers> = { ...NAMED, ...UNNAMED };
