import { toHex } from '../../../core/color.js';
import type { Coloring } from '../../../core/plot/coloring.js';
import { ticksOn } from '../../../core/plot/scales.js';
import type { Tick } from '../../../core/plot/ticks.js';
import { idOf } from '../../../core/identity.js';
import type { Content } from '../../content/content.js';
import { make } from '../../dom.js';
import { writeText } from '../../text/write-text.js';

/** In CSS pixels: the room that a line of text needs, and a digit. */
const [LINE, DIGIT] = [17, 7.5];

/** The most ticks that fit along a bar of that length. */
function ticksAlong({ range: [from, to], kind }: Coloring, length: number, across: boolean): Tick[] {
  const ticksOf = (count: number): Tick[] =>
    ticksOn({ title: '', isDate: kind === 'date' }, kind === 'log', from, to, count);
  for (const count of [5, 3, 2]) {
    const ticks = ticksOf(count);
    const room = across ? DIGIT * (1 + Math.max(...ticks.map(({ text }) => text.length))) : LINE;
    if (ticks.length < 2 || Math.abs((ticks[1].value - ticks[0].value) / (to - from)) * length >= room) return ticks;
  }
  return ticksOf(2).slice(0, 1);
}

/** A colour bar with its title and ticks. */
export class Legend {
  readonly #title = make('div', { part: 'legend-title' });
  readonly #bar = make('div', { part: 'legend-bar' });
  readonly #ticks = make('div', { class: 'scale' });
  readonly element = make('div', { part: 'legend', role: 'group' }, this.#title, this.#bar, this.#ticks);
  #stops?: Uint8Array;
  #tickTexts: HTMLElement[] = [];
  #key?: string;
  #layout?: string;

  /** `length` is that of the bar, in CSS pixels. True if its size may have changed. */
  show({ tag, colors }: Content, length: number, across: boolean): boolean {
    const { title, coloring } = colors!;
    const {
      stops,
      range,
      scale: [start, span],
    } = coloring!;
    const isRetitled = writeText(this.#title, title, { tag, attribute: 'legend' });
    const look = [idOf(stops), coloring!.kind, title, length, across].join();
    if (`${look} ${range.join()}` === this.#key) return isRetitled;
    this.#key = `${look} ${range.join()}`;
    const ticks = ticksAlong(coloring!, length, across);
    // Under a slider the ticks mostly just move, which needs no new measuring.
    const layout = [look, ...ticks.map(({ text }) => text)].join();
    const isNew = layout !== this.#layout;
    if (isNew) this.#rebuild(stops, ticks, length);
    this.#layout = layout;
    ticks.forEach(({ value }, index) =>
      this.#tickTexts[index].style.setProperty('--ml-level', `${(100 * (value - start)) / span}%`),
    );
    return isNew || isRetitled;
  }

  #rebuild(stops: Uint8Array | undefined, ticks: Tick[], length: number): void {
    const { element } = this;
    element.ariaLabel = `Colour scale: ${this.#title.textContent}`;
    element.style.setProperty('--ml-length', `${length}px`);
    if (stops !== this.#stops) {
      const colorAt = (_: unknown, index: number): string =>
        toHex([stops![index * 3] / 255, stops![index * 3 + 1] / 255, stops![index * 3 + 2] / 255, 1]);
      this.#bar.style.background = `linear-gradient(var(--ml-way), ${Array.from({ length: stops!.length / 3 }, colorAt).join()})`;
      this.#stops = stops;
    }
    this.#tickTexts = ticks.map(({ text }) => make('span', { part: 'legend-tick' }, text));
    this.#ticks.replaceChildren(...this.#tickTexts);
  }
}
