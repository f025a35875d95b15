import { FormulaError } from '../../../core/formula/tree.js';
import { meteredSlices, spend } from '../../../core/formula/work.js';
import { idOf } from '../../../core/identity.js';
import { XYZ, type Span } from '../../../core/plot/lattice.js';
import { WhereError, type PlotFormula } from '../../../core/plot/sampled.js';
import type { Sliced } from '../../../core/sliced.js';
import type { Content } from '../../content/content.js';
import type { Slot } from '../../content/slot.js';
import { rough } from '../../formulas/engine.js';
import type { Formula } from '../../formulas/formula.js';
import type { FormulaHost } from '../../formulas/host.js';
import { OpenFormula } from '../../formulas/open-formula.js';
import { logOf } from './axes-of.js';
import { PlotJob, type Outcome } from './plot-job.js';
import { RangeAttribute, type Range } from './range-attribute.js';
import { warn } from './warn.js';

/** Within a repeat, each sample of a plot counts as this many steps of work. */
const SAMPLE_WORK = 20;
/** No draft has fewer cells along a variable. */
const DRAFT_CELLS = 8;

export interface PlotKind<Plot> {
  /** The attribute that holds the formula. Left out, it is `of`. */
  attribute?: 'rate';
  /** What `where` may read besides the coordinates and the range's variables. */
  values?: string[];
  /** Whatever else `build` depends on. */
  settings?: unknown;
  /** Names in `of` that are neither in the range nor the page's. */
  alsoFree?: string[];
  /** For a tag that gives none. */
  segments: number;
  /**
   * Throws a `FormulaError` for a formula of the wrong kind, and a `RangeError` past a limit. Left out while it loads.
   * For a draft, `fraction` is below 1, and the spans have that fraction of their cells.
   */
  build?: (formula: PlotFormula, spans: Span[], fraction: number) => Sliced<Plot>;
}

const coarser = (spans: Span[], fraction: number): Span[] =>
  spans.map((span) => ({
    ...span,
    cells: Math.max(Math.round(span.cells * fraction ** (1 / spans.length)), Math.min(span.cells, DRAFT_CELLS)),
  }));

/** Makes a plot from a tag's formula, `range`, `segments` and `where`, and again when one of them or a variable changes. */
export class Plotter<Plot extends { whyEmpty?: string }> {
  readonly #content: Content;
  readonly #formulas: Record<'of' | 'rate' | 'where', OpenFormula>;
  readonly #range: RangeAttribute;
  readonly #refusal: Slot<never>;
  readonly #job: PlotJob<[Plot, doubt?: string]>;
  /** As they are written: one may fall. */
  ranges: Range[] = [];
  #key?: string;
  #plot?: Plot;
  /** The last whole plot, which comes back after a survey. */
  #whole?: { key: string; outcome: Outcome<[Plot, doubt?: string]> };
  #fault?: string;
  /** Its attributes as they are now, and those with which it last drew something. */
  #written?: string;
  #drawn?: string;

  constructor(content: Content) {
    this.#content = content;
    const open = (attribute: string): OpenFormula => new OpenFormula(content, attribute);
    this.#formulas = { of: open('of'), rate: open('rate'), where: open('where') };
    this.#range = new RangeAttribute(content);
    this.#refusal = content.slot();
    this.#job = new PlotJob(content);
  }

  /** Of the free variables. */
  get names(): string[] {
    return this.#range.names ?? [];
  }

  /** Those that the plot's points rest on. */
  get formulas(): Formula[] {
    const { of, rate } = this.#formulas;
    return [...[of, rate].flatMap(({ formula }) => formula ?? []), ...this.#range.formulas];
  }

  /** Lets go of its formulas, while its tag plots a table. */
  rest(): void {
    for (const formula of Object.values(this.#formulas)) formula.want(null);
    this.#key = this.#plot = this.#whole = undefined;
    this.#job.stop();
    this.#job.take();
  }

  /** Comes before `update`. `usual` is for a tag that gives no range. */
  readRange(usual: string): void {
    const range = this.#content.host.values.range as string | null;
    this.ranges = this.#range.read(range?.trim() ? range : usual, true);
  }

  update(kind: PlotKind<Plot>): Plot | undefined {
    const { attribute = 'of', alsoFree = [], values = [], segments: usualSegments, settings, build } = kind;
    const content = this.#content;
    const host = content.host as FormulaHost;
    const { [attribute]: text, range, where } = host.values as Record<string, string | null>;
    const { segments } = host.values;
    const { ranges } = this;
    const { names } = this.#range;
    const log = logOf(content.node);
    const own = this.#formulas[attribute];
    this.#formulas[attribute === 'of' ? 'rate' : 'of'].want(null);
    const formula = own.want(names && text?.trim() ? text : null, names && [...names, ...alsoFree]);
    const hasWhere = !!names && !!where?.trim();
    const condition = this.#formulas.where.want(hasWhere ? where : null, names && [...names, ...XYZ, ...values]);
    const cells = [segments ?? usualSegments].flat().map((count) => Math.max(1, Math.round(Number(count))));
    const mismatch = cells.length > 1 && cells.length !== names?.length;
    warn(content, 'segments', cells.join(' '), mismatch && 'give one number, or one for each variable.');
    const spans = ranges.map(({ name, from, to, ends }, index) => ({
      name,
      ends,
      from: Math.min(from, to),
      to: Math.max(from, to),
      cells: cells[index] ?? cells[0],
    }));

    const keyOf = (): string =>
      JSON.stringify(
        [[formula, condition].map(idOf), hasWhere, !!build, settings, log, host.copies, spans],
        (key, value: unknown) => (key === 'ends' ? (value as Span['ends'])?.map(idOf) : value),
      );
    if (rough && (rough.isForAll || keyOf() !== this.#key)) {
      for (const span of spans) span.cells = Math.min(span.cells, Math.round(rough.cells ** (1 / spans.length)));
      rough.afterwards.add(content);
    }
    const written = JSON.stringify([text, range, segments, where]);
    if (written !== this.#written) this.#job.forgetCost();
    this.#written = written;
    if (keyOf() !== this.#key || (rough ? this.#job.isWorking : this.#job.isCoarsened)) {
      this.#key = keyOf();
      this.#fault = undefined;
      if (this.#key === this.#whole?.key) this.#job.finishWith(this.#whole.outcome);
      else if (build && formula && spans.length === names!.length && hasWhere === !!condition) {
        const sample = function* (own: Span[], fraction: number): Sliced<Plot> {
          if (host.copies) spend(own.reduce((work, span) => work * (span.cells + 1), SAMPLE_WORK));
          return yield* build({ ...formula, where: condition, log }, own, fraction);
        };
        this.#job.start(
          (fraction) => meteredSlices(sample(coarser(spans, fraction), fraction), host.copies),
          rough?.afterwards,
        );
      } else {
        this.#job.stop();
        this.#plot = undefined;
      }
    }
    this.#takeOutcome(own);
    // A plot that a slider or the clock empties for a while has no mistake.
    if (this.#plot && !this.#plot.whyEmpty && !this.#job.isWorking) this.#drawn = written;
    const mayBeEmpty =
      !!rough ||
      this.#job.isWorking ||
      this.#drawn === written ||
      !!host.scope ||
      [formula, condition].some((each) => each?.known.has('time'));
    const whyEmpty = this.#plot?.whyEmpty?.replace('it has no value', hasWhere ? '$& that meets where' : '$&');
    warn(content, attribute, text ?? '', !mayBeEmpty && whyEmpty, 'empty plot');
    this.#refusal.want(this.#fault, (message) => Promise.reject(new RangeError(message)));
    return this.#plot;
  }

  /** Takes a draft, the plot or its fault, if one has come. Until then the last plot stays. */
  #takeOutcome(own: OpenFormula): void {
    const outcome = this.#job.take();
    if (!outcome) return;
    if (!rough) this.#whole = 'value' in outcome && !outcome.isDraft ? { key: this.#key!, outcome } : undefined;
    const { where } = this.#formulas;
    if ('error' in outcome) {
      const { error } = outcome;
      this.#plot = undefined;
      if (error instanceof RangeError) this.#fault = error.message;
      else (error instanceof WhereError ? where : own).report(error);
      return;
    }
    const [plot, doubt] = outcome.value;
    const { stage } = this.#content;
    // Its code or a declaration came late.
    if (!this.#plot && !rough && !stage?.framing.isPinned) stage?.reframe();
    this.#plot = plot;
    if (outcome.isDraft) return;
    if (doubt) own.report(new FormulaError(`some of the plot is left out, since ${doubt}`));
    else own.formula!.withdraw();
    where.formula?.withdraw();
  }
}
