import { RADIANS } from '../../../core/math.js';
import { lengthOf, paintShadows, splitList, type Paper } from './paper.js';

const CORNERS = ['top-left', 'top-right', 'bottom-right', 'bottom-left'];
const SIDES = ['top', 'right', 'bottom', 'left'];

/** A box with its rounded corners, grown by `spread`. */
export function outlineOf({ x, y, width, height }: DOMRect, style: CSSStyleDeclaration, spread = 0): Path2D {
  const radii = CORNERS.map((corner) => {
    const [across, down = across] = style.getPropertyValue(`border-${corner}-radius`).split(' ');
    const grown = (radius: number): number => radius && Math.max(radius + spread, 0);
    return { x: grown(lengthOf(across, width)), y: grown(lengthOf(down, height)) };
  });
  const path = new Path2D();
  path.roundRect(x - spread, y - spread, width + 2 * spread, height + 2 * spread, radii);
  return path;
}

/** A computed `linear-gradient()` towards a side or at an angle. Stops with no place are spread evenly. */
function gradientOf({ context }: Paper, box: DOMRect, image: string): CanvasGradient | undefined {
  const stops = splitList(/^linear-gradient\((.*)\)$/.exec(image)?.[1] ?? '');
  const direction = /^to |deg$/.test(stops[0]) ? stops.shift()! : 'to bottom';
  const degrees = direction.endsWith('deg')
    ? parseFloat(direction)
    : 90 * SIDES.findIndex((side) => direction.includes(side));
  const [sin, cos] = [Math.sin(degrees * RADIANS), Math.cos(degrees * RADIANS)];
  const length = Math.abs(box.width * sin) + Math.abs(box.height * cos);
  const [x, y, dx, dy] = [box.x + box.width / 2, box.y + box.height / 2, (sin * length) / 2, (-cos * length) / 2];
  const colors = stops.map((stop) => splitList(stop, ' ')).filter(([color]) => CSS.supports('color', color));
  if (colors.length < 2 || !length) return undefined;
  const gradient = context.createLinearGradient(x - dx, y - dy, x + dx, y + dy);
  colors.forEach(([color, place], index) => {
    const fraction = place ? lengthOf(place, length) / length : index / (colors.length - 1);
    gradient.addColorStop(Math.min(Math.max(fraction, 0), 1), color);
  });
  return gradient;
}

function paintBorders({ context }: Paper, box: DOMRect, style: CSSStyleDeclaration): void {
  const widths = SIDES.map((side) => lengthOf(style.getPropertyValue(`border-${side}-width`)));
  const colors = SIDES.map((side) => style.getPropertyValue(`border-${side}-color`));
  const [top, right, bottom, left] = widths;
  if (top && new Set(widths).size === 1 && new Set(colors).size === 1) {
    [context.lineWidth, context.strokeStyle] = [top, colors[0]];
    return context.stroke(outlineOf(box, style, -top / 2));
  }
  const strips: [number, number, number, number][] = [
    [box.x, box.y, box.width, top],
    [box.right - right, box.y, right, box.height],
    [box.x, box.bottom - bottom, box.width, bottom],
    [box.x, box.y, left, box.height],
  ];
  strips.forEach((strip, side) => {
    context.fillStyle = colors[side];
    if (widths[side]) context.fillRect(...strip);
  });
}

/** Its shadows, background and borders. */
export function paintBox(paper: Paper, box: DOMRect, style: CSSStyleDeclaration): void {
  const { context } = paper;
  const outline = outlineOf(box, style);
  if (style.boxShadow !== 'none') {
    // A box hides its own shadow, even where it is transparent.
    const outside = new Path2D(outline);
    outside.rect(-1e4, -1e4, 2e4, 2e4);
    context.save();
    context.clip(outside, 'evenodd');
    paintShadows(paper, style.boxShadow, (spread) => context.fill(outlineOf(box, style, spread)));
    context.restore();
  }
  const gradients = splitList(style.backgroundImage).map((image) => gradientOf(paper, box, image));
  for (const fill of [style.backgroundColor, ...gradients.reverse()]) {
    if (!fill || fill === 'rgba(0, 0, 0, 0)') continue;
    context.fillStyle = fill;
    context.fill(outline);
  }
  paintBorders(paper, box, style);
}

/** One that comes from another origin without CORS would make the whole picture unreadable. */
function isReadable(image: CanvasImageSource): boolean {
  const probe = new OffscreenCanvas(1, 1).getContext('2d')!;
  try {
    probe.drawImage(image, 0, 0);
    probe.getImageData(0, 0, 1, 1);
    return true;
  } catch {
    return false;
  }
}

export function paintImage({ context }: Paper, element: Element, { x, y, width, height }: DOMRect): void {
  const image = element as HTMLImageElement;
  if (element.matches('img, canvas') && isReadable(image)) context.drawImage(image, x, y, width, height);
}
