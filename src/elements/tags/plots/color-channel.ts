import { namesIn } from '../../../core/formula/tree.js';
import { metered } from '../../../core/formula/work.js';
import { idOf, oncePer } from '../../../core/identity.js';
import { Coloring } from '../../../core/plot/coloring.js';
import { XYZ } from '../../../core/plot/lattice.js';
import { overColumns, type Values as ColumnValues } from '../../../core/plot/over-columns.js';
import type { Columns } from '../../../core/plot/plot-mesh.js';
import type { Content } from '../../content/content.js';
import { rough } from '../../formulas/engine.js';
import { OpenFormula } from '../../formulas/open-formula.js';
import { quoteParts, resolveName } from './value-names.js';
import { ColorScheme } from './color-scheme.js';
import { warn } from './warn.js';

const logOrNothing = (value: number): number => (value > 0 ? Math.log10(value) : NaN);

/** What there is to colour by. */
export interface ValueSource<Part> {
  /** A new object whenever the values are. */
  owner: object;
  names: string[];
  /** Names that it knows and that give no numbers, each with the reason. */
  unusable?: [name: string, reason: string][];
  /** What level lines follow where the tag names nothing. */
  usual: string;
  /** All that is drawn, for values that read these names. */
  parts(reads: string[]): Part[];
  /** What the colours must span without a `color-range`, where that is not what is drawn. */
  spanned?(reads: string[]): Part[] | undefined;
  /** A new object whenever those are. */
  spanOwner?: object;
  column(part: Part, name: string): Columns[string];
  /** For a value that is text, what its numbers stand for. */
  labelsOf?(name: string): string[] | undefined;
  isDate?(name: string): boolean;
  /** For a value that has a colouring of its own, such as categories. */
  coloringOf?(name: string, stops: Uint8Array): Coloring<object> | undefined;
}

/** The values of a plot, which is its own only part. On a `log` axis, its coordinate is a logarithm. */
export const sourceOf = <Plot extends { columns: Columns }>(
  plot: Plot,
  usual: string,
  log: boolean[],
): ValueSource<unknown> => ({
  owner: plot,
  names: Object.keys(plot.columns),
  usual,
  parts: () => [plot],
  column: (_, name) => (log[XYZ.indexOf(name)] ? plot.columns[name].map((at) => 10 ** at) : plot.columns[name]),
});

/** Reads a tag's `color-by`, `colormap`, `color-range`, `contours` and `legend`. */
export class ColorChannel extends ColorScheme {
  readonly #content: Content;
  readonly #formula: OpenFormula;
  #key?: string;
  #span?: { key: string; ends: number[] };

  constructor(content: Content) {
    super(content);
    this.#content = content;
    this.#formula = new OpenFormula(content, 'color-by', false);
  }

  update<Part>(source?: ValueSource<Part>): Coloring<object> | undefined {
    const { colorBy, colorRange, colorScale, contours } = this.values;
    const stops = colorBy?.trim() ? this.stops() : undefined;
    if (!source) return (this.coloring = this.#key = undefined);
    const { names, unusable } = source;
    const text = stops ? colorBy!.trim() : contours ? source.usual : null;
    const { name, fault, aliases } = resolveName(text, names, unusable);
    if (fault) warn(this.#content, 'color-by', text!, fault);
    const formula = this.#formula.want(name || fault ? null : text && quoteParts(text, names), [...aliases.keys()]);
    const key =
      [source.owner, formula, stops].map(idOf).join() + JSON.stringify([name, colorRange, colorScale, contours]);
    if (key === this.#key) return this.coloring;
    // Colours make no difference to the framing.
    rough?.afterwards.add(this.#content);
    this.#key = rough ? undefined : key;
    this.coloring = undefined;
    if (rough || (!name && !formula)) return undefined;
    this.coloring = name && stops ? source.coloringOf?.(name, stops) : undefined;
    if (this.coloring) return this.coloring;
    const used = formula && namesIn(formula.tree);
    const free = new Map([...aliases].filter(([alias]) => used?.has(alias)));
    const reads = name ? [name] : [...free.values()];
    try {
      this.coloring = metered(() => {
        const valuesOf = (part: Part, own: string): ColumnValues => ({
          values: source.column(part, own),
          labels: source.labelsOf?.(own),
        });
        const plain = (part: Part): Columns[string] =>
          name
            ? source.column(part, name)
            : overColumns(formula!, [...aliases.keys()], (alias) => valuesOf(part, aliases.get(alias)!));
        const isLog = colorScale === 'log';
        const once = oncePer((part: object) => (isLog ? plain(part as Part).map(logOrNothing) : plain(part as Part)));
        const range = isLog ? colorRange?.map(logOrNothing) : colorRange;
        const isSound = !range?.some(Number.isNaN);
        warn(
          this.#content,
          'color-range',
          colorRange?.join(' ') ?? '',
          !isSound && 'the ends of a log scale must be positive.',
        );
        const kind = isLog ? 'log' : name && source.isDate?.(name) ? 'date' : undefined;
        const parts = source.parts(reads) as object[];
        const spanned = source.spanned?.(reads) as object[] | undefined;
        // It is worked out once for a whole series, and not for each step.
        const spanKey = [source.spanOwner, formula].map(idOf).join() + JSON.stringify([name, colorScale]);
        if (spanned && spanKey !== this.#span?.key)
          this.#span = { key: spanKey, ends: new Coloring(spanned, once, { contours: 0 }).extremes };
        return new Coloring(parts, once, {
          stops,
          span: spanned && this.#span!.ends,
          range: isSound ? range : null,
          contours,
          kind,
        });
      });
    } catch (error) {
      this.#formula.report(error);
    }
    return this.coloring;
  }
}
