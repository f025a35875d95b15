import { FormulaError, type Tree, type Value } from './tree.js';
import type { Term } from './vectors.js';

/** What a name means outside a formula: a variable, a constant or a function. It is known by its identity. */
export interface Binding {
  readonly value?: Value;
  /** Of a function, or of a variable that is worked out from others. */
  readonly definition?: Definition;
}

export type Bindings = ReadonlyMap<string, Binding>;

export interface Definition {
  readonly tree: Tree;
  /** For the names in the tree, other than the parameters. */
  readonly known: Bindings;
  /** Only a function has them. */
  readonly parameters?: string[];
  /** Takes the place of the tree, for a function that is no formula of its parameters. */
  call?(values: Term[]): Term;
}

/** How one evaluator takes in what lies outside a formula. */
export interface Reader {
  termOf(binding: Binding): Term;
  /** Hears of each definition that the result rests on. */
  opened?(binding: Binding): void;
  /** All samples of a plot have one type, so there a number that is chosen in place of a vector stands for each part. */
  overSamples?: boolean;
}

/** What the names of a formula mean. */
export interface Scope {
  readonly reader: Reader;
  readonly known: Bindings;
  /** Free variables, parameters and the indices of sums. They come before `known`. */
  readonly locals: ReadonlyMap<string, Term>;
  /** The variables that a derivative is being taken by. */
  readonly varied: ReadonlyMap<Binding, Term>;
  /** The definitions that this lies within. */
  readonly within: Definition[];
}

/** Each level takes several calls of the stack, on top of its formula's own brackets. */
const MAX_LEVELS = 50;
const NONE = new Map<never, never>();

export const scopeOf = (reader: Reader, known: Bindings, locals: Scope['locals'] = NONE): Scope => ({
  reader,
  known,
  locals,
  varied: NONE,
  within: [],
});

export const withLocal = (scope: Scope, name: string, term: Term): Scope => ({
  ...scope,
  locals: new Map(scope.locals).set(name, term),
});

/** The scope of a definition's own tree. */
export function inside(scope: Scope, name: string, binding: Binding, values: Term[] = []): Scope {
  const definition = binding.definition!;
  if (scope.within.includes(definition)) throw new FormulaError(`${name} may not call itself.`);
  if (scope.within.length >= MAX_LEVELS)
    throw new FormulaError(`its definitions are nested deeper than the limit of ${MAX_LEVELS} levels.`);
  scope.reader.opened?.(binding);
  const locals = new Map(definition.parameters?.map((parameter, index) => [parameter, values[index]]));
  return { ...scope, known: definition.known, locals, within: [...scope.within, definition] };
}

/** Whether a binding is worked out from a variable that a derivative is being taken by. */
export function isVaried({ varied }: Scope, binding: Binding): boolean {
  if (!varied.size) return false;
  const reached = new Set([binding]);
  for (const each of reached) {
    if (varied.has(each)) return true;
    for (const source of each.definition?.known.values() ?? []) reached.add(source);
  }
  return false;
}
