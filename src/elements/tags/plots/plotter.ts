import { idOf } from '../../../core/identity.js';
import type { Span } from '../../../core/plot/lattice.js';
import type { BoundFormula } from '../../../core/plot/sampled.js';
import type { Content } from '../../content/content.js';
import type { Slot } from '../../content/slot.js';
import { sweep } from '../../formulas/engine.js';
import { OpenFormula } from '../../formulas/open-formula.js';
import { RangeAttribute, type Range } from './range-attribute.js';
import { warn } from './warn.js';

/** While the clock is swept to frame a scene, a plot has about this many cells in all. */
const SWEEP_CELLS = 400;

export interface PlotKind<Plot> {
  /** Names in `of` that are neither in the range nor the page's. */
  alsoFree?: string[];
  /** For a tag that gives none. */
  segments: number;
  /** Throws a `FormulaError` for a formula of the wrong kind, and a `RangeError` past a limit. Left out while it loads. */
  build?: (formula: BoundFormula, spans: Span[]) => Plot;
}

/** Makes a plot from a tag's `of`, `range` and `segments`, and again when one of them or a variable changes. */
export class Plotter<Plot extends { whyEmpty?: string }> {
  readonly #content: Content;
  readonly #formula: OpenFormula;
  readonly #range: RangeAttribute;
  readonly #refusal: Slot<never>;
  #ranges: Range[] = [];
  #key?: string;
  #plot?: Plot;
  #fault?: string;
  /** The attributes with which it last drew something. */
  #drawn?: string;

  constructor(content: Content) {
    this.#content = content;
    this.#formula = new OpenFormula(content, 'of');
    this.#range = new RangeAttribute(content);
    this.#refusal = content.slot();
  }

  /** Of the free variables. */
  get names(): string[] {
    return this.#range.names ?? [];
  }

  /** Comes before `update`. `usual` is for a tag that gives no range. */
  readRange(usual: string): void {
    const range = this.#content.host.values.range as string | null;
    this.#ranges = this.#range.read(range?.trim() ? range : usual);
  }

  update({ alsoFree = [], segments: usualSegments, build }: PlotKind<Plot>): Plot | undefined {
    const content = this.#content;
    const { of, range, segments } = content.host.values as Record<'of' | 'range', string | null> & {
      segments: unknown;
    };
    const ranges = this.#ranges;
    const { names } = this.#range;
    const formula = this.#formula.want(names && of?.trim() ? of : null, names && [...names, ...alsoFree]);
    const cells = [segments ?? usualSegments].flat().map((count) => Math.max(1, Math.round(Number(count))));
    const mismatch = cells.length > 1 && cells.length !== names?.length;
    warn(content, 'segments', cells.join(' '), mismatch && 'give one number, or one for each variable.');
    const spans = ranges.map(({ name, from, to }, index) => ({
      name,
      from: Math.min(from, to),
      to: Math.max(from, to),
      cells: cells[index] ?? cells[0],
    }));

    const keyOf = (): string => JSON.stringify([idOf(formula), idOf(build), spans]);
    if (sweep && keyOf() !== this.#key) {
      for (const span of spans) span.cells = Math.min(span.cells, Math.round(SWEEP_CELLS ** (1 / spans.length)));
      sweep.afterwards.add(content);
    }
    if (keyOf() !== this.#key) {
      this.#key = keyOf();
      const hadPlot = !!this.#plot;
      this.#plot = this.#fault = undefined;
      try {
        if (formula && spans.length === names!.length) this.#plot = build?.(formula, spans);
      } catch (error) {
        if (error instanceof RangeError) this.#fault = error.message;
        else this.#formula.report(error);
      }
      // Its code or a declaration came late.
      if (this.#plot && !hadPlot && !sweep && !content.stage?.framing.isPinned) content.stage?.reframe();
    }
    // A plot that a slider or the clock empties for a while has no mistake.
    const written = JSON.stringify([of, range, segments]);
    if (this.#plot && !this.#plot.whyEmpty) this.#drawn = written;
    const mayBeEmpty = !!sweep || this.#drawn === written || !!formula?.known.has('time');
    warn(content, 'of', of ?? '', !mayBeEmpty && this.#plot?.whyEmpty);
    this.#refusal.want(this.#fault, (message) => Promise.reject(new RangeError(message)));
    return this.#plot;
  }
}
