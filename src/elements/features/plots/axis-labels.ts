import type { AxesNode } from '../../../core/plot/axes-node.js';
import { placeAxisText } from '../../../core/plot/axis-text.js';
import type { Pair, Rect } from '../../../core/plot/screen-rects.js';
import type { Camera } from '../../../core/scene/camera.js';
import { make } from '../../dom.js';
import type { Coverable } from '../cover.js';

/** The titles and the ticks' text of one set of axes. */
export class AxisLabels {
  readonly element = make('div', { class: 'layer' });
  /** The ticks along arrows, which fade behind a solid. */
  coverable: Coverable[] = [];
  #texts: HTMLElement[][] = [];
  #sizes: Pair[][] = [];
  #key?: string;

  show(node: AxesNode, titles: string[], camera: Camera, picture: Pair, taken: Rect[]): void {
    const words = node.axes.map(({ ticks }, axis) => [titles[axis], ...ticks.map(({ text }) => text)]);
    // Measuring has the page laid out, so it is done only for new text or a new size.
    const key = JSON.stringify([words, picture]);
    if (key !== this.#key) {
      this.#key = key;
      this.#texts = words.map((own) =>
        own.map((text, index) => make('span', index ? { part: 'tick' } : { part: 'axis-title' }, text)),
      );
      this.element.replaceChildren(...this.#texts.flat());
      this.#sizes = this.#texts.map((own) => own.map((text): Pair => [text.offsetWidth, text.offsetHeight]));
    }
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
