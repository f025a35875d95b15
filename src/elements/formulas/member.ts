import { Cell } from '../../core/formula/cells.js';
import type { Definition } from '../../core/formula/scope.js';
import { readSignature } from '../../core/formula/tokens.js';
import type { Value } from '../../core/formula/tree.js';
import { idOf } from '../../core/identity.js';
import { about, complainOf } from '../problems.js';
import { ComputedAttribute } from './attribute.js';
import type { Formula } from './formula.js';
import type { Declaration, FormulaHost } from './host.js';
import { declarations, fallbacks, cells } from './page.js';

/** By source of values, the formulas that its content has made and works out itself. */
export const openFormulas = new WeakMap<FormulaHost, Set<Formula>>();

/** By source of values, the function that its content declares, and the formulas that the function rests on. */
export const contentFunctions = new WeakMap<FormulaHost, { definition?: Definition; formulas: Formula[] }>();

/** A tag within a repeat only describes its copies, and the repeat works its formulas out. */
const isTemplate = ({ tag }: FormulaHost): boolean => !!tag.parentElement?.closest('scene-repeat');

/** The name that a tag declares, as it is written. */
export const signatureOf = (host: FormulaHost): string =>
  ((host.declared && (host.table[host.declared].declares!(host) as string | null)) || '').trim();

/** A function's formula may be a plain number, which is no formula anywhere else. */
export const bodyOf = (host: FormulaHost): string =>
  (host.layers?.isOverridden('value') ? (host.values.value as string) : host.tag.getAttribute('value')) ?? '0';

/** One element's part in the page's graph of cells: its formulas, and the variable that it declares. */
export class Member {
  readonly attributes = new Map<string, ComputedAttribute>();
  declaration?: Declaration;
  readonly #host: FormulaHost;
  readonly #cell = new Cell();
  /** A viewer's `step`. */
  #step?: Declaration;
  #signature = '';
  /** Set while it declares a function by a formula. */
  #parameters?: string[];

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
    const written = host.tag.isConnected && host.declared && !isTemplate(host) ? signatureOf(host) : '';
    const before = this.declaration;
    if (written === this.#signature && !moved) return [];
    this.#signature = written;
    const read = readSignature(written);
    const mayBeFunction = host.declared === 'value';
    const name = read?.name ?? written;
    this.#parameters = mayBeFunction ? read?.parameters : undefined;
    const isFunction = !!this.#parameters || host.declared === 'name';
    if (before) declarations.remove(before);
    this.declaration = name ? { host, name, isFunction, cell: Object.assign(this.#cell, { name }) } : undefined;
    if (this.declaration) declarations.add(this.declaration);
    const rule = `a letter, then letters, digits or _${mayBeFunction ? '. A function is declared as f(x, y)' : ''}`;
    const isWrong = written && (!read || (read.parameters && !mayBeFunction));
    complainOf(host.tag, this, about('name', !!isWrong && `name="${written.slice(0, 80)}" must be ${rule}.`));
    return [before?.name, name, this.#declareStep()].filter((each): each is string => !!each);
  }

  #declareStep(): string | undefined {
    const host = this.#host;
    if (!host.table.step?.ofViewer) return undefined;
    if (this.#step) fallbacks.remove(this.#step);
    this.#step = this.declaration && { host, name: 'step', cell: this.#step?.cell ?? new Cell() };
    if (this.#step) fallbacks.add(this.#step);
    return 'step';
  }

  /** True if a formula has come or gone. */
  updateFormulas(moved: boolean): boolean {
    const { attributes } = this;
    const host = this.#host;
    const texts = new Map(isTemplate(host) ? [] : host.formulas);
    if (this.#parameters) texts.set('value', bodyOf(host));
    const parametersOf = (name: string): string[] | undefined => (name === 'value' ? this.#parameters : undefined);
    const gone = [...attributes].filter(
      ([name, { text, parameters }]) => text !== texts.get(name) || parameters?.join() !== parametersOf(name)?.join(),
    );
    for (const [name, attribute] of gone) {
      attribute.dispose();
      attributes.delete(name);
    }
    if (moved) for (const formula of this.formulas) formula.resolve();
    const come = [...texts].filter(([name]) => !attributes.has(name));
    for (const [name, text] of come) attributes.set(name, new ComputedAttribute(host, name, text, parametersOf(name)));
    this.#defineVariable();
    if (this.#step) cells.set(this.#step.cell, host.story?.position ?? (host.values.step as number));
    return gone.length + come.length > 0;
  }

  #defineVariable(): void {
    const host = this.#host;
    const cell = this.#cell;
    if (!this.declaration) return cells.define(cell, []);
    if (host.declared === 'name') return this.#defineContentFunction();
    const param = host.table[host.declared!];
    const own = this.attributes.get(host.declared!)?.formulas[0];
    const present = (): Value => (param.read?.(host) ?? host.values[host.declared!]) as Value;
    if (!own || (host.layers?.isOverridden(host.declared!) && !this.#parameters)) {
      cell.definition = undefined;
      return cells.set(cell, present());
    }
    // A clock that a formula seeks still runs, and a point stays on its surface. The formula is their source so that a
    // cycle shows.
    const follows = !param.read && !host.values.on;
    cells.define(cell, [own.cell], () => {
      cell.definition = follows ? (own.definition ?? cell.definition) : undefined;
      return follows ? own.cell.value! : present();
    });
  }

  #defineContentFunction(): void {
    const cell = this.#cell;
    const { definition, formulas = [] } = contentFunctions.get(this.#host) ?? {};
    const sources = [...formulas, ...(this.attributes.get('from')?.formulas ?? [])].map((formula) => formula.cell);
    cells.define(cell, sources, definition && (() => idOf((cell.definition = definition))));
  }
}
