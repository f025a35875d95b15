import { apply, constant, type Scalar } from './scalar.js';
import type { Shaped } from './tree.js';
import { asVector } from './values.js';

/** A lowered value. Its type is its shape: a number or a boolean, a vector, or a list of points. */
export type Term = Shaped<Scalar>;

const plus = (a: Scalar, b: Scalar): Scalar => apply('+', a, b);
const times = (a: Scalar, b: Scalar): Scalar => apply('*', a, b);

/** `lower` on numbers, or on each part of vectors of one length; a number stands for each part. */
export function partwise(lower: (...parts: Scalar[]) => Scalar, terms: Term[]): Term {
  const vector = terms.find((term) => Array.isArray(term));
  if (!vector) return lower(...(terms as Scalar[]));
  const partOf = (term: Term, axis: number): Scalar =>
    Array.isArray(term) ? asVector(term, vector.length)[axis] : term;
  return vector.map((_, axis) => lower(...terms.map((term) => partOf(term, axis))));
}

/** A vector of two lies in the plane z = 0. */
export function inSpace(term: Term): Scalar[] {
  const vector = asVector(term);
  return vector.length === 2 ? [...vector, constant(0)] : asVector(vector, 3);
}

export function dot(a: Term, b: Term): Scalar {
  const products = asVector(a).map((part, axis, { length }) => times(part, asVector(b, length)[axis]));
  return products.reduce(plus);
}

export function cross(a: Term, b: Term): Scalar[] {
  const [u, v] = [inSpace(a), inSpace(b)];
  return [1, 2, 0].map((i) => apply('-', times(u[i], v[(i + 1) % 3]), times(u[(i + 1) % 3], v[i])));
}

export const length = (term: Term): Scalar =>
  Array.isArray(term) ? apply('sqrt', dot(term, term)) : apply('abs', term);

/** The zero vector has no direction, so it gives NaN. */
export function normalize(term: Term): Scalar[] {
  const size = length(term);
  return asVector(term).map((part) => apply('/', part, size));
}

/** Rodrigues' formula: anticlockwise, seen from the tip of the unit vector `axis`. */
export function rotate(vector: Scalar[], axis: Scalar[], angle: Scalar): Scalar[] {
  const [cos, sin, across] = [apply('cos', angle), apply('sin', angle), cross(axis, vector)];
  const along = times(dot(axis, vector), apply('-', constant(1), cos));
  return vector.map((part, i) => [times(part, cos), times(across[i], sin), times(axis[i], along)].reduce(plus));
}
