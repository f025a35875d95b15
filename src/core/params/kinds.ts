import type { Vec3 } from '../geometry/types.js';
import type { Param, Table } from './param.js';

type Details<Value> = Omit<Param<Value>, 'kind' | 'default' | 'help'>;

/** `Value`, or `Value | null` where the default is unset. */
type OrUnset<Value, Default> = Value | Extract<Default, null>;

/** A variable may be a mass in kilograms, which no coordinate could be. */
export const ANY_SIZE = { min: -Infinity, max: Infinity };

export const number = <Default extends number | null>(
  initial: Default,
  help: string,
  details?: Details<number>,
): Param<OrUnset<number, Default>> => ({ kind: 'number', default: initial as number, help, ...details });

export const integer = (initial: number, help: string, details: Details<number>): Param<number> =>
  number(initial, help, { integer: true, ...details });

export const flag = (help: string, details?: Details<boolean>): Param<boolean> => ({
  kind: 'boolean',
  default: false,
  help,
  ...details,
});

/** The first option is the default. */
export const choice = <const Option extends string>(
  options: Option[],
  help: string,
  details?: Details<Option>,
): Param<Option> => ({ kind: 'choice', default: options[0], options, help, ...details });

export const vector = <Default extends Vec3 | null>(
  initial: Default,
  help: string,
  details?: Details<Vec3>,
): Param<OrUnset<Vec3, Default>> => ({ kind: 'vector', default: initial as Vec3, length: 3, help, ...details });

export const points = (initial: Vec3[], help: string): Param<Vec3[]> => ({ kind: 'points', default: initial, help });

export const color = <Default extends string | null>(
  initial: Default,
  help: string,
  details?: Details<string>,
): Param<OrUnset<string, Default>> => ({ kind: 'color', default: initial as string, help, ...details });

export const text = (help: string, details?: Details<string>): Param<string | null> => ({
  kind: 'text',
  default: null,
  help,
  ...details,
});

export const url = (help: string): Param<string | null> => text(help, { url: true });

/** The table, with these details added to every entry. */
export function withDetails<T extends Table>(details: Details<never>, table: T): T {
  return Object.fromEntries(Object.entries(table).map(([key, param]) => [key, { ...param, ...details }])) as T;
}

export const folder = <T extends Table>(name: string, table: T): T => withDetails({ folder: name }, table);
