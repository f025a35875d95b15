import { clamp } from '../../../core/math.js';
import { make } from '../../dom.js';
import type { Point } from '../../viewer/pointer-input.js';
import { SVG } from '../label.js';
import type { DraftingSheet } from './sheet.js';

// In CSS pixels.
const HEAD = [9, 2.5];
/** An extension line starts clear of what it marks, and runs on past the dimension line. */
const [GAP, OVERSHOOT] = [3, 5];
const MARGIN = 4;
const DOT = 3.5;

const moved = ([x, y]: Point, [dx, dy]: Point, amount: number): Point => [x + dx * amount, y + dy * amount];
const through = (...points: Point[]): string => `M${points.join('L')}`;

export interface Layout {
  /** The line stands off by this much, on the side away from `centre`. Without it, it has dots and no arrows. */
  offset?: number;
  centre?: Point;
  /** The text stands clear of these points. */
  clear?: Point[];
}

/** A line between two points of the screen with a text, over all that the picture shows. */
export class DimensionLine {
  readonly text: HTMLElement;
  readonly #group: SVGElement;

  constructor(sheet: Pick<DraftingSheet, 'svg' | 'texts'>, text: { part: string }, line: { part: string }) {
    this.text = sheet.texts.appendChild(make('div', { ...text, class: 'chip' }));
    this.#group = sheet.svg.appendChild(document.createElementNS(SVG, 'g'));
    this.#group.setAttribute('part', line.part);
    for (const name of ['halo', 'lines', 'heads'])
      this.#group.appendChild(document.createElementNS(SVG, 'path')).classList.add(name);
    this.hide();
  }

  hide(): void {
    this.text.hidden = true;
    this.#draw('', '');
  }

  show(sheet: DraftingSheet, [from, to]: Point[], words: string, { offset, centre, clear = [] }: Layout = {}): void {
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const direction: Point = length ? [(to[0] - from[0]) / length, (to[1] - from[1]) / length] : [1, 0];
    const middle = moved(from, direction, length / 2);
    const [awayX, awayY] = centre ? [middle[0] - centre[0], middle[1] - centre[1]] : [0, 0];
    // A line through the centre stands above it.
    const side = moved(
      [0, 0],
      [direction[1], -direction[0]],
      Math.sign(Math.round(awayX * direction[1] - awayY * direction[0]) || direction[0] || 1),
    );
    const ends = [from, to].map((end) => moved(end, side, offset ?? 0));
    if (offset === undefined) {
      const dot = ([x, y]: Point): string =>
        `M${x - DOT},${y}a${DOT},${DOT} 0 1 0 ${DOT * 2},0a${DOT},${DOT} 0 1 0 ${-DOT * 2},0`;
      this.#draw(through(from, to), dot(from) + dot(to));
    } else {
      // Where there is no room between the ends, the arrows stand outside.
      const inwards = length > HEAD[0] * 3 ? 1 : -1;
      const heads = ends.map((end, index) => {
        const base = moved(end, direction, HEAD[0] * inwards * (index ? -1 : 1));
        return `${through(end, moved(base, side, HEAD[1]), moved(base, side, -HEAD[1]))}Z`;
      });
      const extensions = [from, to].map((end) => through(moved(end, side, GAP), moved(end, side, offset + OVERSHOOT)));
      this.#draw(through(...ends) + extensions.join(''), heads.join(''));
    }
    const heights = clear.map(([x, y]) => (x - middle[0]) * side[0] + (y - middle[1]) * side[1]);
    this.#write(sheet, words, moved(middle, side, Math.max(offset ?? 0, ...heights)), side);
  }

  remove(): void {
    this.text.remove();
    this.#group.remove();
  }

  #draw(lines: string, heads: string): void {
    [lines + heads, lines, heads].forEach((data, index) => this.#group.children[index].setAttribute('d', data));
  }

  /** Beside the line, and always whole within the picture. */
  #write({ free }: DraftingSheet, words: string, at: Point, side: Point): void {
    const { text } = this;
    if (text.textContent !== words) text.textContent = words;
    text.hidden = !words;
    const box = [text.offsetWidth, text.offsetHeight];
    const middle = moved(at, side, MARGIN + (Math.abs(side[0]) * box[0] + Math.abs(side[1]) * box[1]) / 2);
    const corner = box.map((length, axis) => clamp(middle[axis] - length / 2, MARGIN, free[axis] - length - MARGIN));
    text.style.translate = corner.map((pixels) => `${Math.round(pixels)}px`).join(' ');
  }
}
