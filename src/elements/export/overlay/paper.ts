/** A gradient from one point to another, with its colours at fractions of the way. */
export interface Gradient {
  line: [x1: number, y1: number, x2: number, y2: number];
  stops: [fraction: number, color: string][];
}

export interface Pen {
  color: string;
  width: number;
  cap?: string;
  join?: string;
  dashes?: number[];
}

export interface Shadow {
  color: string;
  x: number;
  y: number;
  blur: number;
  spread: number;
}

/** The values are those of the CSS properties. */
export interface Font {
  style: string;
  weight: string;
  size: number;
  family: string;
  direction: string;
  letterSpacing: number;
}

/** What holds for all that is painted in a group. */
export interface Group {
  opacity?: number;
  transform?: DOMMatrix;
  /** Only what lies within this path shows, by the even-odd rule. */
  clip?: string;
}

/** What the text over a figure is painted on. Its units are the figure's CSS pixels, and paths are SVG path data. */
export interface Sheet {
  /** Whether it keeps text as text, which is then painted line by line. */
  readonly keepsText: boolean;
  group(group: Group, paint: () => void): void;
  fill(path: string, paint: string | Gradient, rule?: string): void;
  stroke(path: string, pen: Pen): void;
  /** Only the shadow that the path casts. */
  shadow(path: string, shadow: Shadow): void;
  /** `x` is the middle of the text, and `y` its baseline. */
  text(text: string, x: number, y: number, font: Font, color: string, shadows?: Shadow[]): void;
  image(image: CanvasImageSource, box: DOMRect): void;
}

/** A sheet that lies over a figure on the page. */
export interface Paper {
  sheet: Sheet;
  /** Where a rectangle of the window lies on it. */
  place(rect: DOMRect): DOMRect;
}

export const rectanglePath = (x: number, y: number, width: number, height: number): string =>
  `M${x},${y}h${width}v${height}h${-width}Z`;

/** `radii` are those of the corners across and down, clockwise from the top left. */
export function roundedPath(x: number, y: number, width: number, height: number, radii: number[][]): string {
  if (!radii.flat().some(Boolean)) return rectanglePath(x, y, width, height);
  // As in CSS, corners that would overlap all shrink alike.
  const fits = radii.map(
    (corner, side) => [width, height][side % 2] / (corner[side % 2] + radii[(side + 1) % 4][side % 2]),
  );
  const [a, b, c, d] = radii.map((corner) => corner.map((radius) => radius * Math.min(1, ...fits.filter(Boolean))));
  const arc = ([across, down]: number[], toRight: number, toFoot: number): string =>
    `a${across},${down} 0 0 1 ${across * toRight},${down * toFoot}`;
  const [right, foot] = [x + width, y + height];
  return `M${x},${y + a[1]}${arc(a, 1, -1)}H${right - b[0]}${arc(b, 1, 1)}V${foot - c[1]}${arc(c, -1, 1)}H${x + d[0]}${arc(d, -1, -1)}Z`;
}
