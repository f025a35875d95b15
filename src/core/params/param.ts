import { parseColor } from '../color.js';
import { clamp } from '../math.js';
import { hasLiveValue } from '../rich-text.js';

/** The element that holds a table's values. A table whose hooks need more of it says so in their types. */
export interface ParamHost {
  readonly values: Record<string, unknown>;
  /** Sets a value as a person's edit. */
  edit(name: string, value: unknown, final?: boolean): void;
}

/** One declaration, from which come the attribute, the property, the clamp, the panel row and the reference. */
export interface Param<Value = unknown> {
  /** A `value` is a number, a vector or a boolean. */
  kind: 'number' | 'boolean' | 'choice' | 'vector' | 'points' | 'value' | 'color' | 'text';
  /** `null` means unset: the value then follows from the content. */
  default: Value;
  help: string;
  min?: number;
  max?: number;
  integer?: boolean;
  /** The useful part of a wide range, which a slider spans. */
  slider?: [number, number];
  /** Of a slider, where its range would suggest another. */
  step?: number;
  options?: readonly string[];
  /** The option or the number that a bare attribute stands for. */
  bare?: string | number;
  /** A boolean whose text may instead list which parts of it are wanted. */
  lists?: boolean;
  /** How many numbers a vector has. */
  length?: number;
  /** How many points a list must have. */
  count?: number;
  /** A vector that may be given as one number. */
  uniform?: boolean;
  /** What a control shows while the value is unset. */
  suggested?: Value;
  /** The panel's folder. Without one, the panel shows the row only when asked for it by name. */
  folder?: string;
  /** The letters that name a vector's parts. */
  axes?: string;
  /** A colour whose control always offers an alpha. */
  alpha?: boolean;
  /** Text that is a URL. It is resolved against the page's address at the time that it is set. */
  url?: boolean;
  /** Text that stands for an object, which no single control can edit. */
  compound?: boolean;
  /** Half-typed text would be a mistake, so a control sets it only when the reader has finished. */
  waitsForEnter?: boolean;
  /** Text that may hold values, as in "k = {=k}". */
  live?: boolean;
  /** It belongs to a viewer, and not to the object in a preset one. */
  ofViewer?: boolean;
  /** Setting the value that it already has counts as a change. */
  repeats?: boolean;
  /** Setting its default differs from leaving it out, so markup keeps the attribute. */
  keepsDefault?: boolean;
  /** The attribute's text for an object that is given to the property. */
  print?(value: object): string | null;
  /** Whether this text holds a formula, where that is not a matter of a leading `=`. */
  isFormula?(text: string): boolean;
  /** The name under which formulas may read the value. */
  declares?(host: ParamHost): unknown;
  /** The texts that a control offers. */
  offers?(host: ParamHost): string[];
  /** The panel shows the row only while this holds. */
  when?(host: ParamHost): boolean;
  /** What the property reads, where that is more than the attribute says. */
  read?(host: ParamHost): unknown;
  /** What a control shows, where that depends on the picture or on other values. */
  show?(host: ParamHost): unknown;
  /** Runs after the value has changed. */
  changed?(host: ParamHost): void;
  /** Runs before a person's edit. */
  beforeEdit?(host: ParamHost, value: unknown): void;
}

export type Table = Record<string, Param>;

export type Values<T extends Table> = { -readonly [Name in keyof T]: T[Name]['default'] };

export interface Reading {
  value: unknown;
  /** Why the text was not taken as it stood, and what was done instead. */
  problem?: string;
}

/** No coordinate is larger, so that products of a few of them still fit a 32-bit float. */
export const FAR = 1e9;

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** Svelte writes a boolean that is off as the text "false". */
export const isFalse = (text: unknown): boolean => typeof text === 'string' && /^\s*false\s*$/i.test(text);

const isList = ({ lists }: Param, text: unknown): text is string =>
  !!lists && typeof text === 'string' && !/^\s*(true|false)?\s*$/i.test(text);

const startsWithEquals = (text: unknown): text is string => typeof text === 'string' && /^\s*=/.test(text);

export const isFormula = (param: Param, text: string): boolean =>
  param.isFormula?.(text) ??
  (param.live ? hasLiveValue(text) : !/choice|text/.test(param.kind) && startsWithEquals(text));

const attributeNames = new Map<string, string>();

export function attributeName(property: string): string {
  if (!attributeNames.has(property)) attributeNames.set(property, property.replace(/[A-Z]/g, '-$&').toLowerCase());
  return attributeNames.get(property)!;
}

export const propertyName = (attribute: string): string =>
  attribute.includes('-') ? attribute.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()) : attribute;

export function describeAllowed(param: Param): string {
  const { kind, min = -FAR, max = FAR, length } = param;
  const range = ` from ${min} to ${max}`;
  if (kind === 'number') return `a ${param.integer ? 'whole ' : ''}number${range}`;
  if (kind === 'vector') return `${param.uniform ? '1 or ' : ''}${length} numbers${range}`;
  if (kind === 'choice') return `one of ${param.options!.join(', ')}`;
  if (kind === 'points')
    return `${param.count ? `${param.count} ` : ''}points of 3 numbers, with commas between the points`;
  return kind === 'color' ? 'a CSS colour' : kind;
}

/** Every three numbers are a point. Where the marks between them differ, the rarer must stand between the points. */
function formsPoints(text: string): boolean {
  const marks = text.match(/[\s,;]+/g)?.map((mark) => mark.trim()) ?? [];
  return marks.length % 3 === 2 && marks.every((mark, index) => index % 3 === 2 || mark === marks[0]);
}

function readNumbers(param: Param, written: string): number[] | undefined {
  const { kind, length = 1 } = param;
  const text = kind === 'number' ? written : written.replace(/^\[(.*)]$|[,;]$/, '$1');
  const words = kind === 'number' ? [text] : text.split(/[\s,;]+/);
  if (!words.every((word) => NUMBER.test(word))) return undefined;
  if (words.length === 1 && param.uniform) return Array<number>(length).fill(Number(words[0]));
  const hasCount = !param.count || words.length === param.count * 3;
  const fits = kind === 'points' ? formsPoints(text) && hasCount : kind === 'value' || words.length === length;
  return fits ? words.map(Number) : undefined;
}

/** The value that an attribute's text stands for; `null` is an absent attribute. */
export function readParam(param: Param, attribute: string | null): Reading {
  const { kind, min = -FAR, max = FAR } = param;
  if (attribute === null) return { value: param.default };
  if (kind === 'boolean') return { value: isList(param, attribute) ? attribute : !isFalse(attribute) };
  if (kind === 'text') return { value: attribute };

  const text = attribute.trim();
  const using = (value: unknown, hint = ''): Reading => ({
    value,
    problem: `must be ${describeAllowed(param)}; using ${printParam(param, value) ?? 'the default'}${hint}`,
  });
  if (kind === 'color') return parseColor(text) ? { value: text } : using(param.default);
  if (param.bare && /^(true|false)?$/.test(text)) return { value: isFalse(text) ? param.default : param.bare };
  if (kind === 'choice') {
    const option = text.toLowerCase();
    return param.options!.includes(option) ? { value: option } : using(param.default);
  }
  if (kind === 'value' && /^(true|false)$/.test(text)) return { value: text === 'true' };
  const numbers = readNumbers(param, text);
  if (!numbers) return using(param.default, /pi|[*/^(]/.test(text) ? '. A formula starts with =' : '');
  const allowed = numbers.map((number) => clamp(param.integer ? Math.round(number) : number, min, max));
  const inThrees = (): number[][] => allowed.flatMap((_, at) => (at % 3 ? [] : [allowed.slice(at, at + 3)]));
  const value = kind === 'points' ? inThrees() : kind === 'vector' || allowed.length > 1 ? allowed : allowed[0];
  return allowed.every((number, index) => number === numbers[index]) ? { value } : using(value);
}

/** The attribute's text for a value; `null` leaves the attribute out. */
export function printParam(param: Param, value: unknown): string | null {
  if (value === null || value === undefined) return null;
  if (startsWithEquals(value)) return value;
  if (param.lists && Array.isArray(value)) return value.join(', ');
  if (isList(param, value)) return value;
  // Frameworks pass a bare attribute on as an empty string.
  if (param.kind === 'boolean') return (value || value === '') && !isFalse(value) ? '' : null;
  if ((param.bare || param.kind === 'text') && typeof value === 'boolean') return value ? '' : null;
  if (param.bare && (value === '' || value === param.bare)) return '';
  // Vue clears a property that holds text by giving it an empty string.
  if (value === '' && param.kind !== 'text') return null;
  if (param.print && typeof value === 'object') return param.print(value);
  const words = Array.isArray(value) || ArrayBuffer.isView(value) ? Array.from(value as unknown[]) : [value];
  // Infinity is out of range, not unreadable.
  const texts = words.map((word) =>
    typeof word === 'number' ? String(word).replace('Infinity', '1e999') : String(word),
  );
  return typeof words[0] === 'object' ? texts.map((point) => point.replaceAll(',', ' ')).join(', ') : texts.join(' ');
}
