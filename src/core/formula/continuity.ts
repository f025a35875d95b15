import type { Primitive } from './primitives.js';
import { apply, constant, inOrder, isConstant, type Scalar } from './scalar.js';
import { random } from './special-functions.js';

// prettier-ignore
const CONTINUOUS = new Set<Scalar['operation']>([
  'constant', 'variable', '+', '-', '*', 'sin', 'cos', 'atan', 'sinh', 'cosh', 'tanh', 'asinh', 'exp',
  'abs', 'min', 'max', 'hypot', 'clamp', 'mix', 'degrees', 'radians',
] satisfies (Primitive | 'constant' | 'variable')[]);

function keepsContinuity({ operation, operands: [, second] }: Scalar): boolean {
  if (operation === '/') return isConstant(second);
  if (operation === '^') return isConstant(second) && Number.isInteger(second.value) && second.value >= 0;
  return CONTINUOUS.has(operation);
}

/** True if their operations alone show that these nodes have no jump, pole or gap. They may still overflow. */
export const areContinuous = (nodes: Scalar[]): boolean => inOrder(nodes).every(keepsContinuity);

/** The operations that jump. */
export const JUMPS = new Set<Scalar['operation']>(['<', '<=', '>', '>=', 'sign', 'floor', 'ceil', 'round', 'mod', '%']);

/** One number that changes whenever any of these whole numbers does. */
export const codeOf = (nodes: Scalar[]): Scalar =>
  nodes.reduce((code, node, index) => apply('+', code, apply('*', node, constant(1 + random(index)))), constant(0));

/** A whole number that changes where a node may jump. */
function branchOf(node: Scalar): Scalar[] {
  const { operation, operands } = node;
  if (operation === 'mod' || operation === '%') return [apply('floor', apply('/', ...operands))];
  if (operation === 'atan2') return [apply('<', operands[0], constant(0))];
  return JUMPS.has(operation) ? [node] : [];
}

/** A number that stays the same within each piece on which these nodes do not jump. Nothing if there is only one. */
export function pieceOf(nodes: Scalar[]): Scalar | undefined {
  const branches = inOrder(nodes).flatMap(branchOf);
  return branches.length ? codeOf(branches) : undefined;
}
