import { FUNCTIONS, type FormulaFunction } from './functions.js';
import { operate } from './operators.js';
import { apply, constant, isConstant } from './scalar.js';
import { AXES, FormulaError, type Tree } from './tree.js';
import { asSingle, asVector, describeValue } from './values.js';
import { length, partwise, type Term } from './vectors.js';

/** What the names of a formula mean. To bind a name, lower a tree in a scope that answers for that name too. */
export interface Scope {
  termOf(name: string): Term;
  /** For calls. Left out, the functions are the built-in ones. */
  functionOf?(name: string): FormulaFunction;
  /** All samples of a plot have one type, so there a number that is chosen in place of a vector stands for each part. */
  overSamples?: boolean;
}

type Node<Type> = Extract<Tree, { type: Type }>;

function located(at: number, step: () => Term): Term {
  try {
    return step();
  } catch (error) {
    if (error instanceof FormulaError) error.at ??= at;
    throw error;
  }
}

/** A long sum or product nests to the left without limit, so this walks down that side in a loop. */
function lowerBinary(tree: Tree, scope: Scope): Term {
  const spine: Node<'binary'>[] = [];
  for (; tree.type === 'binary'; tree = tree.left) spine.push(tree);
  return spine.reduceRight(
    (left, { at, operator, right }) => located(at, () => operate(operator, left, lower(right, scope))),
    lower(tree, scope),
  );
}

function lowerChoice({ condition, ifTrue, ifFalse }: Node<'choice'>, scope: Scope): Term {
  const test = asSingle(lower(condition, scope));
  if (isConstant(test) && !scope.overSamples) return lower(test.value ? ifTrue : ifFalse, scope);
  const [a, b] = [lower(ifTrue, scope), lower(ifFalse, scope)];
  const spreads = scope.overSamples && !(Array.isArray(a) && Array.isArray(b));
  if (!spreads && describeValue(a) !== describeValue(b)) throw new FormulaError('the two choices differ in length.');
  return partwise((...parts) => apply('?', test, ...parts), [a, b]);
}

function lowerCall({ name, items }: Node<'call'>, scope: Scope): Term {
  const called = scope.functionOf?.(name) ?? FUNCTIONS.get(name)!;
  const [least, most] = called.takes;
  if (items.length >= least && items.length <= most) return called.lower(items.map((item) => lower(item, scope)));
  const wanted = least === most ? least : `${least} or more`;
  throw new FormulaError(`${name} takes ${wanted} value${most > 1 ? 's' : ''}, not ${items.length}.`);
}

/** Resolves a tree's names and types, and gives its value in the scalar form. Throws a `FormulaError` for a mistake. */
export function lower(tree: Tree, scope: Scope): Term {
  return located(tree.at, () => {
    switch (tree.type) {
      case 'number':
        return constant(tree.value);
      case 'name':
        return scope.termOf(tree.name);
      case 'unary': {
        const [{ operator }, operand] = [tree, lower(tree.operand, scope)];
        if (operator === '-') return operate('*', constant(-1), operand);
        if (operator === '|') return length(operand);
        return operator === '!' ? apply('!', asSingle(operand)) : partwise((part) => apply(operator, part), [operand]);
      }
      case 'binary':
        return lowerBinary(tree, scope);
      case 'chain': {
        const sides = tree.items.map((item) => lower(item, scope));
        const links = tree.operators.map((operator, index) => operate(operator, sides[index], sides[index + 1]));
        return links.reduce((all, link) => operate('&&', all, link));
      }
      case 'choice':
        return lowerChoice(tree, scope);
      case 'call':
        return lowerCall(tree, scope);
      case 'list': {
        const items = tree.items.map((item) => lower(item, scope));
        return Array.isArray(items[0]) ? items.map((item) => asVector(item)) : items.map(asSingle);
      }
      case 'component': {
        const vector = asVector(lower(tree.operand, scope));
        if (tree.axis < vector.length) return vector[tree.axis];
        throw new FormulaError(`a vector of ${vector.length} has no ${AXES[tree.axis]}.`);
      }
    }
  });
}
