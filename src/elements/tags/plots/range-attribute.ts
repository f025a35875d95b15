import { evaluate } from '../../../core/formula/compile.js';
import { FormulaError } from '../../../core/formula/tree.js';
import { asNumber } from '../../../core/formula/values.js';
import { readRange, type RangeEntry, type Span } from '../../../core/plot/lattice.js';
import type { Content } from '../../content/content.js';
import { OpenFormula } from '../../formulas/open-formula.js';
import { warn } from './warn.js';

export type Range = Omit<Span, 'cells'>;

/** The `range` of a plot or of axes: names, each with two ends that are formulas. */
export class RangeAttribute {
  readonly #content: Content;
  readonly #ends: OpenFormula[] = [];
  #text?: string;
  #entries?: RangeEntry[];

  constructor(content: Content) {
    this.#content = content;
  }

  /** Nothing if the text has a mistake. */
  get names(): string[] | undefined {
    return this.#entries?.map(({ name }) => name);
  }

  /** Leaves out a range whose ends are not two different numbers just now. */
  read(text: string): Range[] {
    if (text !== this.#text) this.#parse(text);
    const spans = this.#entries?.flatMap(({ ends }) => ends) ?? [];
    while (this.#ends.length < spans.length) this.#ends.push(new OpenFormula(this.#content, 'range'));
    const bound = this.#ends.map((end, index) => end.want(spans[index] ? text : null, [], spans[index]));
    const valueOf = (index: number): number => {
      try {
        const formula = bound[index];
        return formula ? asNumber(evaluate(formula.tree, (name) => formula.known.get(name)!)) : NaN;
      } catch (error) {
        this.#ends[index].report(error);
        return NaN;
      }
    };
    return (this.names ?? []).flatMap((name, index) => {
      const [from, to] = [valueOf(index * 2), valueOf(index * 2 + 1)];
      // A slider may bring the ends together for a moment.
      if (from === to && !bound[index * 2]!.known.size && !bound[index * 2 + 1]!.known.size)
        this.#ends[index * 2].report(new FormulaError(`the ends of ${name} must differ.`));
      return from !== to && Number.isFinite(from - to) ? [{ name, from, to }] : [];
    });
  }

  #parse(text: string): void {
    this.#text = text;
    this.#entries = undefined;
    try {
      this.#entries = readRange(text);
    } catch (error) {
      warn(this.#content, 'range', text, (error as FormulaError).message);
    }
  }
}
