import { parseColor, toHex } from '../../core/color.js';
import { resolveColor } from '../css-colors.js';
import { parentOf } from '../dom.js';
import type { ExportHost } from './host.js';

/** As a canvas takes it: `var()`, `currentcolor` and `light-dark()` mean what they mean on the viewer. */
export function readBackground({ swatch }: ExportHost, css: string): string {
  if (!parseColor(css)) throw new TypeError(`The background "${css}" is not a CSS colour.`);
  return toHex(resolveColor(css, swatch));
}

/** A page whose text is light is taken to be dark. */
export function isOnDarkPage(element: Element): boolean {
  const [red, green, blue] = resolveColor(getComputedStyle(element).color || 'black');
  return 0.3 * red + 0.59 * green + 0.11 * blue > 0.5;
}

/** The opaque colour that the background colours of an element and its ancestors come to. */
export function pageBackground(element: Element): string {
  const layers: string[] = [];
  for (let each: Element | undefined = element; each; each = each.assignedSlot ?? parentOf(each))
    layers.unshift(getComputedStyle(each).backgroundColor);
  // Under them all lies an image, a gradient or the browser's own colour, which the page's text is taken to suit.
  let color = isOnDarkPage(element) ? [0.07, 0.07, 0.07] : [1, 1, 1];
  for (const layer of layers) {
    const over = parseColor(layer) ?? [0, 0, 0, 0];
    color = color.map((under, channel) => under + (over[channel] - under) * over[3]);
  }
  return toHex([color[0], color[1], color[2], 1]);
}
