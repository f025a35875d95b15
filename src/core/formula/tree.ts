/** One part, a vector of parts, or a list of points. */
export type Shaped<Part> = Part | Part[] | Part[][];

export type Value = Shaped<number> | boolean;

export type Comparison = '<' | '<=' | '>' | '>=' | '==' | '!=';

/** Between two vectors, `×` is the cross product and `·` the dot product; otherwise both are `*`. */
export type Operator = '+' | '-' | '*' | '×' | '·' | '/' | '%' | '^' | '&&' | '||' | Comparison;

/** A parsed formula. `at` is the index in the text, for messages. */
export type Tree = { at: number } & (
  | { type: 'number'; value: number }
  | { type: 'name'; name: string }
  | { type: 'unary'; operator: '-' | '!' | '|' | 'sqrt' | 'radians' | 'factorial'; operand: Tree }
  | { type: 'binary'; operator: Operator; left: Tree; right: Tree }
  | { type: 'chain'; operators: Comparison[]; items: Tree[] }
  | { type: 'choice'; condition: Tree; ifTrue: Tree; ifFalse: Tree }
  | { type: 'call'; name: string; items: Tree[] }
  | { type: 'list'; items: Tree[] }
  | { type: 'component'; operand: Tree; axis: number }
);

/** A mistake in a formula, as a sentence for its author. */
export class FormulaError extends Error {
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

/** The names that a formula reads, each with the place where it first stands. */
export function namesIn(tree: Tree, names = new Map<string, number>()): Map<string, number> {
  if (tree.type === 'name' && !names.has(tree.name)) names.set(tree.name, tree.at);
  for (const child of childrenOf(tree)) namesIn(child, names);
  return names;
}
