import { lower } from './lower.js';
import { PRIMITIVES, type Primitive } from './primitives.js';
import { constant, inOrder, variable, type Scalar } from './scalar.js';
import { FormulaError, namesIn, type Tree, type Value } from './tree.js';
import { mapParts } from './values.js';
import type { Term } from './vectors.js';

export type Evaluate = () => Value;

/** The value of a term, whose parts are `numbers` from `at` on. */
function valueOf(term: Term, numbers: number[], at: number): Value {
  if (!Array.isArray(term)) return term.isBoolean ? !!numbers[at] : numbers[at];
  if (!Array.isArray(term[0])) return numbers.slice(at, at + term.length);
  return (term as Scalar[][]).map(({ length }) => numbers.slice(at, (at += length)));
}

/** Writes a value's parts from `at` on, and returns where they end. Returns NaN for a value of another type. */
function write(term: Term, value: Value, numbers: number[], at: number): number {
  if (Array.isArray(term)) {
    if (!Array.isArray(value) || value.length !== term.length) return NaN;
    for (let i = 0; i < term.length && at >= 0; i++) at = write(term[i], value[i], numbers, at);
    return at;
  }
  if (term.isBoolean ? typeof value !== 'boolean' : typeof value !== 'number') return NaN;
  numbers[at] = +value;
  return at + 1;
}

/** Works a formula out once. Throws a `FormulaError` where a value is of the wrong kind. */
export function evaluate(tree: Tree, known: (name: string) => Value): Value {
  const result = lower(tree, { termOf: (name) => mapParts(known(name), constant) });
  const numbers = [result].flat(2).map(({ value }) => value);
  return valueOf(result, numbers, 0);
}

/** Lowers a formula for names of the types that they have now. The result gives nothing once one has another type. */
function assemble(tree: Tree, names: string[], readers: Evaluate[]): () => Value | undefined {
  const terms = readers.map((read) => mapParts(read(), (part) => variable(typeof part === 'boolean')));
  const result = lower(tree, { termOf: (name) => terms[names.indexOf(name)] });
  const outputs = [result].flat(2);
  // Thousands of formulas may run in a frame, so each has a few flat arrays. Variables are the first of its numbers.
  const nodes = inOrder([...terms.flat(2), ...outputs]);
  const slots = new Map(nodes.map((node, slot) => [node, slot]));
  const numbers = [...nodes, ...outputs].map(({ value }) => value);
  const steps = nodes.filter(({ operands }) => operands.length);
  const functions = steps.map(({ operation }) => PRIMITIVES[operation as Primitive]);
  const code: number[] = [];
  for (const step of steps) for (let i = -1; i < 3; i++) code.push(slots.get(step.operands[i] ?? step)!);
  const results = outputs.map((node) => slots.get(node)!);
  const end = nodes.length;
  return () => {
    for (let i = 0, at = 0; i < terms.length; i++) if (isNaN((at = write(terms[i], readers[i](), numbers, at)))) return;
    for (let i = 0, at = 0; at < code.length; i++, at += 4)
      numbers[code[at]] = functions[i](numbers[code[at + 1]], numbers[code[at + 2]], numbers[code[at + 3]]);
    for (let i = 0; i < results.length; i++) numbers[end + i] = numbers[results[i]];
    return valueOf(result, numbers, end);
  };
}

/** As `evaluate`, for a formula that is worked out again and again. */
export function compile(tree: Tree, readerOf: (name: string) => Evaluate): Evaluate {
  const names = [...namesIn(tree).keys()];
  const readers = names.map((name) => readerOf(name));
  let run: (() => Value | undefined) | undefined;
  const assembleAgain = (): Value => {
    try {
      return (run = assemble(tree, names, readers))()!;
    } catch (error) {
      if (!(error instanceof FormulaError)) throw error;
      // The type may depend on a condition, as in `k ? [a, b] : [a, b, c]`. Only the values tell whether it is a mistake.
      return evaluate(tree, (name) => readers[names.indexOf(name)]());
    }
  };
  return () => run?.() ?? assembleAgain();
}
