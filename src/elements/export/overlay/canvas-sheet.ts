import type { Font, Gradient, Group, Pen, Shadow, Sheet } from './paper.js';

/** Farther than any canvas is wide. */
const OUT_OF_SIGHT = 40_000;

let ruler: CanvasRenderingContext2D | undefined;

function setFont(
  context: CanvasRenderingContext2D,
  { style, weight, size, family, direction, letterSpacing }: Font,
): void {
  context.font = `${style} ${weight} ${size}px ${family}`;
  context.textAlign = 'center';
  context.direction = direction as CanvasDirection;
  context.letterSpacing = `${letterSpacing}px`;
}

export function measureText(text: string, font: Font): TextMetrics {
  ruler ??= document.createElement('canvas').getContext('2d')!;
  setFont(ruler, font);
  return ruler.measureText(text);
}

/** Paints pixels. */
export class CanvasSheet implements Sheet {
  readonly keepsText = false;
  readonly #context: CanvasRenderingContext2D;

  constructor(context: CanvasRenderingContext2D) {
    this.#context = context;
  }

  group({ opacity = 1, transform, clip }: Group, paint: () => void): void {
    const context = this.#context;
    context.save();
    context.globalAlpha *= opacity;
    if (transform) context.setTransform(context.getTransform().multiply(transform));
    if (clip) context.clip(new Path2D(clip), 'evenodd');
    try {
      paint();
    } finally {
      context.restore();
    }
  }

  fill(path: string, paint: string | Gradient, rule?: string): void {
    this.#context.fillStyle = typeof paint === 'string' ? paint : this.#gradientOf(paint);
    this.#context.fill(new Path2D(path), rule as CanvasFillRule);
  }

  stroke(path: string, { color, width, cap = 'butt', join = 'miter', dashes = [] }: Pen): void {
    const context = this.#context;
    Object.assign(context, { strokeStyle: color, lineWidth: width, lineCap: cap, lineJoin: join });
    context.setLineDash(dashes);
    context.stroke(new Path2D(path));
  }

  shadow(path: string, shadow: Shadow): void {
    this.#cast(shadow, () => this.#context.fill(new Path2D(path)));
  }

  text(text: string, x: number, y: number, font: Font, color: string, shadows: Shadow[] = []): void {
    const context = this.#context;
    setFont(context, font);
    for (const shadow of shadows) this.#cast(shadow, () => context.fillText(text, x, y));
    context.fillStyle = color;
    context.fillText(text, x, y);
  }

  image(image: CanvasImageSource, { x, y, width, height }: DOMRect): void {
    this.#context.drawImage(image, x, y, width, height);
  }

  #gradientOf({ line, stops }: Gradient): CanvasGradient {
    const gradient = this.#context.createLinearGradient(...line);
    for (const stop of stops) gradient.addColorStop(...stop);
    return gradient;
  }

  // A canvas casts a shadow only of what it draws, and in its own pixels. So the shape is drawn beyond its edge.
  #cast({ color, x, y, blur }: Shadow, fill: () => void): void {
    const context = this.#context;
    const { a, b, c, d, e, f } = context.getTransform();
    context.save();
    context.setTransform(a, b, c, d, e - OUT_OF_SIGHT, f);
    context.shadowOffsetX = OUT_OF_SIGHT + a * x + c * y;
    context.shadowOffsetY = b * x + d * y;
    context.shadowBlur = blur * Math.hypot(a, b);
    context.shadowColor = color;
    context.fillStyle = 'black';
    fill();
    context.restore();
  }
}
