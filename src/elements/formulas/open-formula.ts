import type { BoundFormula } from '../../core/formula/sampler.js';
import type { Content } from '../content/content.js';
import type { Slot } from '../content/slot.js';
import { flush, touch } from './engine.js';
import { Formula, type FormulaSource } from './formula.js';
import type { FormulaHost } from './host.js';
import { loadFormulas } from './link.js';
import { openFormulas } from './member.js';

/** Tells the engine that a source's open formulas have changed, and has the new ones worked out. */
function announce(host: FormulaHost): void {
  // An element with a map of formulas tells the engine when it comes and goes.
  Object.assign(host, { formulas: host.formulas ?? new Map() });
  touch(host, true);
  flush();
}

/** Replaces all the formulas that a source's content has made. */
export function setOpenFormulas(host: FormulaHost, formulas: Formula[]): void {
  const before = openFormulas.get(host);
  if (!before?.size && !formulas.length) return;
  for (const formula of before ?? []) formula.dispose();
  openFormulas.set(host, new Set(formulas));
  announce(host);
}

/** Adds formulas to those that a source has, and returns the function that takes them away. */
export function addOpenFormulas(host: FormulaHost, formulas: Formula[]): () => void {
  if (!formulas.length) return () => {};
  openFormulas.set(host, new Set([...(openFormulas.get(host) ?? []), ...formulas]));
  announce(host);
  return () => {
    for (const formula of formulas) if (openFormulas.get(host)!.delete(formula)) formula.dispose();
    announce(host);
  };
}

/** A formula that a content works out itself, over free variables. Its other names are the page's. */
export class OpenFormula {
  readonly #content: Content;
  readonly #attribute: string;
  /** Whether it decides the content's shape, and so what the camera frames. */
  readonly #shapes: boolean;
  formula?: Formula;
  #bound?: BoundFormula;
  #key?: string;
  #start?: Slot<void>;

  constructor(content: Content, attribute: string, shapes = true) {
    [this.#content, this.#attribute, this.#shapes] = [content, attribute, shapes];
  }

  /** A new object whenever the text or a variable has changed. Nothing while it has a mistake or an unknown name. */
  want(text: string | null, free: string[] = [], span?: FormulaSource['span']): BoundFormula | undefined {
    const key = text === null ? undefined : JSON.stringify([text, free, span]);
    if (key === this.#key) return this.#bound;
    // Until the engine has started, it knows none of the page's variables.
    const starting = loadFormulas();
    if (starting) return void (this.#start ??= this.#content.slot()).want(starting, () => starting);
    this.#key = key;
    const host = this.#content.host as FormulaHost;
    const all = openFormulas.get(host) ?? new Set();
    this.formula?.dispose();
    all.delete(this.formula!);
    this.formula = this.#bound = undefined;
    if (text !== null)
      all.add(
        (this.formula = new Formula(host, { attribute: this.#attribute, text, span, free, take: () => this.#take() })),
      );
    openFormulas.set(host, all);
    announce(host);
    return this.#bound;
  }

  /** Tells the author of a `FormulaError`, and throws anything else on. */
  report(error: unknown): void {
    this.formula!.report(error);
  }

  #take(): void {
    const { tree, known } = this.formula!.definition!;
    const { stage } = this.#content;
    if (stage && this.#bound) stage.framing.changed('variable');
    else if (this.#shapes) stage?.reframe();
    this.#bound = { tree, known };
    this.#content.changed();
  }
}
