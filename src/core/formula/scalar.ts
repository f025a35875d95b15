import type { Interval } from './intervals.js';
import { PRIMITIVES, type Primitive } from './primitives.js';
import { FormulaError } from './tree.js';
import { spend } from './work.js';

/** The derivative of a node. Nothing stands for zero, so that a constant never multiplies an infinity. */
export type Slope = Scalar | undefined;

/** An operation that has a loop or a table inside, such as a sum or the solution of a differential equation. */
export interface Routine {
  run(operands: number[]): number;
  /** On what it gives while its operands stay within theirs. */
  bounds(operands: Interval[]): Interval;
  /** `slopes` are those of the node's operands. */
  slope(node: Scalar, slopes: Slope[]): Slope;
}

/**
 * The one form that every formula is lowered to: a graph of operations on single numbers. Binding a name to a node
 * shares that node, so its work is done once however often the name is read.
 */
export interface Scalar {
  /** Greater than those of its operands. */
  readonly id: number;
  /** A variable is known by its identity. Whoever evaluates the graph gives it its values. */
  readonly operation: Primitive | Routine | 'constant' | 'variable';
  readonly operands: Scalar[];
  /** Of a constant. Text is carried here too, since it can only be compared and chosen. */
  readonly value: number;
  /** A boolean is 1 or 0. */
  readonly type: 'number' | 'boolean' | 'string';
}

const GIVES_BOOLEAN = new Set<Primitive>(['<', '<=', '>', '>=', '==', '!=', '&&', '||', '!']);
/** Making a node takes about as long as this many steps of arithmetic. */
const NODE_WORK = 100;

let lastId = 0;

function node(operation: Scalar['operation'], operands: Scalar[], value: number, type: Scalar['type']): Scalar {
  spend(NODE_WORK);
  return { id: ++lastId, operation, operands, value, type };
}

export const constant = (value: number | boolean | string): Scalar =>
  node('constant', [], typeof value === 'boolean' ? +value : (value as number), typeof value as Scalar['type']);

export const variable = (type: Scalar['type'] = 'number'): Scalar => node('variable', [], NaN, type);

export const isConstant = ({ operation }: Scalar): boolean => operation === 'constant';

const isText = ({ type }: Scalar): boolean => type === 'string';

function typeOf(operation: Primitive | Routine, operands: Scalar[]): Scalar['type'] {
  if (operands.some(isText)) {
    const mayTakeText = operation === '==' || operation === '!=' || (operation === '?' && !isText(operands[0]));
    if (!mayTakeText || !operands.slice(-2).every(isText))
      throw new FormulaError('text can only be compared with other text, by == or !=.');
  }
  if (operation === '?') return operands[1].type === operands[2].type ? operands[1].type : 'number';
  return GIVES_BOOLEAN.has(operation as Primitive) ? 'boolean' : 'number';
}

/** An operation on constants is worked out at once. */
export function apply(operation: Primitive | Routine, ...operands: Scalar[]): Scalar {
  const type = typeOf(operation, operands);
  if (!operands.every(isConstant)) return node(operation, operands, NaN, type);
  const values = operands.map(({ value }) => value);
  const [a, b, c] = values;
  return node(
    'constant',
    [],
    typeof operation === 'string' ? PRIMITIVES[operation](a, b, c) : operation.run(values),
    type,
  );
}

/** These nodes and all that they need, each after its operands. It does not look below `leaves`. */
export function inOrder(roots: Scalar[], leaves?: { has(node: Scalar): boolean }): Scalar[] {
  // A graph may be too deep for recursion.
  const nodes = new Set(roots);
  for (const each of nodes) if (!leaves?.has(each)) for (const operand of each.operands) nodes.add(operand);
  return [...nodes].sort((a, b) => a.id - b.id);
}

/** The same graph, with each of the nodes `from` replaced by that of `to`. */
export function substitute(root: Scalar, from: Scalar[], to: Scalar[]): Scalar {
  const replaced = new Map(from.map((old, index) => [old, to[index]]));
  for (const each of inOrder([root], replaced)) {
    if (replaced.has(each) || !each.operands.some((operand) => replaced.has(operand))) continue;
    const operands = each.operands.map((operand) => replaced.get(operand) ?? operand);
    replaced.set(each, apply(each.operation as Primitive, ...operands));
  }
  return replaced.get(root) ?? root;
}

/** The nodes of a graph that change with one of `sources`, those included. */
export function dependents(root: Scalar, sources: Scalar[]): Set<Scalar> {
  const found = new Set(sources);
  for (const each of inOrder([root], found)) if (each.operands.some((operand) => found.has(operand))) found.add(each);
  return found;
}
