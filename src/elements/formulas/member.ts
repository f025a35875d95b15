import { Cell } from '../../core/formula/cells.js';
import { isName } from '../../core/formula/tokens.js';
import type { Value } from '../../core/formula/tree.js';
import { about, complainOf } from '../problems.js';
import { ComputedAttribute } from './attribute.js';
import type { Formula } from './formula.js';
import type { Declaration, FormulaHost } from './host.js';
import { declarations, cells } from './page.js';

/** By source of values, the formulas that its content has made and works out itself. */
export const openFormulas = new WeakMap<FormulaHost, Set<Formula>>();

/** One element's part in the page's graph of cells: its formulas, and the variable that it declares. */
export class Member {
  readonly attributes = new Map<string, ComputedAttribute>();
  declaration?: Declaration;
  readonly #host: FormulaHost;
  readonly #cell = new Cell();

  constructor(host: FormulaHost) {
    this.#host = host;
  }

  get formulas(): Formula[] {
    const open = openFormulas.get(this.#host) ?? [];
    return [...[...this.attributes.values()].flatMap(({ formulas }) => formulas), ...open];
  }

  /** Returns the names that may now mean something else. */
  updateDeclaration(moved: boolean): string[] {
    const host = this.#host;
    const { declared, tag } = host;
    const name = (
      (tag.isConnected && declared && (host.table[declared].declares!(host) as string | null)) ||
      ''
    ).trim();
    const before = this.declaration;
    if (name === (before?.name ?? '') && !moved) return [];
    if (before) declarations.remove(before);
    this.declaration = name ? { host, name, cell: Object.assign(this.#cell, { name }) } : undefined;
    if (this.declaration) declarations.add(this.declaration);
    const mistake = name && !isName(name) && `name="${name.slice(0, 80)}" must be a letter, then letters, digits or _.`;
    complainOf(host.tag, this, about('name', mistake));
    return [before?.name, name].filter((each): each is string => !!each);
  }

  /** True if a formula has come or gone. */
  updateFormulas(moved: boolean): boolean {
    const { attributes } = this;
    const texts = this.#host.formulas ?? new Map<string, string>();
    const gone = [...attributes].filter(([name, { text }]) => text !== texts.get(name));
    for (const [name, attribute] of gone) {
      attribute.dispose();
      attributes.delete(name);
    }
    if (moved) for (const formula of this.formulas) formula.resolve();
    const come = [...texts].filter(([name]) => !attributes.has(name));
    for (const [name, text] of come) attributes.set(name, new ComputedAttribute(this.#host, name, text));
    this.#defineVariable();
    return gone.length + come.length > 0;
  }

  #defineVariable(): void {
    const host = this.#host;
    if (!this.declaration) return cells.define(this.#cell, []);
    const param = host.table[host.declared!];
    const own = this.attributes.get(host.declared!)?.formulas[0].cell;
    const present = (): Value => (param.read?.(host) ?? host.values[host.declared!]) as Value;
    // A clock that a formula seeks still runs; the formula is its source so that a cycle shows.
    if (own) cells.define(this.#cell, [own], param.read ? present : () => own.value!);
    else cells.set(this.#cell, present());
  }
}
