import { lengthOf, splitList } from './css-values.js';
import { roundedPath, type Paper } from './paper.js';

function pathOf(shape: SVGGraphicsElement): string | undefined {
  const { localName } = shape;
  const read = (name: string): string => shape.getAttribute(name) ?? '0';
  if (localName === 'path') return read('d');
  if (localName === 'line') return `M${['x1', 'y1', 'x2', 'y2'].map(read).join()}`;
  if (/^poly(line|gon)$/.test(localName)) return `M${read('points')}${localName === 'polygon' ? 'Z' : ''}`;
  if (!/^(rect|circle|ellipse)$/.test(localName)) return undefined;
  const { x, y, width, height } = shape.getBBox();
  const corner = localName === 'rect' ? [lengthOf(read('rx')), lengthOf(read('rx'))] : [width / 2, height / 2];
  return roundedPath(x, y, width, height, [corner, corner, corner, corner]);
}

/** A shape of inline SVG, in plain colours: leaders, dimension lines and icons. */
export function paintShape(paper: Paper, shape: SVGGraphicsElement, style: CSSStyleDeclaration): void {
  const path = shape.closest('defs, clipPath, marker, mask, pattern, symbol') ? undefined : pathOf(shape);
  const toSvg = path && shape.getCTM();
  if (!toSvg) return;
  const { sheet } = paper;
  const svg = paper.place(shape.ownerSVGElement!.getBoundingClientRect());
  const { a, b, c, d, e, f } = toSvg;
  const transform = new DOMMatrix([a, b, c, d, e + svg.x, f + svg.y]);
  const colorOf = (paint: string): string | undefined =>
    paint.toLowerCase() === 'currentcolor' ? style.color : CSS.supports('color', paint) ? paint : undefined;
  const [fill, color] = [style.fill, style.stroke].map(colorOf);
  if (fill)
    sheet.group({ transform, opacity: Number(style.fillOpacity) }, () => sheet.fill(path, fill, style.fillRule));
  const width = lengthOf(style.strokeWidth);
  if (!color || !width) return;
  const dashes = splitList(style.strokeDasharray.replace('none', '')).map((dash) => lengthOf(dash));
  const pen = { color, width, cap: style.strokeLinecap, join: style.strokeLinejoin, dashes };
  sheet.group({ transform, opacity: Number(style.strokeOpacity) }, () => sheet.stroke(path, pen));
}
