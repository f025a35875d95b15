/** One part, a vector of parts, or a list of points. */
export type Shaped<Part> = Part | Part[] | Part[][];

/** A colour is a vector of four: red, green and blue from 0 to 255, and an opacity from 0 to 1. */
export type Value = Shaped<number> | boolean | string;

export type Comparison = '<' | '<=' | '>' | '>=' | '==' | '!=';

/** Between two vectors, `×` is the cross product and `·` the dot product; otherwise both are `*`. */
export type Operator = '+' | '-' | '*' | '×' | '·' | '/' | '%' | '^' | '&&' | '||' | Comparison;

export type LoopKind = 'sum' | 'product' | 'integral';

export interface LoopRange {
  name: string;
  from: Tree;
  to: Tree;
}

/** A parsed formula. `at` is the index in the text, for messages. */
export type Tree = { at: number } & (
  | { type: 'number'; value: number }
  | { type: 'text'; text: string }
  | { type: 'name'; name: string }
  | { type: 'unary'; operator: '-' | '!' | '|' | 'sqrt' | 'radians' | 'factorial'; operand: Tree }
  | { type: 'binary'; operator: Operator; left: Tree; right: Tree }
  | { type: 'chain'; operators: Comparison[]; items: Tree[] }
  | { type: 'choice'; condition: Tree; ifTrue: Tree; ifFalse: Tree }
  /** Only a function that the author has declared has `primes`, the order of its derivative. */
  | { type: 'call'; name: string; items: Tree[]; primes?: number }
  | { type: 'loop'; kind: LoopKind; body: Tree; ranges: LoopRange[] }
  | { type: 'list'; items: Tree[] }
  | { type: 'component'; operand: Tree; axis: number }
);

export type TreeOf<Type> = Extract<Tree, { type: Type }>;

/** A mistake in a formula, as a sentence for its author. */
export class FormulaError extends Error {
  /** The result to show meanwhile, where the last good one would mislead. */
  value?: Value;

  constructor(
    message: string,
    /** The index in the text, where it has one place. */
    public at?: number,
  ) {
    super(message);
  }
}

export const AXES = 'xyzw';

function childrenOf(tree: Tree): Tree[] {
  if ('items' in tree) return tree.items;
  if ('operand' in tree) return [tree.operand];
  if (tree.type === 'binary') return [tree.left, tree.right];
  return tree.type === 'choice' ? [tree.condition, tree.ifTrue, tree.ifFalse] : [];
}

/** The names that a formula takes from outside, each with the place where it first stands. */
export function namesIn(tree: Tree, names = new Map<string, number>(), bound: string[] = []): Map<string, number> {
  const isNamed = tree.type === 'name' || (tree.type === 'call' && tree.primes !== undefined);
  if (isNamed && !names.has(tree.name) && !bound.includes(tree.name)) names.set(tree.name, tree.at);
  if (tree.type === 'loop') {
    for (const { name, from, to } of tree.ranges) {
      for (const end of [from, to]) namesIn(end, names, bound);
      bound = [...bound, name];
    }
    namesIn(tree.body, names, bound);
  }
  for (const child of childrenOf(tree)) namesIn(child, names, bound);
  return names;
}
