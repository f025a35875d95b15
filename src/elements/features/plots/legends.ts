import type { Rect } from '../../../core/plot/screen-rects.js';
import type { Content } from '../../content/content.js';
import { make } from '../../dom.js';
import type { Stage } from '../../viewer/stage.js';
import type { Size } from '../../viewer/surroundings.js';
import { hasKey, Key } from './key.js';
import { Legend } from './legend.js';
import { mirror } from './mirror.js';

/** Legends stand beside a plot if that leaves it this wide for its height. Else they lie above it. */
const WIDE = 0.9;
/** In CSS pixels. */
const [LONGEST_BAR, LEAST_WIDTH, MOST_WIDTH, LETTER] = [200, 90, 190, 8];
/** The first and the last tick stand out beyond the bar by this much, when it lies across and when it stands upright. */
const OVERHANG: Record<'across' | 'upright', Size> = { across: [40, 0], upright: [0, 14] };

/** The legends of a viewer, along its right side or its top. */
export class Legends {
  readonly element = make('div', { class: 'legends' });
  readonly #stage: Stage;
  readonly #legends = new Map<Content, Legend>();
  readonly #keys = new Map<Content, Key>();
  #measuredAt = '';
  #taken = { top: 0, right: 0 };

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** Where they are now, in the picture. */
  get rects(): Rect[] {
    const { offsetLeft: left, offsetTop: top, classList } = this.element;
    const [wider, taller] = OVERHANG[classList.contains('across') ? 'across' : 'upright'];
    return [...this.#legends.values(), ...this.#keys.values()].map(
      ({ element: { offsetLeft, offsetTop, offsetWidth, offsetHeight } }) => ({
        centre: [left + offsetLeft + offsetWidth / 2, top + offsetTop + offsetHeight / 2],
        size: [offsetWidth + wider, offsetHeight + taller],
      }),
    );
  }

  /** Shows them as suits an area of that size, and says how much of it they take, in CSS pixels. */
  layOut([width, height]: Size): { top: number; right: number } {
    const { element } = this;
    const shown = this.#stage.summarize().annotated.filter(({ node }) => node.isShown());
    const [contents, keyed] = [shown.filter(({ colors }) => colors?.hasLegend), shown.filter(hasKey)];
    const widths = [...contents, ...keyed].map(({ colors }) =>
      Math.min(Math.max(colors!.title.length * LETTER, LEAST_WIDTH), MOST_WIDTH),
    );
    const across = widths.reduce((rest, each) => rest - each, width) < height * WIDE;
    const length = Math.round(Math.min(LONGEST_BAR, across ? width * 0.6 : height * 0.5));
    element.classList.toggle('across', across);
    let changed = mirror(this.#legends, contents, () => new Legend(), element);
    for (const [content, legend] of this.#legends) changed = legend.show(content, length, across) || changed;
    changed = mirror(this.#keys, keyed, () => new Key(), element) || changed;
    for (const [content, key] of this.#keys) changed = key.show(content) || changed;
    // Measuring has the page laid out, so it is done only for new legends or a new size.
    if (!changed && this.#measuredAt === `${width} ${height}`) return this.#taken;
    this.#measuredAt = `${width} ${height}`;
    const boxes = [...this.#legends.values(), ...this.#keys.values()].map((legend) => legend.element);
    return (this.#taken = {
      top: across ? Math.max(0, ...boxes.map((box) => box.offsetTop + box.offsetHeight)) : 0,
      right: across ? 0 : Math.max(0, ...boxes.map((box) => element.offsetWidth - box.offsetLeft)),
    });
  }
}
