import { lower } from './lower.js';
import { Program } from './program.js';
import { constant, variable, type Scalar } from './scalar.js';
import { scopeOf, type Binding, type Bindings, type Definition } from './scope.js';
import { FormulaError, type Tree, type Value } from './tree.js';
import { isFinite, mapParts } from './values.js';
import type { Term } from './vectors.js';
import { metered, spend, takeDoubt, TooMuchWork } from './work.js';

export type Evaluate = () => Value;

/** The value of a term, whose parts stand in `numbers` at the `places` from `at` on. */
function valueOf(term: Term, numbers: number[], places: number[], at: number): Value {
  if (!Array.isArray(term)) return term.type === 'boolean' ? !!numbers[places[at]] : numbers[places[at]];
  if (term.length === 3 && !Array.isArray(term[0]))
    return [numbers[places[at]], numbers[places[at + 1]], numbers[places[at + 2]]];
  if (!Array.isArray(term[0])) return term.map((_, part) => numbers[places[at + part]]);
  return (term as Scalar[][]).map((point) => point.map(() => numbers[places[at++]]));
}

/** Writes a value's parts from `at` on, and returns where they end. Returns NaN for a value of another type. */
function write(term: Term, value: Value, numbers: number[], at: number): number {
  if (Array.isArray(term)) {
    if (!Array.isArray(value) || value.length !== term.length) return NaN;
    for (let i = 0; i < term.length && at >= 0; i++) at = write(term[i], value[i], numbers, at);
    return at;
  }
  if (typeof value !== term.type) return NaN;
  numbers[at] = typeof value === 'boolean' ? +value : (value as number);
  return at + 1;
}

/** Where an integral is the cause of a NaN, the author must hear of it. */
function checked(value: Value): Value {
  const doubt = takeDoubt();
  if (doubt && !isFinite(value)) throw Object.assign(new FormulaError(doubt), { value });
  return value;
}

export const constantOf = ({ value }: Binding): Term => mapParts(value!, constant);

/** Works a formula out once. Throws a `FormulaError` where a value is of the wrong kind. */
export function evaluate(tree: Tree, known: Bindings): Value {
  const result = metered(() => lower(tree, scopeOf({ termOf: constantOf }, known)));
  const numbers = [result].flat(2).map(({ value }) => value);
  return checked(valueOf(result, numbers, [...numbers.keys()], 0));
}

/** Lowers a formula for the types and definitions that its names have now. The result gives nothing once one changes. */
function assemble(tree: Tree, known: Bindings): () => Value | undefined {
  const bindings: Binding[] = [];
  const terms: Term[] = [];
  const opened = new Map<Binding, Definition | undefined>();
  const termOf = (binding: Binding): Term => {
    if (!bindings.includes(binding)) {
      bindings.push(binding);
      terms.push(mapParts(binding.value!, (part) => variable(typeof part as Scalar['type'])));
    }
    return terms[bindings.indexOf(binding)];
  };
  const result = lower(tree, scopeOf({ termOf, opened: (each) => opened.set(each, each.definition) }, known));
  const program = new Program(terms.flat(2), [result].flat(2));
  const { numbers, outputs, size } = program;
  const definitions = [...opened];
  return () => {
    for (const [binding, definition] of definitions) if (binding.definition !== definition) return;
    for (let i = 0, at = 0; i < terms.length; i++)
      if (isNaN((at = write(terms[i], bindings[i].value!, numbers, at)))) return;
    try {
      spend(size);
      program.run();
    } catch (error) {
      // The last result would be a wrong number for these values.
      if (error instanceof TooMuchWork) error.value = mapParts(result, () => NaN);
      throw error;
    }
    return checked(valueOf(result, numbers, outputs, 0));
  };
}

/** As `evaluate`, for a formula that is worked out again and again as the values of its bindings change. */
export function compile(tree: Tree, known: Bindings): Evaluate {
  let run: (() => Value | undefined) | undefined;
  const assembleAgain = (): Value => {
    try {
      run = assemble(tree, known);
    } catch (error) {
      if (!(error instanceof FormulaError) || error instanceof TooMuchWork) throw error;
      // The type may depend on a condition, as in `k ? [a, b] : [a, b, c]`. Only the values tell whether it is a mistake.
      return evaluate(tree, known);
    }
    return run()!;
  };
  const job = (): Value => run?.() ?? assembleAgain();
  return () => metered(job);
}
