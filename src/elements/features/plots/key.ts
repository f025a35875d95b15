import { toHex } from '../../../core/color.js';
import { idOf } from '../../../core/identity.js';
import { isFalse } from '../../../core/params/param.js';
import type { Content } from '../../content/content.js';
import { make } from '../../dom.js';
import { joinNames, splitNames } from '../../tags/tables/names.js';
import type { ScatterPlot } from '../../tags/tables/scatter-content.js';
import { writeText } from '../../text/write-text.js';
import type { Stage } from '../../viewer/stage.js';

const plotOf = ({ rows }: Content): Partial<ScatterPlot> => (rows as ScatterPlot | undefined) ?? {};

/** Those of a table, or the classes of a scan. */
function categoriesIn(content: Content): { names: string[]; colors: Uint8Array } | undefined {
  const { kind, stops } = content.colors?.coloring ?? {};
  if (content.rows) return plotOf(content).selection?.categories;
  return Array.isArray(kind) ? { names: kind, colors: stops! } : undefined;
}

/** Categories and sizes cannot be read without a key, so they have one unless it is refused. */
export const hasKey = (content: Content): boolean =>
  !isFalse(content.host.values.legend) && !!(categoriesIn(content) ?? plotOf(content).sizes);

function swatch(diameter: number, color?: string): HTMLElement {
  const dot = make('span', { part: 'legend-swatch' });
  dot.style.width = dot.style.height = `${diameter}px`;
  if (color) dot.style.background = color;
  return dot;
}

/** The key of a table's categories, whose entries hide and show them, and that of its dots' sizes. */
export class Key {
  readonly element = make('div', { part: 'key' });
  readonly #title = make('div', { part: 'legend-title' });
  #buttons: HTMLElement[] = [];
  #shown?: string;

  /** True if its size may have changed. */
  show(content: Content): boolean {
    const { host, tag, colors } = content;
    const { sizes } = plotOf(content);
    const { names = [], colors: bytes = [] } = categoriesIn(content) ?? {};
    const key = JSON.stringify([names, [...bytes], sizes?.title, sizes?.samples, idOf(content)]);
    const isNew = key !== this.#shown;
    if (isNew) {
      this.#shown = key;
      this.#buttons = names.map((name, index) => {
        const [r, g, b] = [0, 1, 2].map((channel) => bytes[index * 3 + channel] / 255);
        const button = make(
          'button',
          { part: 'legend-item', type: 'button' },
          swatch(11, toHex([r, g, b, 1])),
          make('span', {}, name),
        );
        button.onclick = () => toggle(content, name);
        return button;
      });
      const samples = sizes?.samples.map(({ text, diameter }) =>
        make('div', { part: 'legend-size' }, swatch(diameter), make('span', {}, text)),
      );
      this.element.style.setProperty('--ml-widest', `${sizes?.samples[0]?.diameter ?? 0}px`);
      this.element.replaceChildren(
        ...(names.length
          ? [make('div', { role: 'group', 'aria-label': 'Categories' }, this.#title, ...this.#buttons)]
          : []),
        ...(samples
          ? [
              make(
                'div',
                { role: 'group', 'aria-label': 'Sizes' },
                make('div', { part: 'legend-title' }, sizes!.title),
                ...samples,
              ),
            ]
          : []),
      );
    }
    const hidden = splitNames(host.values.hiddenCategories as string | null);
    this.#buttons.forEach((button, index) => (button.ariaPressed = String(!hidden.includes(names[index]))));
    return (names.length > 0 && writeText(this.#title, colors!.title, { tag, attribute: 'legend' })) || isNew;
  }
}

function toggle({ host, stage }: Content, name: string): void {
  const hidden = splitNames(host.values.hiddenCategories as string | null);
  host.edit(
    'hiddenCategories',
    joinNames(hidden.includes(name) ? hidden.filter((other) => other !== name) : [...hidden, name]) || null,
  );
  (stage as Stage).markDragged(host, 'hiddenCategories');
}
