import { measureText } from './canvas-sheet.js';
import { lengthOf, shadowsOf } from './css-values.js';
import { isStretchy, mathItalic } from './math.js';
import { rectanglePath, type Font, type Paper } from './paper.js';

interface Run {
  text: string;
  box: DOMRect;
  /** White space comes before it. */
  isSpaced: boolean;
}

/** Each word where the page has put it. One that is broken over lines comes letter by letter. */
function runsOf(paper: Paper, node: Text): Run[] {
  const range = node.ownerDocument.createRange();
  const find = (text: string, start: number, pattern: RegExp): Run[] =>
    [...text.matchAll(pattern)].flatMap(({ 0: found, index }) => {
      range.setStart(node, start + index);
      range.setEnd(node, start + index + found.length);
      const rects = [...range.getClientRects()].filter(({ width }) => width);
      if (rects.length > 1 && [...found].length > 1) return find(found, start + index, /\P{M}\p{M}*/gu);
      const isSpaced = /\s/.test(node.data.charAt(start + index - 1));
      return rects.length ? [{ text: found, box: paper.place(rects[0]), isSpaced }] : [];
    });
  return find(node.data, 0, /\S+/g);
}

/** The same words, with those of each line as one run. */
function inLines(words: Run[]): Run[] {
  const lines: Run[] = [];
  for (const word of words) {
    const line = lines.at(-1);
    if (!line || Math.abs(line.box.y - word.box.y) > word.box.height / 2) lines.push({ ...word });
    else {
      const [left, right] = [Math.min(line.box.x, word.box.x), Math.max(line.box.right, word.box.right)];
      line.text += word.isSpaced ? ` ${word.text}` : word.text;
      line.box = new DOMRect(left, line.box.y, right - left, line.box.height);
    }
  }
  return lines;
}

function asShown(text: string, parent: Element, { textTransform }: CSSStyleDeclaration): string {
  if (parent.localName === 'mi') return mathItalic(text, parent);
  if (textTransform === 'uppercase') return text.toUpperCase();
  if (textTransform === 'lowercase') return text.toLowerCase();
  return textTransform === 'capitalize'
    ? text.replace(/(?<=^| )\P{L}*\p{L}/gu, (letter) => letter.toUpperCase())
    : text;
}

/** A word's box is as high as its font, but Chromium draws that of a MathML operator in to its ink. */
function baselineOf(box: DOMRect, metrics: TextMetrics): number {
  const [font, ink] = [
    [metrics.fontBoundingBoxAscent, metrics.fontBoundingBoxDescent],
    [metrics.actualBoundingBoxAscent, metrics.actualBoundingBoxDescent],
  ];
  const misfit = ([ascent, descent]: number[]): number => Math.abs(ascent + descent - box.height);
  const [ascent, descent] = misfit(font) > 1 && misfit(ink) < misfit(font) ? ink : font;
  return box.y + (box.height + ascent - descent) / 2;
}

function paintRun(
  { sheet }: Paper,
  text: string,
  box: DOMRect,
  font: Font,
  color: string,
  style: CSSStyleDeclaration,
): void {
  const baseline = baselineOf(box, measureText(text, font));
  // The page may round the widths of small letters, so each run is centred on its place.
  sheet.text(text, box.x + box.width / 2, baseline, font, color, shadowsOf(style.textShadow));
  for (const [line, drop] of Object.entries({ underline: 0.1, 'line-through': -0.3 })) {
    if (style.textDecorationLine.includes(line))
      sheet.fill(rectanglePath(box.x, baseline + drop * font.size, box.width, font.size / 14), color);
  }
}

/** A bracket or a large operator of MathML fills the box that the page gives it. */
function paintStretched({ sheet }: Paper, text: string, box: DOMRect, font: Font, color: string): void {
  const { actualBoundingBoxAscent: ascent, actualBoundingBoxDescent: descent, width } = measureText(text, font);
  const stretch = box.height / (ascent + descent);
  const transform = new DOMMatrix([Math.min(box.width / width, stretch), 0, 0, stretch, box.x + box.width / 2, box.y]);
  sheet.group({ transform }, () => sheet.text(text, 0, ascent, font, color));
}

export function paintText(paper: Paper, node: Text, parent: Element): void {
  const words = node.data.trim() ? runsOf(paper, node) : [];
  if (!words.length) return;
  const style = getComputedStyle(parent);
  const { fontWeight: firstLineWeight } = parent.firstChild === node ? getComputedStyle(parent, '::first-line') : style;
  const color = 'ownerSVGElement' in parent ? style.fill : style.color;
  for (const { text, box } of paper.sheet.keepsText ? inLines(words) : words) {
    const font: Font = {
      style: style.fontStyle,
      weight: (box.y === words[0].box.y && firstLineWeight) || style.fontWeight,
      size: lengthOf(style.fontSize),
      family: style.fontFamily,
      direction: style.direction,
      letterSpacing: lengthOf(style.letterSpacing),
    };
    const shown = asShown(text, parent, style);
    const operator = parent.localName === 'mo' && paper.place(parent.getBoundingClientRect());
    if (operator && isStretchy(text, operator, style)) paintStretched(paper, shown, operator, font, color);
    else paintRun(paper, shown, box, font, color, style);
  }
}
