/** A canvas whose units are the CSS pixels of the figure. */
export interface Paper {
  context: CanvasRenderingContext2D;
  /** Where a rectangle of the window lies on it. */
  place(rect: DOMRect): DOMRect;
}

/** The items of a computed value, separated by this character where it stands outside brackets. */
export function splitList(value: string, separator = ','): string[] {
  const items = [''];
  let depth = 0;
  for (const character of value) {
    depth += Number(character === '(') - Number(character === ')');
    if (character === separator && !depth) items.push('');
    else items[items.length - 1] += character;
  }
  return items.map((item) => item.trim()).filter(Boolean);
}

/** A computed length in pixels, or a percentage of `whole`. */
export const lengthOf = (value: string, whole = 0): number =>
  (parseFloat(value) || 0) * (value.endsWith('%') ? whole / 100 : 1);

/** Farther than any canvas is wide. */
const OUT_OF_SIGHT = 40_000;

/** Paints each of a `text-shadow` or a `box-shadow`. `fill` draws the shape that casts them, grown by `spread`. */
export function paintShadows({ context }: Paper, shadows: string, fill: (spread: number) => void): void {
  for (const shadow of splitList(shadows).reverse()) {
    if (shadow === 'none' || shadow.includes('inset')) continue;
    const [color, ...lengths] = splitList(shadow, ' ');
    const [x, y, blur = 0, spread = 0] = lengths.map((length) => lengthOf(length));
    const { a, b, c, d, e, f } = context.getTransform();
    context.save();
    // A canvas casts a shadow only of what it draws, and in its own pixels. So the shape is drawn beyond its edge.
    context.setTransform(a, b, c, d, e - OUT_OF_SIGHT, f);
    context.shadowOffsetX = OUT_OF_SIGHT + a * x + c * y;
    context.shadowOffsetY = b * x + d * y;
    context.shadowBlur = blur * Math.hypot(a, b);
    context.shadowColor = color;
    context.fillStyle = 'black';
    fill(spread);
    context.restore();
  }
}
