import { parseColor } from '../../../core/color.js';
import { namesIn } from '../../../core/formula/tree.js';
import { metered } from '../../../core/formula/work.js';
import { idOf, oncePer } from '../../../core/identity.js';
import { isFalse, type Values } from '../../../core/params/param.js';
import { Coloring } from '../../../core/plot/coloring.js';
import { XYZ } from '../../../core/plot/lattice.js';
import { overColumns, type Values as ColumnValues } from '../../../core/plot/over-columns.js';
import type { Columns } from '../../../core/plot/plot-mesh.js';
import { VIRIDIS } from '../../../core/plot/viridis.js';
import type { Content } from '../../content/content.js';
import type { Slot } from '../../content/slot.js';
import { sweep } from '../../formulas/engine.js';
import { OpenFormula } from '../../formulas/open-formula.js';
import { COLORMAPS, type colorParams } from './color-params.js';
import { quoteParts, resolveName } from './value-names.js';
import { warn } from './warn.js';

const MAX_STOPS = 1024;
/** A word, with its brackets and one more pair within them. */
const CSS_COLOR = /[^\s,()]+(?:\((?:[^()]|\([^()]*\))*\))?/g;

const bytesOf = (hex: string): Uint8Array => Uint8Array.from(hex.match(/../g)!, (pair) => parseInt(pair, 16));
const DEFAULT_STOPS = bytesOf(VIRIDIS);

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
export class ColorChannel {
  coloring?: Coloring<object>;
  readonly #content: Content;
  readonly #formula: OpenFormula;
  readonly #table: Slot<Uint8Array>;
  #list?: { key: string; stops: Uint8Array };
  #key?: string;
  #span?: { key: string; ends: number[] };

  constructor(content: Content) {
    this.#content = content;
    this.#formula = new OpenFormula(content, 'color-by', false);
    this.#table = content.slot();
  }

  /** What the value is called. */
  get title(): string {
    const { legend, colorBy } = this.#values;
    return (legend !== 'true' && !isFalse(legend) && legend?.trim()) || (colorBy ?? '').replace(/^\s*=/, '').trim();
  }

  get hasLegend(): boolean {
    const { legend } = this.#values;
    return legend !== null && !isFalse(legend) && !!this.coloring?.stops && !Array.isArray(this.coloring.kind);
  }

  get #values(): Values<typeof colorParams> {
    return this.#content.host.values as Values<typeof colorParams>;
  }

  update<Part>(source?: ValueSource<Part>): Coloring<object> | undefined {
    const { colorBy, colorRange, colorScale, contours } = this.#values;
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
    sweep?.afterwards.add(this.#content);
    this.#key = sweep ? undefined : key;
    this.coloring = undefined;
    if (sweep || (!name && !formula)) return undefined;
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

  /** Until another table has arrived, the last one stands in. */
  stops(): Uint8Array {
    const text = this.#values.colormap;
    const name = text.trim().toLowerCase() || COLORMAPS[0];
    const isTable = COLORMAPS.includes(name);
    const table = this.#table.want(isTable && name !== COLORMAPS[0] ? name : undefined, async () =>
      bytesOf((await import('../../../core/plot/colormaps.js')).TABLES[name]),
    );
    if (isTable) return table ?? DEFAULT_STOPS;
    const words = text.match(CSS_COLOR) ?? [];
    const colors =
      words.length <= MAX_STOPS && words.every((word) => parseColor(word))
        ? words.map((word) => this.#content.color(word))
        : [];
    if (colors.length < 2 || colors.some((color) => color[3] < 1)) {
      warn(
        this.#content,
        'colormap',
        text,
        `give one of ${COLORMAPS.join(', ')}, or 2 to ${MAX_STOPS} opaque CSS colours.`,
      );
      return DEFAULT_STOPS;
    }
    const key = colors.join();
    const stops = Uint8Array.from(
      colors.flatMap((color) => color.slice(0, 3)),
      (channel) => Math.round(channel * 255),
    );
    if (key !== this.#list?.key) this.#list = { key, stops };
    return this.#list.stops;
  }
}
