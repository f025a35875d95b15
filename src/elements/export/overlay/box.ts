import { clamp, RADIANS } from '../../../core/math.js';
import { lengthOf, shadowsOf, splitList } from './css-values.js';
import { rectanglePath, roundedPath, type Gradient, type Paper } from './paper.js';

const CORNERS = ['top-left', 'top-right', 'bottom-right', 'bottom-left'];
const SIDES = ['top', 'right', 'bottom', 'left'];

/** A box with its rounded corners, grown by `spread`. */
export function outlineOf({ x, y, width, height }: DOMRect, style: CSSStyleDeclaration, spread = 0): string {
  const radii = CORNERS.map((corner) => {
    const [across, down = across] = style.getPropertyValue(`border-${corner}-radius`).split(' ');
    const grown = (radius: number): number => radius && Math.max(radius + spread, 0);
    return [grown(lengthOf(across, width)), grown(lengthOf(down, height))];
  });
  return roundedPath(x - spread, y - spread, width + 2 * spread, height + 2 * spread, radii);
}

/** A computed `linear-gradient()` towards a side or at an angle. Stops with no place are spread evenly. */
function gradientOf(box: DOMRect, image: string): Gradient | undefined {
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
  return {
    line: [x - dx, y - dy, x + dx, y + dy],
    stops: colors.map(([color, place], index) => [
      clamp(place ? lengthOf(place, length) / length : index / (colors.length - 1), 0, 1),
      color,
    ]),
  };
}

function paintBorders({ sheet }: Paper, box: DOMRect, style: CSSStyleDeclaration): void {
  const widths = SIDES.map((side) => lengthOf(style.getPropertyValue(`border-${side}-width`)));
  const colors = SIDES.map((side) => style.getPropertyValue(`border-${side}-color`));
  const [top, right, bottom, left] = widths;
  if (top && new Set(widths).size === 1 && new Set(colors).size === 1) {
    return sheet.stroke(outlineOf(box, style, -top / 2), { color: colors[0], width: top });
  }
  const strips: [number, number, number, number][] = [
    [box.x, box.y, box.width, top],
    [box.right - right, box.y, right, box.height],
    [box.x, box.bottom - bottom, box.width, bottom],
    [box.x, box.y, left, box.height],
  ];
  strips.forEach((strip, side) => {
    if (widths[side]) sheet.fill(rectanglePath(...strip), colors[side]);
  });
}

/** Its shadows, background and borders. */
export function paintBox(paper: Paper, box: DOMRect, style: CSSStyleDeclaration): void {
  const { sheet } = paper;
  const outline = outlineOf(box, style);
  for (const shadow of shadowsOf(style.boxShadow)) {
    // A box hides its own shadow, even where it is transparent.
    const clip = outline + rectanglePath(-1e4, -1e4, 2e4, 2e4);
    sheet.group({ clip }, () => sheet.shadow(outlineOf(box, style, shadow.spread), shadow));
  }
  const gradients = splitList(style.backgroundImage).map((image) => gradientOf(box, image));
  for (const fill of [style.backgroundColor, ...gradients.reverse()]) {
    if (fill && fill !== 'rgba(0, 0, 0, 0)') sheet.fill(outline, fill);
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

export function paintImage({ sheet }: Paper, element: Element, box: DOMRect): void {
  const image = element as HTMLImageElement;
  if (element.matches('img, canvas') && isReadable(image)) sheet.image(image, box);
}
