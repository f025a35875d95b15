import { evaluate } from '../../../core/formula/compile.js';
import { FormulaError, namesIn } from '../../../core/formula/tree.js';
import { asNumber } from '../../../core/formula/values.js';
import { readRange, type RangeEntry, type Span } from '../../../core/plot/lattice.js';
import type { Content } from '../../content/content.js';
import type { Formula } from '../../formulas/formula.js';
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

  get formulas(): Formula[] {
    return this.#ends.flatMap(({ formula }) => formula ?? []);
  }

  /** Leaves out a range whose ends are not two different numbers just now. If `mayDepend`, an end may read earlier names. */
  read(text: string, mayDepend = false): Range[] {
    if (text !== this.#text) this.#parse(text);
    const spans = this.#entries?.flatMap(({ ends }) => ends) ?? [];
    while (this.#ends.length < spans.length) this.#ends.push(new OpenFormula(this.#content, 'range'));
    const earlier = (index: number): string[] => (mayDepend && this.names?.slice(0, index >> 1)) || [];
    const bound = this.#ends.map((end, index) => end.want(spans[index] ? text : null, earlier(index), spans[index]));
    const valueOf = (index: number): number => {
      try {
        const formula = bound[index];
        return formula ? asNumber(evaluate(formula.tree, formula.known)) : NaN;
      } catch (error) {
        this.#ends[index].report(error);
        return NaN;
      }
    };
    return (this.names ?? []).flatMap((name, index): Range[] => {
      const ends = bound.slice(index * 2, index * 2 + 2).filter((end) => !!end);
      if (ends.some(({ tree }) => earlier(index * 2).some((other) => namesIn(tree).has(other))))
        return ends.length < 2 ? [] : [{ name, from: 0, to: 1, ends }];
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
