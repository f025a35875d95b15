import { placeAxisText } from '../../../core/plot/axis-text.js';
import type { Pair, Rect } from '../../../core/plot/screen-rects.js';
import type { Camera } from '../../../core/scene/camera.js';
import { make } from '../../dom.js';
import type { AxesContent } from '../../tags/guides/axes-content.js';
import { writeText } from '../../text/write-text.js';
import type { Coverable } from '../cover.js';

/** The titles and the ticks' text of one set of axes. */
export class AxisLabels {
  readonly element = make('div', { class: 'layer' });
  /** The ticks along arrows, which fade behind a solid. */
  coverable: Coverable[] = [];
  readonly #titles = [0, 1, 2].map(() => make('span', { part: 'axis-title' }));
  #texts: HTMLElement[][] = [];
  #sizes: Pair[][] = [];
  #key?: string;

  show({ node, titles, tag }: AxesContent, camera: Camera, picture: Pair, taken: Rect[]): void {
    const ticks = node.axes.map((axis) => axis.ticks.map(({ text }) => text));
    const key = JSON.stringify([ticks, picture]);
    const hasNewTicks = key !== this.#key;
    if (hasNewTicks) {
      this.#key = key;
      this.#texts = ticks.map((own, axis) => [
        this.#titles[axis],
        ...own.map((text) => make('span', { part: 'tick' }, text)),
      ]);
      this.element.replaceChildren(...this.#texts.flat());
    }
    const written = this.#titles.map((title, axis) => writeText(title, titles[axis], { tag, attribute: 'labels' }));
    // Measuring has the page laid out, so it is done only for new text or a new size.
    if (hasNewTicks || written.includes(true))
      this.#sizes = this.#texts.map((own) => own.map((text): Pair => [text.offsetWidth, text.offsetHeight]));
    this.coverable = [];
    placeAxisText(node, this.#sizes, camera, picture, taken).forEach((places, axis) =>
      places.forEach((place, index) => {
        const { style, classList } = this.#texts[axis][index];
        style.visibility = place ? '' : 'hidden';
        if (!place) return;
        const size = this.#sizes[axis][index];
        style.translate = place.centre.map((at, side) => `${(at - size[side] / 2).toFixed(1)}px`).join(' ');
        style.rotate = place.isTurned ? '-90deg' : '';
        const cover = (isCovered: boolean): void => void classList.toggle('covered', isCovered);
        if (place.point) this.coverable.push({ point: place.point, cover });
        else cover(false);
      }),
    );
  }
}
