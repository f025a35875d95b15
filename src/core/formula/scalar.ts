import { PRIMITIVES, type Primitive } from './primitives.js';

/**
 * The one form that every formula is lowered to: a graph of operations on single numbers. Binding a name to a node
 * shares that node, so its work is done once however often the name is read.
 */
export interface Scalar {
  /** Greater than those of its operands. */
  readonly id: number;
  /** A variable is known by its identity. Whoever evaluates the graph gives it its values. */
  readonly operation: Primitive | 'constant' | 'variable';
  readonly operands: Scalar[];
  /** Of a constant. */
  readonly value: number;
  /** Its 1 and 0 stand for true and false. */
  readonly isBoolean: boolean;
}

const GIVES_BOOLEAN = new Set<Primitive>(['<', '<=', '>', '>=', '==', '!=', '&&', '||', '!']);

let lastId = 0;

function node(operation: Scalar['operation'], operands: Scalar[], value: number, isBoolean: boolean): Scalar {
  return { id: ++lastId, operation, operands, value, isBoolean };
}

export const constant = (value: number | boolean): Scalar => node('constant', [], +value, typeof value === 'boolean');

export const variable = (isBoolean = false): Scalar => node('variable', [], NaN, isBoolean);

export const isConstant = ({ operation }: Scalar): boolean => operation === 'constant';

/** An operation on constants is worked out at once. */
export function apply(operation: Primitive, ...operands: Scalar[]): Scalar {
  const isBoolean = operation === '?' ? operands[1].isBoolean && operands[2].isBoolean : GIVES_BOOLEAN.has(operation);
  if (!operands.every(isConstant)) return node(operation, operands, NaN, isBoolean);
  const [a, b, c] = operands.map(({ value }) => value);
  return node('constant', [], PRIMITIVES[operation](a, b, c), isBoolean);
}

/** These nodes and all that they need, each after its operands. A graph may be too deep for recursion. */
export function inOrder(roots: Scalar[]): Scalar[] {
  const nodes = new Set(roots);
  for (const { operands } of nodes) for (const operand of operands) nodes.add(operand);
  return [...nodes].sort((a, b) => a.id - b.id);
}
