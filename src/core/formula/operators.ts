import { apply } from './scalar.js';
import { FormulaError, type Operator } from './tree.js';
import { asSingle, asVector, describeValue, isPoints, isVector } from './values.js';
import { cross, dot, partwise, type Term } from './vectors.js';

/** As in a textbook: vectors add to vectors and scale by numbers. A list of points is worked on point by point. */
export function operate(operator: Operator, a: Term, b: Term): Term {
  const primitive = operator === '×' || operator === '·' ? '*' : operator;
  const onParts = (): Term => partwise((left, right) => apply(primitive, left, right), [a, b]);
  if (operator === '&&' || operator === '||') return apply(operator, asSingle(a), asSingle(b));
  if (!Array.isArray(a) && !Array.isArray(b)) return apply(primitive, a, b);
  if (isPoints(a) && !isPoints(b)) return a.map((point) => asVector(operate(operator, point, b)));
  if (isPoints(b) && !isPoints(a)) return b.map((point) => asVector(operate(operator, a, point)));
  if (isVector(a) && isVector(b)) {
    if (operator === '×') return cross(a, b);
    if (operator === '·') return dot(a, b);
    if (operator === '*')
      throw new FormulaError('say which product of two vectors is meant: dot(a, b) or cross(a, b).');
    if (operator === '+' || operator === '-') return onParts();
    if (operator === '==' || operator === '!=')
      return asVector(onParts()).reduce((all, part) => apply(operator === '==' ? '&&' : '||', all, part));
  } else if (!isPoints(a) && (primitive === '*' || (isVector(a) && (operator === '/' || operator === '%')))) {
    return onParts();
  }
  throw new FormulaError(`${operator} does not work between ${describeValue(a)} and ${describeValue(b)}.`);
}
