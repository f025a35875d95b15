import { parseColor } from '../../../core/color.js';
import { isFalse, type Values } from '../../../core/params/param.js';
import type { Coloring } from '../../../core/plot/coloring.js';
import { VIRIDIS } from '../../../core/plot/viridis.js';
import type { Content } from '../../content/content.js';
import type { Slot } from '../../content/slot.js';
import { COLORMAPS, type colorParams } from './color-params.js';
import { warn } from './warn.js';

const MAX_STOPS = 1024;
/** A word, with its brackets and one more pair within them. */
const CSS_COLOR = /[^\s,()]+(?:\((?:[^()]|\([^()]*\))*\))?/g;

const bytesOf = (hex: string): Uint8Array => Uint8Array.from(hex.match(/../g)!, (pair) => parseInt(pair, 16));
const DEFAULT_STOPS = bytesOf(VIRIDIS);

/** Reads a tag's `colormap` and `legend`, which need no formulas. */
export class ColorScheme {
  coloring?: Coloring<object>;
  readonly #table: Slot<Uint8Array>;
  #list?: { key: string; stops: Uint8Array };
  readonly #content: Content;

  constructor(content: Content) {
    this.#content = content;
    this.#table = content.slot();
  }

  /** What the value is called. */
  get title(): string {
    const { legend, colorBy } = this.values;
    return (legend !== 'true' && !isFalse(legend) && legend?.trim()) || (colorBy ?? '').replace(/^\s*=/, '').trim();
  }

  get hasLegend(): boolean {
    const { legend } = this.values;
    return legend !== null && !isFalse(legend) && !!this.coloring?.stops && !Array.isArray(this.coloring.kind);
  }

  protected get values(): Values<typeof colorParams> {
    return this.#content.host.values as Values<typeof colorParams>;
  }

  /** Until another table has arrived, the last one stands in. */
  stops(): Uint8Array {
    const text = this.values.colormap;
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
