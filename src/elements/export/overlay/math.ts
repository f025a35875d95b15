// What MathML draws that is not in its text: italics, fraction bars, radicals and tall brackets.
import { lengthOf } from './css-values.js';
import type { Paper } from './paper.js';

/** The first and last letter of each alphabet, and where its mathematical italics start in Unicode. */
const ITALICS: [string, string, number][] = [
  ['A', 'Z', 0x1d434],
  ['a', 'z', 0x1d44e],
  ['Α', 'Ω', 0x1d6e2],
  ['α', 'ω', 0x1d6fc],
];
/** The italic h was in Unicode before the others, which leave a gap for it. */
const ITALIC_H = 'ℎ';
/** As a fraction of the font's size. */
const RULE = 0.055;

/** An identifier of one letter is set in italics. */
export function mathItalic(text: string, mi: Element): string {
  if (mi.textContent.trim().length > 1 || mi.getAttribute('mathvariant') === 'normal') return text;
  const alphabet = ITALICS.find(([first, last]) => text >= first && text <= last);
  if (!alphabet) return text;
  return text === 'h' ? ITALIC_H : String.fromCodePoint(alphabet[2] + text.charCodeAt(0) - alphabet[0].charCodeAt(0));
}

export const isStretchy = (text: string, box: DOMRect, style: CSSStyleDeclaration): boolean =>
  /^[()[\]{}|‖⟨⟩⌈⌉⌊⌋∑∏∫]$/.test(text) && box.height > 1.4 * lengthOf(style.fontSize);

export function paintMathLines(paper: Paper, element: Element, box: DOMRect, style: CSSStyleDeclaration): void {
  const { localName, children } = element;
  if (!/^m(frac|sqrt|root)$/.test(localName) || !children.length) return;
  const [first, second] = [...children].map((child) => paper.place(child.getBoundingClientRect()));
  const size = lengthOf(style.fontSize);
  const points: number[][] = [];
  if (localName !== 'mfrac') {
    const top = (localName === 'mroot' ? Math.max(box.y, first.y - 0.15 * size) : box.y) + RULE * size;
    const width = Math.min(first.x - box.x, 0.8 * size);
    const hook = box.bottom - Math.min((box.bottom - top) * 0.45, 0.7 * size);
    points.push([first.x - width * 0.95, hook + 0.08 * size]);
    points.push([first.x - width * 0.75, hook]);
    points.push([first.x - width * 0.48, box.bottom - RULE * size]);
    points.push([first.x - width * 0.05, top]);
    points.push([box.right, top]);
  } else if (second && parseFloat(element.getAttribute('linethickness') ?? '1') !== 0) {
    const y = (first.bottom + second.y) / 2;
    points.push([Math.min(first.x, second.x), y]);
    points.push([Math.max(first.right, second.right), y]);
  }
  if (points.length)
    paper.sheet.stroke(`M${points.join(' ')}`, { color: style.color, width: RULE * size, join: 'round' });
}
