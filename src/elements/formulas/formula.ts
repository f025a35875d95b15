import { Cell } from '../../core/formula/cells.js';
import { compile } from '../../core/formula/compile.js';
import { CONSTANTS } from '../../core/formula/functions.js';
import { parse } from '../../core/formula/parse.js';
import { FormulaError, namesIn, type Tree, type Value } from '../../core/formula/tree.js';
import { unknownName } from '../../core/formula/unknown-name.js';
import { emit } from '../dom.js';
import { about, setProblems } from '../problems.js';
import { stageOf } from '../viewer/tree.js';
import { ancestry } from './declarations.js';
import type { Declaration, FormulaHost } from './host.js';
import { declarations, cells, unresolved, usersOfName, type NameUser } from './page.js';

const LONGEST_QUOTE = 80;

export interface FormulaSource {
  attribute: string;
  /** The attribute's whole text. */
  text: string;
  /** Where the formula starts and ends, if it is only a part of that. */
  span?: [start: number, end: number];
  /** Names that the caller gives values to. It then works the tree out itself, and `take` hears when the others change. */
  free?: string[];
  /** Takes each new result. It may throw a `FormulaError`, for one of the wrong kind. */
  take(value: Value): void;
}

/** One formula of an element, tied to the declarations that its names mean. */
export class Formula implements NameUser {
  readonly cell = new Cell(() => this.#deliver());
  /** What each name means; constants and unknown names are left out. */
  readonly uses = new Map<string, Declaration>();
  readonly #source: FormulaSource;
  readonly tree?: Tree;
  #names = new Map<string, number>();
  #unknown?: string;
  #reported?: string;
  /** The sentence about its unknown name, and the one about any other mistake. */
  readonly #mistakes: { unknown?: string; other?: string } = {};

  constructor(
    readonly host: FormulaHost,
    source: FormulaSource,
  ) {
    this.#source = source;
    try {
      this.tree = parse(source.text.slice(...(source.span ?? [])));
      this.#names = namesIn(this.tree);
      for (const name of source.free ?? []) this.#names.delete(name);
    } catch (error) {
      this.report(error);
    }
    this.resolve();
  }

  resolve(): void {
    const { host, uses } = this;
    const unknownBefore = this.#unknown;
    this.#unlink();
    if (!this.tree) return;
    for (const name of this.#names.keys()) {
      if (host.tag.isConnected) usersOfName.set(name, (usersOfName.get(name) ?? new Set<NameUser>()).add(this));
      const declaration = host.scope?.get(name) ?? declarations.find(name, host.tag);
      if (declaration) uses.set(name, declaration);
      else if (!CONSTANTS.has(name)) this.#unknown ??= name;
    }
    if (this.#unknown !== unknownBefore) this.#setMistake('unknown');
    if (this.#unknown && host.tag.isConnected) unresolved.add(this);
    const evaluate = compile(this.tree, (name) => {
      const cell = uses.get(name)?.cell ?? { value: CONSTANTS.get(name) };
      return () => cell.value!;
    });
    const sources = [...uses.values()].map(({ cell }) => cell);
    const ofSources = (): Value => sources.map(({ value }) => [value!].flat(2).map(Number));
    cells.define(this.cell, sources, this.#unknown ? undefined : this.#source.free ? ofSources : evaluate);
  }

  dispose(): void {
    this.#unlink();
    setProblems(this.host.tag, this, []);
  }

  #unlink(): void {
    for (const name of this.#names.keys()) {
      if (usersOfName.get(name)?.delete(this) && !usersOfName.get(name)!.size) usersOfName.delete(name);
    }
    unresolved.delete(this);
    this.uses.clear();
    this.#unknown = undefined;
    cells.define(this.cell, []);
  }

  reportUnknown(declared: string[]): void {
    const name = this.#unknown;
    if (name) this.report(unknownName(name, declared, this.#names.get(name), this.#source.free));
  }

  #deliver(): void {
    const { error, value } = this.cell;
    if (error) return this.report(error);
    // A content that works the formula out itself reports again whatever is still wrong.
    if (this.tree) this.#setMistake('other');
    if (value === undefined || !this.cell.evaluate) return;
    try {
      this.#source.take(value);
      if (!this.#source.free) this.#reported = undefined;
    } catch (thrown) {
      this.report(thrown);
    }
  }

  /** Tells the author of a `FormulaError`, and throws anything else on. */
  report(error: unknown): void {
    if (!(error instanceof FormulaError)) throw error;
    const { message, at } = error;
    const { host } = this;
    const { attribute, text, span } = this.#source;
    const column = at === undefined ? '' : `, column ${at + (span?.[0] ?? 0) + 1}`;
    const sentence = `${attribute}="${text.slice(0, LONGEST_QUOTE)}"${column}: ${message}`;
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
