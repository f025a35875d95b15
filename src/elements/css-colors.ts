import { lendColorReader, parseColor, WHITE, type Rgba } from '../core/color.js';

const DEPENDS_ON_PAGE = /var\(|currentcolor|light-dark\(/i;

let context: CanvasRenderingContext2D | undefined;

function readByCanvas(css: string): Rgba | undefined {
  // Where nothing can be drawn, as in jsdom, any colour will do.
  if (!('CanvasRenderingContext2D' in window)) return WHITE;
  if (DEPENDS_ON_PAGE.test(css)) return CSS.supports('color', css) ? WHITE : undefined;
  const canvas = (context ??= document.createElement('canvas').getContext('2d', { willReadFrequently: true })!);
  // A canvas ignores what is not a colour, and prints what is.
  canvas.fillStyle = canvas.createLinearGradient(0, 0, 1, 1);
  canvas.fillStyle = css;
  const printed: unknown = canvas.fillStyle;
  if (typeof printed !== 'string') return undefined;
  if (printed.startsWith('#')) return parseColor(printed);
  const [r, g, b, a = 1] = printed.match(/[\d.]+/g)!.map(Number);
  if (printed.startsWith('rgb')) return [r / 255, g / 255, b / 255, a];
  // Other colour spaces print as themselves, so paint them.
  canvas.clearRect(0, 0, 1, 1);
  canvas.fillRect(0, 0, 1, 1);
  return [...canvas.getImageData(0, 0, 1, 1).data].map((byte) => byte / 255) as Rgba;
}

export function lendCssColors(): void {
  if (typeof document !== 'undefined') lendColorReader(readByCanvas);
}

/** Whether a colour that depends on the page was ever asked for too early. */
export let hasLackedSwatch = false;

/** A valid colour's channels. `currentcolor`, `var()` and `light-dark()` are worked out on `swatch`, an unseen element. */
export function resolveColor(css: string, swatch?: HTMLElement | null): Rgba {
  if (css[0] === '#' || !DEPENDS_ON_PAGE.test(css)) return parseColor(css) ?? WHITE;
  hasLackedSwatch ||= !swatch;
  if (!swatch) return WHITE;
  swatch.style.color = css;
  return parseColor(getComputedStyle(swatch).color) ?? WHITE;
}
