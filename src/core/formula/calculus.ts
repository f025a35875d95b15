// The parts of the language that bind a name: the author's functions, derivatives, sums and integrals.
import { derivative } from './derivative.js';
import { loop } from './loops.js';
import { apply, constant, dependents, substitute, variable, type Scalar } from './scalar.js';
import { inside, isVaried, withLocal, type Scope } from './scope.js';
import { FormulaError, type Tree, type TreeOf } from './tree.js';
import { asSingle, asVector, describeValue, isVector, mapParts } from './values.js';
import { inSpace, type Term } from './vectors.js';
import { spend, TooMuchWork } from './work.js';

type Lower = (tree: Tree, scope: Scope) => Term;

/** A call makes a scope, even where it makes no node. */
const CALL_WORK = 500;

const valueCount = (count: number): string => `${count} value${count === 1 ? '' : 's'}`;

/** The derivative of `f` at `at`. */
function slopeAt(f: (x: Scalar) => Term, at: Scalar): Term {
  if (at.type !== 'number')
    throw new FormulaError(`a derivative is taken by a number, but this is ${describeValue(at)}.`);
  const x = variable();
  const given = new Map([[x, constant(1)]]);
  return mapParts(f(x), (part) => substitute(derivative(part, given) ?? constant(0), [x], [at]));
}

/** A function that the author has declared, as it is seen from one place in a formula. */
class Declared {
  readonly parameters: string[];
  readonly call: (values: Term[]) => Term;

  constructor(
    readonly name: string,
    scope: Scope,
    lower: Lower,
  ) {
    const binding = scope.locals.has(name) ? undefined : scope.known.get(name);
    const definition = binding?.definition;
    if (!definition?.parameters)
      throw new FormulaError(`${name} is no function. Declare one as <scene-var name="f(x, y)">.`);
    this.parameters = definition.parameters;
    this.call = (values) => {
      spend(CALL_WORK);
      const own = inside(scope, name, binding!, values);
      if (definition.call && isVaried(scope, binding!))
        throw new FormulaError(`${name} can be differentiated only by its own variable.`);
      try {
        return definition.call?.(values) ?? lower(definition.tree, own);
      } catch (error) {
        if (!(error instanceof FormulaError)) throw error;
        // Its place is in the function's text, and the message quotes the caller's.
        error.at = undefined;
        if (!(error instanceof TooMuchWork) && !error.message.startsWith('in '))
          error.message = `in ${name}, ${error.message}`;
        throw error;
      }
    };
  }

  /** One vector may stand for all the values, by its first parts. */
  valuesFrom(given: Term[]): Term[] {
    const { length } = this.parameters;
    const [first] = given;
    if (given.length === 1 && isVector(first) && first.length >= length && length > 1) return first.slice(0, length);
    if (given.length === length) return given;
    const have = given.length === 1 && isVector(first) ? describeValue(first) : given.length;
    throw new FormulaError(`${this.name}(${this.parameters.join(', ')}) takes ${valueCount(length)}, not ${have}.`);
  }

  at(given: Term[]): Term {
    const values = this.valuesFrom(given);
    const [first] = values;
    const takesPart = values.length === 1 && isVector(first) && !this.#takesVector(first.length);
    return this.call(takesPart ? [first[0]] : values);
  }

  /** Its derivatives by x, y and z at a point. */
  partials(point: Term): Term[] {
    const place = Array.isArray(point) ? asVector(point) : [point];
    const takesVector = this.parameters.length === 1 && place.length > 1 && this.#takesVector(place.length);
    const own = takesVector ? place : (this.valuesFrom(this.parameters.length > 1 ? [point] : [place[0]]) as Scalar[]);
    const slopes = own.map((at, axis) =>
      slopeAt((x) => this.call(takesVector ? [own.with(axis, x)] : own.with(axis, x)), at),
    );
    const zero = mapParts(slopes[0], () => constant(0));
    return place.map((_, axis) => slopes[axis] ?? zero);
  }

  /** Whether it treats its one parameter as a vector, as `|r|`, `r · a` and `r.y` do. A parameter called x is a number. */
  #takesVector(length: number): boolean {
    const attempt = (value: Term): Term | undefined => {
      try {
        return this.call([value]);
      } catch (error) {
        if (!(error instanceof FormulaError) || error instanceof TooMuchWork) throw error;
        return undefined;
      }
    };
    if (!attempt(variable())) return true;
    const parts = Array.from({ length }, () => variable());
    const [first] = this.parameters[0] === 'x' ? [] : [attempt(parts) ?? []].flat(2);
    return !!first && dependents(first, parts.slice(1)).has(first);
  }
}

export function lowerDeclaredCall({ name, items, primes = 0 }: TreeOf<'call'>, scope: Scope, lower: Lower): Term {
  const called = new Declared(name, scope, lower);
  const given = items.map((item) => lower(item, scope));
  if (!primes) return called.at(given);
  if (called.parameters.length > 1) {
    const [first] = called.parameters;
    throw new FormulaError(`${name}' needs a function of one variable. Write diff(…, ${first}) or grad(${name}, p).`);
  }
  const ofOrder = (order: number, x: Scalar): Term =>
    order ? slopeAt((near) => ofOrder(order - 1, near), x) : called.call([x]);
  return ofOrder(primes, [called.valuesFrom(given)[0]].flat(2)[0]);
}

function lowerDiff([body, by]: Tree[], scope: Scope, lower: Lower): Term {
  if (by.type !== 'name') throw new FormulaError('diff takes a formula and a name, as in diff(x², x).', by.at);
  const { name } = by;
  const varying = (x: Scalar): Scope =>
    scope.locals.has(name)
      ? withLocal(scope, name, x)
      : { ...scope, varied: new Map(scope.varied).set(scope.known.get(name)!, x) };
  return slopeAt((x) => lower(body, varying(x)), asSingle(lower(by, scope)));
}

/** Each takes the derivatives of a function by x, y and z. */
const OF_PARTIALS: Record<string, (partials: Term[]) => Term> = {
  grad: (partials) => (partials.length > 1 ? partials.map(asSingle) : asSingle(partials[0])),
  div: (partials) =>
    partials.map((each, axis) => asVector(each)[axis] ?? constant(0)).reduce((a, b) => apply('+', a, b)),
  curl(partials) {
    const slope = (part: number, by: number): Scalar => (partials[by] ? inSpace(partials[by])[part] : constant(0));
    return [1, 2, 0].map((i) => apply('-', slope((i + 1) % 3, i), slope(i, (i + 1) % 3)));
  },
};

/** `diff`, `grad`, `div` or `curl`. */
export function lowerDerivative({ name, items }: TreeOf<'call'>, scope: Scope, lower: Lower): Term {
  if (items.length !== 2) throw new FormulaError(`${name} takes 2 values, not ${items.length}.`);
  if (name === 'diff') return lowerDiff(items, scope, lower);
  const [f, point] = items;
  if (f.type !== 'name')
    throw new FormulaError(`${name} takes the name of a function and a point, as in ${name}(f, p).`, f.at);
  return OF_PARTIALS[name](new Declared(f.name, scope, lower).partials(lower(point, scope)));
}

/** The first range is the outermost. */
export function lowerLoop(tree: TreeOf<'loop'>, scope: Scope, lower: Lower, level = 0): Term {
  const range = tree.ranges[level];
  if (!range) return lower(tree.body, scope);
  const [from, to] = [range.from, range.to].map((end) => asSingle(lower(end, scope)));
  const index = variable();
  const body = lowerLoop(tree, withLocal(scope, range.name, index), lower, level + 1);
  return mapParts(body, (part) => loop(tree.kind, index, from, to, part));
}
