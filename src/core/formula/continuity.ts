import type { Primitive } from './primitives.js';
import { inOrder, isConstant, type Scalar } from './scalar.js';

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
