import type { Scalar } from './scalar.js';
import { FormulaError, type Shaped, type Value } from './tree.js';

/** The checks of type here serve values and their scalar form alike. */
type Part = number | boolean | string | Scalar;
type PartOf<Whole> = Exclude<Whole, unknown[]>;
type VectorOf<Whole> = Extract<Whole, Part[]>;

export const isPoints = <Whole extends Shaped<Part>>(value: Whole): value is Extract<Whole, Part[][]> =>
  Array.isArray(value) && Array.isArray(value[0]);

export const isVector = <Whole extends Shaped<Part>>(value: Whole): value is VectorOf<Whole> =>
  Array.isArray(value) && !Array.isArray(value[0]);

export function describeValue(value: Shaped<Part>): string {
  if (Array.isArray(value)) return isPoints(value) ? 'a list of points' : `a vector of ${value.length}`;
  const type = typeof value === 'object' ? value.type : typeof value;
  return type === 'string' ? 'text' : `a ${type}`;
}

export const mapParts = <Whole extends Shaped<Part>, To>(value: Whole, map: (part: PartOf<Whole>) => To): Shaped<To> =>
  Array.isArray(value) ? (value.map((part) => mapParts(part as Whole, map)) as To[]) : map(value as PartOf<Whole>);

export const isFinite = (value: Value): boolean =>
  Array.isArray(value) ? value.every(isFinite) : typeof value !== 'number' || Number.isFinite(value);

export function areSame(a: Value | undefined, b: Value | undefined): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return Object.is(a, b);
  for (let index = 0; index < a.length; index++) if (!areSame(a[index], b[index])) return false;
  return a.length === b.length;
}

export function asSingle<Whole extends Shaped<Part>>(value: Whole): PartOf<Whole> {
  if (Array.isArray(value)) throw new FormulaError(`a number is needed, but this is ${describeValue(value)}.`);
  return value as PartOf<Whole>;
}

/** A boolean counts as 0 or 1. */
export function asNumber(value: Value): number {
  if (typeof value === 'string') throw new FormulaError('a number is needed, but this is text.');
  return Number(asSingle(value));
}

export function asVector<Whole extends Shaped<Part>>(value: Whole, length?: number): VectorOf<Whole> {
  if (isVector(value) && value.length === (length ?? value.length)) return value;
  throw new FormulaError(`a vector${length ? ` of ${length}` : ''} is needed, but this is ${describeValue(value)}.`);
}

/** For a reader: a number to so many decimals, and a vector in brackets. */
export function formatValue(value: Value, digits: number): string {
  if (Array.isArray(value)) return `(${value.map((part) => formatValue(part, digits)).join(', ')})`;
  if (typeof value !== 'number') return String(value);
  if (Number.isNaN(value)) return 'undefined';
  return value
    .toFixed(digits)
    .replace('Infinity', '∞')
    .replace(/^-(?=[0.]*$)/, '');
}
