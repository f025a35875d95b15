import { lowerDeclaredCall, lowerDerivative, lowerLoop } from './calculus.js';
import { CALCULUS, FUNCTIONS } from './functions.js';
import { operate } from './operators.js';
import { apply, constant, isConstant, type Scalar } from './scalar.js';
import { inside, isVaried, type Scope } from './scope.js';
import { AXES, FormulaError, type Tree, type TreeOf } from './tree.js';
import { asSingle, asVector, describeValue } from './values.js';
import { length, partwise, type Term } from './vectors.js';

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
  const spine: TreeOf<'binary'>[] = [];
  for (; tree.type === 'binary'; tree = tree.left) spine.push(tree);
  return spine.reduceRight(
    (left, { at, operator, right }) => located(at, () => operate(operator, left, lower(right, scope))),
    lower(tree, scope),
  );
}

function lowerChoice({ condition, ifTrue, ifFalse }: TreeOf<'choice'>, scope: Scope): Term {
  const test = asSingle(lower(condition, scope));
  if (isConstant(test) && !scope.reader.overSamples) return lower(test.value ? ifTrue : ifFalse, scope);
  const [a, b] = [lower(ifTrue, scope), lower(ifFalse, scope)];
  const spreads = scope.reader.overSamples && !(Array.isArray(a) && Array.isArray(b));
  if (!spreads && describeValue(a) !== describeValue(b)) throw new FormulaError('the two choices differ in length.');
  return partwise((...parts) => apply('?', test, ...parts), [a, b]);
}

function lowerName(name: string, scope: Scope): Term {
  const local = scope.locals.get(name);
  if (local) return local;
  const binding = scope.known.get(name)!;
  const parameters = binding.definition?.parameters;
  if (parameters)
    throw new FormulaError(`${name} is a function, and needs its values, as in ${name}(${parameters.join(', ')}).`);
  // A derivative by k reaches into the variables that are worked out from k.
  if (!isVaried(scope, binding)) return scope.reader.termOf(binding);
  return scope.varied.get(binding) ?? lower(binding.definition!.tree, inside(scope, name, binding));
}

function asPart(term: Term): Scalar {
  if (asSingle(term).type === 'string') throw new FormulaError('a vector cannot hold text.');
  return term as Scalar;
}

function lowerCall(tree: TreeOf<'call'>, scope: Scope): Term {
  const { name, items } = tree;
  if (tree.primes !== undefined) return lowerDeclaredCall(tree, scope, lower);
  if (CALCULUS.includes(name)) return lowerDerivative(tree, scope, lower);
  const called = FUNCTIONS.get(name)!;
  const [least, most] = called.takes;
  if (items.length >= least && items.length <= most) return called.lower(items.map((item) => lower(item, scope)));
  const wanted = least === most ? least : `${least} or ${most < Infinity ? most : 'more'}`;
  throw new FormulaError(`${name} takes ${wanted} value${most > 1 ? 's' : ''}, not ${items.length}.`);
}

/** Resolves a tree's names and types, and gives its value in the scalar form. Throws a `FormulaError` for a mistake. */
export function lower(tree: Tree, scope: Scope): Term {
  return located(tree.at, () => {
    switch (tree.type) {
      case 'number':
        return constant(tree.value);
      case 'text':
        return constant(tree.text);
      case 'name':
        return lowerName(tree.name, scope);
      case 'loop':
        return lowerLoop(tree, scope, lower);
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
        return Array.isArray(items[0]) ? items.map((item) => asVector(item)) : items.map(asPart);
      }
      case 'component': {
        const vector = asVector(lower(tree.operand, scope));
        if (tree.axis < vector.length) return vector[tree.axis];
        throw new FormulaError(`a vector of ${vector.length} has no ${AXES[tree.axis]}.`);
      }
    }
  });
}
