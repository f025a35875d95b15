import { Cell } from '../../core/formula/cells.js';
import { compile, type Evaluate } from '../../core/formula/compile.js';
import { CONSTANTS } from '../../core/formula/functions.js';
import { parse, skim, type KindOf } from '../../core/formula/parse.js';
import type { Binding, Definition } from '../../core/formula/scope.js';
import { FormulaError, namesIn, type Tree, type Value } from '../../core/formula/tree.js';
import { unknownName } from '../../core/formula/unknown-name.js';
import { idOf } from '../../core/identity.js';
import { emit } from '../dom.js';
import { about, problemsOf, setProblems } from '../problems.js';
import { stageOf } from '../viewer/tree.js';
import { ancestry } from './declarations.js';
import type { Declaration, FormulaHost } from './host.js';
import { findDeclaration, cells, unresolved, usersOfName, type NameUser } from './page.js';

const LONGEST_QUOTE = 80;

export interface FormulaSource {
  attribute: string;
  /** The attribute's whole text. */
  text: string;
  /** Where the formula starts and ends, if it is only a part of that. */
  span?: [start: number, end: number];
  /** Names that the caller gives values to. It then works the tree out itself, and `take` hears when the others change. */
  free?: string[];
  /** It is the body of a function, whose parameters are the free names. */
  isFunction?: boolean;
  /** Takes each new result. It may throw a `FormulaError`, for one of the wrong kind. */
  take(value: Value): void;
}

/** One formula of an element, tied to the declarations that its names mean. */
export class Formula implements NameUser {
  readonly cell = new Cell(() => this.#deliver());
  /** What each name means; constants and unknown names are left out. */
  readonly uses = new Map<string, Declaration>();
  readonly #source: FormulaSource;
  /** Set while it is sound, and all its names are known. */
  definition?: Definition;
  /** Works it out for the present values of its names. Set along with `definition`. */
  evaluate?: Evaluate;
  #tree?: Tree;
  #syntaxError?: FormulaError;
  /** The names that stand before a bracket, and what each was when the text was read. */
  #kinds?: Map<string, ReturnType<KindOf>>;
  #names = new Map<string, number>();
  #unknown?: string;
  #reported?: string;
  /** The sentence about its unknown name, and the one about any other mistake. */
  readonly #mistakes: { unknown?: string; other?: string } = {};

  constructor(
    readonly host: Pick<FormulaHost, 'tag' | 'scope' | 'complain'>,
    source: FormulaSource,
  ) {
    this.#source = source;
    this.resolve();
  }

  resolve(): void {
    const { host, uses } = this;
    const { free, isFunction } = this.#source;
    const [unknownBefore, definedBefore] = [this.#unknown, this.definition];
    this.#unlink();
    if (!this.#kinds || [...this.#kinds].some(([name, kind]) => kind !== this.#kindOf(name))) this.#read();
    const known = new Map<string, Binding>();
    for (const name of this.#watched) {
      if (host.tag.isConnected) usersOfName.set(name, (usersOfName.get(name) ?? new Set<NameUser>()).add(this));
      if (!this.#names.has(name)) continue;
      const declaration = this.#find(name);
      const binding = declaration?.cell ?? CONSTANTS.get(name);
      if (declaration) uses.set(name, declaration);
      if (binding) known.set(name, binding);
      else this.#unknown ??= name;
    }
    if (this.#unknown !== unknownBefore) this.#setMistake('unknown');
    if (this.#unknown && host.tag.isConnected) unresolved.add(this);
    const tree = this.#tree;
    const own = isFunction && [...uses].find(([, used]) => !used.isLocal && used.host.tag === host.tag)?.[0];
    if (own) return this.report(new FormulaError(`${own} may not call itself.`, this.#names.get(own)));
    if (!tree) return this.#unknown ? undefined : this.report(this.#syntaxError);

    const sources = [...uses.values()].map(({ cell }) => cell);
    if (this.#unknown) return cells.define(this.cell, sources);
    const isSame =
      definedBefore?.tree === tree && [...known].every(([name, to]) => definedBefore.known.get(name) === to);
    this.definition = isSame ? definedBefore : { tree, known, parameters: isFunction ? free : undefined };
    this.evaluate = compile(tree, known);
    // An open formula has no result. This stands for one, and differs whenever a result might.
    const ofSources = (): Value => [idOf(this.definition), ...sources.map(({ value }) => value as number)];
    cells.define(this.cell, sources, free ? ofSources : this.evaluate);
  }

  dispose(): void {
    this.#unlink();
    setProblems(this.host.tag, this, []);
  }

  /** A declaration of one of these may change what the formula means. */
  get #watched(): Set<string> {
    return new Set([...this.#names.keys(), ...(this.#kinds?.keys() ?? [])]);
  }

  #find(name: string): Declaration | undefined {
    return this.host.scope?.get(name) ?? findDeclaration(name, this.host.tag);
  }

  readonly #kindOf: KindOf = (name) => {
    if (this.#source.free?.includes(name)) return 'variable';
    const declaration = this.#find(name);
    if (declaration?.isFunction) return 'function';
    // A variable called grad may well be worked out by grad().
    return declaration && (declaration.isLocal || declaration.host.tag !== this.host.tag) ? 'variable' : undefined;
  };

  /** Whether `f(x)` is a call or a product depends on the declarations, so the text is read again when they change. */
  #read(): void {
    const { text, span = [], free = [] } = this.#source;
    const own = text.slice(...span);
    const kinds = (this.#kinds = new Map<string, ReturnType<KindOf>>());
    this.#tree = this.#syntaxError = undefined;
    this.#setMistake('other');
    try {
      this.#tree = parse(own, (name) => kinds.set(name, this.#kindOf(name)).get(name));
    } catch (error) {
      if (!(error instanceof FormulaError)) throw error;
      this.#syntaxError = error;
    }
    // `1/f(x)` is refused as a product, but the real mistake is that f has no declaration.
    const tree = this.#tree ?? skim(own);
    const isKept = ([name]: [string, number]): boolean =>
      !free.includes(name) && (!!this.#tree || (kinds.has(name) && !kinds.get(name)));
    this.#names = new Map([...(tree ? namesIn(tree) : [])].filter(isKept));
  }

  #unlink(): void {
    for (const name of this.#watched) {
      if (usersOfName.get(name)?.delete(this) && !usersOfName.get(name)!.size) usersOfName.delete(name);
    }
    unresolved.delete(this);
    this.uses.clear();
    this.#unknown = this.definition = this.evaluate = undefined;
    cells.define(this.cell, []);
  }

  reportUnknown(declared: string[]): void {
    const name = this.#unknown;
    if (name) this.report(unknownName(name, declared, this.#names.get(name), this.#source.free));
  }

  #deliver(): void {
    const { error, value } = this.cell;
    if (error && error.value === undefined) return this.report(error);
    // A content that works the formula out itself reports again whatever is still wrong.
    if (this.definition && !error) this.#setMistake('other');
    if (value === undefined || !this.cell.evaluate) return;
    try {
      this.#source.take(value);
      if (error) this.report(error);
      else if (!this.#source.free) this.#reported = undefined;
    } catch (thrown) {
      this.report(thrown);
    }
  }

  /** Takes back what `report` said. */
  withdraw(): void {
    this.#setMistake('other');
  }

  /** Tells the author of a `FormulaError`, and throws anything else on. */
  report(error: unknown): void {
    if (!(error instanceof FormulaError)) throw error;
    const { message, at } = error;
    const { host } = this;
    const { attribute, text, span } = this.#source;
    const column = at === undefined ? '' : `, column ${at + (span?.[0] ?? 0) + 1}`;
    const sentence = `${attribute}="${text.slice(0, LONGEST_QUOTE)}"${column}: ${message}`;
    // The copies that a repeat makes of a tag share its mistakes.
    if (host.scope && problemsOf(host.tag).some((problem) => problem.message === sentence)) return;
    this.#setMistake(this.#unknown ? 'unknown' : 'other', sentence);
    if (message === this.#reported) return;
    this.#reported = message;
    host.complain(sentence);
    const viewer = ancestry(host.tag).find((node) => stageOf(node as Element)) ?? host.tag;
    for (const target of new Set([host.tag, viewer]))
      emit(target, 'warning', { message: `<${host.tag.localName}> ${sentence}`, attribute });
  }

  #setMistake(kind: 'unknown' | 'other', sentence?: string): void {
    if (sentence === undefined && !this.#mistakes.unknown && !this.#mistakes.other) return;
    this.#mistakes[kind] = sentence;
    setProblems(this.host.tag, this, about(this.#source.attribute, this.#mistakes.unknown ?? this.#mistakes.other));
  }
}
