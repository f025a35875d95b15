import { NAMED, type Primitive } from './primitives.js';
import { apply, constant, type Scalar } from './scalar.js';
import type { Bindings } from './scope.js';
import { asSingle, asVector } from './values.js';
import { cross, dot, inSpace, length, normalize, partwise, rotate, type Term } from './vectors.js';

export interface FormulaFunction {
  /** The least and the most values. */
  takes: [number, number];
  /** Its result in the scalar form. Throws a `FormulaError` for a value of the wrong kind. */
  lower(values: Term[]): Term;
}

const ofTerms = (lower: (...values: Term[]) => Term): FormulaFunction => ({
  takes: [lower.length, lower.length],
  lower: (values) => lower(...values),
});

/** On a vector, it works on each part. */
const ofNumbers = (lower: (...parts: Scalar[]) => Scalar, least = lower.length, most = least): FormulaFunction => ({
  takes: [least, most],
  lower: (values) => partwise(lower, values),
});

const primitive = (name: Primitive, count = 1): FormulaFunction => ofNumbers((...all) => apply(name, ...all), count);

const ofMany = (name: Primitive): FormulaFunction =>
  ofNumbers((...all) => all.reduce((a, b) => apply(name, a, b)), 2, Infinity);

const reciprocal = (x: Scalar): Scalar => apply('/', constant(1), x);

/** Makes a colour from three numbers, and an opacity that may be left out. */
const colorFunction = (channels: (...parts: Scalar[]) => Scalar[]): FormulaFunction => ({
  takes: [3, 4],
  lower: ([a, b, c, opacity = constant(1)]) => [...channels(...[a, b, c].map(asSingle)), asSingle(opacity)],
});

const RECIPROCALS = { sec: 'cos', csc: 'sin', cot: 'tan', sech: 'cosh', csch: 'sinh', coth: 'tanh' } as const;

/** A Map, so that no name reaches a prototype. */
export const FUNCTIONS = new Map<string, FormulaFunction>([
  ...Object.entries(NAMED).map(([name, { length }]) => [name, primitive(name as Primitive, length)] as const),
  ...Object.entries(RECIPROCALS).flatMap(([name, of]) => [
    [name, ofNumbers((x) => reciprocal(apply(of, x)))] as const,
    [`a${name}`, ofNumbers((x) => apply(`a${of}`, reciprocal(x)))] as const,
  ]),
  ...Object.entries({
    // As in calculus textbooks, it runs from π to 0 with no jump.
    acot: ofNumbers((x) => apply('atan2', constant(1), x)),
    ln: primitive('log'),
    pow: primitive('^', 2),
    min: ofMany('min'),
    max: ofMany('max'),
    hypot: ofMany('hypot'),
    rgb: colorFunction((...channels) => channels),
    hsl: colorFunction((...parts) => (['red', 'green', 'blue'] as const).map((name) => apply(name, ...parts))),
    length: ofTerms(length),
    normalize: ofTerms(normalize),
    dot: ofTerms(dot),
    cross: ofTerms(cross),
    distance: ofTerms((a, b) =>
      length(partwise((from, to) => apply('-', to, from), [a, Array.isArray(a) ? asVector(b) : asSingle(b)])),
    ),
    // Unlike an arc cosine, this keeps its digits near 0 and π.
    angle: ofTerms((a, b) => {
      const [from, to] = [normalize(a), normalize(b)];
      return apply('atan2', length(cross(from, to)), dot(from, to));
    }),
    rotate: ofTerms((vector, axis, angle) => rotate(inSpace(vector), normalize(inSpace(axis)), asSingle(angle))),
  }),
]);

/** The inverses are also spelt arcsin, arccosh and so on. */
for (const [name, inverse] of [...FUNCTIONS]) {
  if (/^a(sin|cos|tan|sec|csc|cot)/.test(name)) FUNCTIONS.set(`arc${name.slice(1)}`, inverse);
}

/** These take a name or a range besides values, so they are no entries of `FUNCTIONS`. */
export const CALCULUS = ['diff', 'grad', 'div', 'curl'];
export const LOOPS = ['sum', 'product', 'integral'];

/** A variable of the same name comes first. */
export const CONSTANTS: Bindings = new Map(
  Object.entries({ pi: Math.PI, e: Math.E, true: true, false: false }).map(([name, value]) => [name, { value }]),
);
