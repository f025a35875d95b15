import { RADIANS } from '../math.js';
import type { Primitive } from './primitives.js';
import { apply, constant, inOrder, isConstant, type Scalar, type Slope } from './scalar.js';
import { FormulaError } from './tree.js';

type Operand = Scalar | number;

const op = (operation: Primitive, ...operands: Operand[]): Scalar =>
  apply(operation, ...operands.map((operand) => (typeof operand === 'number' ? constant(operand) : operand)));

const isOne = (node: Scalar): boolean => isConstant(node) && node.value === 1;
const squared = (x: Operand): Scalar => op('*', x, x);

export const addSlopes = (a: Slope, b: Slope): Slope => (a && b ? op('+', a, b) : (a ?? b));

export const scaleSlope = (slope: Scalar, factor: Scalar): Scalar =>
  isOne(slope) ? factor : isOne(factor) ? slope : op('*', factor, slope);

/** A derivative by one operand, from the operands and then the result. */
type Partial = (...operandsAndResult: Scalar[]) => Operand;

const fractionOf = (from: Scalar, to: Scalar, x: Scalar): Scalar =>
  op('clamp', op('/', op('-', x, from), op('-', to, from)), 0, 1);

function smoothstepSlope(from: Scalar, to: Scalar, x: Scalar): Scalar {
  const fraction = fractionOf(from, to, x);
  return op('/', op('*', op('*', 6, fraction), op('-', 1, fraction)), op('-', to, from));
}

/** What is left out is constant between its jumps, as `floor` and the comparisons are. */
const PARTIALS: { [Name in Primitive]?: Partial[] } = {
  '+': [() => 1, () => 1],
  '-': [() => 1, () => -1],
  '*': [(_, b) => b, (a) => a],
  '/': [(_, b) => op('/', 1, b), (_, b, y) => op('/', op('*', -1, y), b)],
  '%': [() => 1, (a, b, y) => op('/', op('-', y, a), b)],
  mod: [() => 1, (a, b, y) => op('/', op('-', y, a), b)],
  '^': [
    (a, b) => {
      if (!isConstant(b)) return op('?', b, op('*', b, op('^', a, op('-', b, 1))), 0);
      return b.value && op('*', b, b.value === 2 ? a : op('^', a, b.value - 1));
    },
    (a, _, y) => op('?', op('==', y, 0), 0, op('*', y, op('log', a))),
  ],
  sin: [(x) => op('cos', x)],
  cos: [(x) => op('*', -1, op('sin', x))],
  tan: [(_, y) => op('+', 1, squared(y))],
  asin: [(x) => op('/', 1, op('sqrt', op('-', 1, squared(x))))],
  acos: [(x) => op('/', -1, op('sqrt', op('-', 1, squared(x))))],
  atan: [(x) => op('/', 1, op('+', 1, squared(x)))],
  atan2: [
    (y, x) => op('/', x, op('+', squared(x), squared(y))),
    (y, x) => op('/', op('*', -1, y), op('+', squared(x), squared(y))),
  ],
  sinh: [(x) => op('cosh', x)],
  cosh: [(x) => op('sinh', x)],
  tanh: [(x) => op('/', 1, squared(op('cosh', x)))],
  asinh: [(x) => op('/', 1, op('hypot', x, 1))],
  acosh: [(x) => op('/', 1, op('sqrt', op('-', squared(x), 1)))],
  atanh: [(x) => op('/', 1, op('-', 1, squared(x)))],
  exp: [(_, y) => y],
  log: [(x) => op('/', 1, x)],
  log2: [(x) => op('/', Math.LOG2E, x)],
  log10: [(x) => op('/', Math.LOG10E, x)],
  sqrt: [(_, y) => op('/', 0.5, y)],
  cbrt: [(_, y) => op('/', 1 / 3, squared(y))],
  abs: [(x) => op('sign', x)],
  hypot: [(a, _, y) => op('/', a, y), (_, b, y) => op('/', b, y)],
  degrees: [() => 1 / RADIANS],
  radians: [() => RADIANS],
  mix: [(_, __, fraction) => op('-', 1, fraction), (_, __, fraction) => fraction, (from, to) => op('-', to, from)],
  smoothstep: [
    (from, to, x) => op('*', smoothstepSlope(from, to, x), op('-', fractionOf(from, to, x), 1)),
    (from, to, x) => op('*', smoothstepSlope(from, to, x), op('*', -1, fractionOf(from, to, x))),
    smoothstepSlope,
  ],
};

function slopeOf(node: Scalar, slopes: Slope[]): Slope {
  const { operation, operands } = node;
  if (typeof operation !== 'string') return operation.slope(node, slopes);
  // A choice must not multiply the slope that it passes over by 0, since that may be NaN.
  const [a, b, c] = slopes.map((slope) => slope ?? 0);
  const [x, y, z] = operands;
  if (operation === '?') return b || c ? op('?', x, b, c) : undefined;
  if (operation === 'min' || operation === 'max') return op('?', op(operation === 'min' ? '<=' : '>=', x, y), a, b);
  if (operation === 'clamp') return op('?', op('>', op('max', x, y), z), c, op('?', op('<', x, y), b, a));
  if (operation === 'factorial' || operation === 'random')
    throw new FormulaError(`${operation === 'random' ? 'random(x)' : 'x!'} cannot be differentiated by x.`);
  return PARTIALS[operation as Primitive]?.reduce((sum: Slope, partial, index) => {
    const slope = slopes[index];
    const factor = slope && partial(...operands, node);
    return factor ? addSlopes(sum, scaleSlope(slope, typeof factor === 'number' ? constant(factor) : factor)) : sum;
  }, undefined);
}

/** The exact derivative of a graph, given those of the nodes that vary. */
export function derivative(root: Scalar, given: ReadonlyMap<Scalar, Slope>): Slope {
  const slopes = new Map(given);
  for (const node of inOrder([root], given)) {
    const own = given.has(node) ? [] : node.operands.map((operand) => slopes.get(operand));
    if (own.some(Boolean)) slopes.set(node, slopeOf(node, own));
  }
  return slopes.get(root);
}
