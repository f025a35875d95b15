import { parseColor } from '../../../core/color.js';
import { Sampler, type BoundFormula } from '../../../core/formula/sampler.js';
import { FormulaError, namesIn } from '../../../core/formula/tree.js';
import { metered } from '../../../core/formula/work.js';
import { idOf, oncePer } from '../../../core/identity.js';
import { isFalse, type Values } from '../../../core/params/param.js';
import { Coloring } from '../../../core/plot/coloring.js';
import type { Columns } from '../../../core/plot/plot-mesh.js';
import { VIRIDIS } from '../../../core/plot/viridis.js';
import type { Content } from '../../content/content.js';
import type { Slot } from '../../content/slot.js';
import { sweep } from '../../formulas/engine.js';
import { OpenFormula } from '../../formulas/open-formula.js';
import { COLORMAPS, type colorParams } from './color-params.js';
import { resolveName } from './value-names.js';
import { warn } from './warn.js';

const MAX_STOPS = 1024;
/** A word, with its brackets and one more pair within them. */
const CSS_COLOR = /[^\s,()]+(?:\((?:[^()]|\([^()]*\))*\))?/g;

const bytesOf = (hex: string): Uint8Array => Uint8Array.from(hex.match(/../g)!, (pair) => parseInt(pair, 16));
const DEFAULT_STOPS = bytesOf(VIRIDIS);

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
  column(part: Part, name: string): Columns[string];
}

/** The values of a plot, which is its own only part. */
export const sourceOf = <Plot extends { columns: Columns }>(plot: Plot, usual: string): ValueSource<unknown> => ({
  owner: plot,
  names: Object.keys(plot.columns),
  usual,
  parts: () => [plot],
  column: (_, name) => plot.columns[name],
});

/** Reads a tag's `color-by`, `colormap`, `color-range`, `contours` and `legend`. */
export class ColorChannel {
  coloring?: Coloring<object>;
  readonly #content: Content;
  readonly #formula: OpenFormula;
  readonly #table: Slot<Uint8Array>;
  #list?: { key: string; stops: Uint8Array };
  #key?: string;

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
    return legend !== null && !isFalse(legend) && !!this.coloring?.stops;
  }

  get #values(): Values<typeof colorParams> {
    return this.#content.host.values as Values<typeof colorParams>;
  }

  update<Part>(source?: ValueSource<Part>): Coloring<object> | undefined {
    const { colorBy, colorRange, contours } = this.#values;
    const stops = colorBy?.trim() ? this.#stops() : undefined;
    if (!source) return (this.coloring = this.#key = undefined);
    const { names, unusable } = source;
    const text = stops ? colorBy!.trim() : contours ? source.usual : null;
    const { name, fault, aliases } = resolveName(text, names, unusable);
    if (fault) warn(this.#content, 'color-by', text!, fault);
    const formula = this.#formula.want(name || fault ? null : text, [...aliases.keys()]);
    const key = [source.owner, formula, stops].map(idOf).join() + JSON.stringify([name, colorRange, contours]);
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
        const valuesOf = name ? (part: Part) => source.column(part, name) : computed(formula!, free, source);
        const once = oncePer(valuesOf as (part: unknown) => ArrayLike<number>);
        const parts = source.parts(reads) as object[];
        // Now, so that a formula's work is counted.
        if (formula) parts.forEach((part) => once(part));
        return new Coloring(parts, once, { stops, range: colorRange, contours });
      });
    } catch (error) {
      this.#formula.report(error);
    }
    return this.coloring;
  }

  /** Until another table has arrived, the last one stands in. */
  #stops(): Uint8Array {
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

function computed<Part>(
  { tree, known }: BoundFormula,
  /** The value that each of its names stands for. */
  reads: Map<string, string>,
  source: ValueSource<Part>,
): (part: Part) => Float64Array {
  // A formula that reads nothing still needs to know how many vertices there are.
  const free = reads.size ? reads : new Map([['', source.names[0]]]);
  const sampler = new Sampler(tree, [...free.keys()], known);
  if (sampler.givesVector) throw new FormulaError('a number is needed, but this is a vector.');
  return (part) => sampler.at([...free.values()].map((name) => source.column(part, name)))[0];
}
