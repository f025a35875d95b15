import { parseColor, toHex } from '../../../core/color.js';
import { setAttributes } from '../../dom.js';
import type { Font, Gradient, Group, Pen, Shadow, Sheet } from './paper.js';

type Attributes = Parameters<typeof setAttributes>[1];

const SVG = 'http://www.w3.org/2000/svg';
const XLINK = 'http://www.w3.org/1999/xlink';
/** XML can hold no control character but white space, and no half of a surrogate pair. */
const NOT_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const rounded = (value: number): number => Number(value.toFixed(3));
const tidy = (path: string): string => path.replace(/\d+\.\d{4,}(e-?\d+)?/g, (number) => `${rounded(Number(number))}`);

/** Editors know only the colours of SVG 1.1, whose opacity is an attribute of its own. */
function colorAs(name: string, css: string, opacityName = `${name}-opacity`): Attributes {
  const [red, green, blue, alpha] = parseColor(css) ?? [0, 0, 0, 1];
  return { [name]: toHex([red, green, blue, 1]), [opacityName]: alpha < 1 && rounded(alpha) };
}

/** The colour that shadows with no offset come to, as an outline behind the letters. Text then stays one editable object. */
function haloOf(shadows: Shadow[]): Attributes {
  const halos = shadows.filter(({ x, y }) => !x && !y);
  if (!halos.length) return {};
  const width = Math.max(...halos.map(({ blur }) => blur));
  return {
    ...colorAs('stroke', halos[0].color),
    'stroke-width': width,
    'stroke-linejoin': 'round',
    'paint-order': 'stroke',
  };
}

/** Writes shapes and text. It builds a document, so that text can never become markup. */
export class SvgSheet implements Sheet {
  readonly keepsText = true;
  readonly root = document.implementation.createDocument(SVG, 'svg').documentElement as Element;
  readonly #definitions = this.#add('defs', {}, this.root);
  #parent = this.root;

  group({ opacity = 1, transform, clip }: Group, paint: () => void): void {
    if (opacity === 1 && !transform && !clip) return paint();
    const outer = this.#parent;
    const matrix =
      transform && (['a', 'b', 'c', 'd', 'e', 'f'] as const).map((name) => Number(transform[name].toFixed(6)));
    const group = (this.#parent = this.#add('g', {
      opacity: opacity < 1 && opacity,
      transform: !!matrix && `matrix(${matrix.join(' ')})`,
    }));
    paint();
    this.#parent = outer;
    if (!group.hasChildNodes()) return group.remove();
    if (!clip) return;
    const [clipPath, url] = this.#define('clipPath', {});
    this.#add('path', { d: tidy(clip), 'clip-rule': 'evenodd' }, clipPath);
    group.setAttribute('clip-path', url);
  }

  fill(path: string, paint: string | Gradient, rule?: string): void {
    const fill = typeof paint === 'string' ? colorAs('fill', paint) : { fill: this.#gradientOf(paint) };
    this.#add('path', { d: tidy(path), ...fill, 'fill-rule': rule === 'evenodd' && rule });
  }

  stroke(path: string, { color, width, cap, join, dashes }: Pen): void {
    this.#add('path', {
      d: tidy(path),
      fill: 'none',
      ...colorAs('stroke', color),
      'stroke-width': rounded(width),
      'stroke-linecap': cap ?? null,
      'stroke-linejoin': join ?? null,
      'stroke-dasharray': dashes?.join(' ') || null,
    });
  }

  shadow(path: string, { color, x, y, blur }: Shadow): void {
    const shape = this.#add('path', { d: tidy(path), ...colorAs('fill', color), transform: `translate(${x} ${y})` });
    if (!blur) return;
    const [filter, url] = this.#define('filter', { x: -1, y: -1, width: 3, height: 3 });
    this.#add('feGaussianBlur', { stdDeviation: blur / 2 }, filter);
    shape.setAttribute('filter', url);
  }

  text(text: string, x: number, y: number, font: Font, color: string, shadows: Shadow[] = []): void {
    this.#add('text', {
      x: rounded(x),
      y: rounded(y),
      'text-anchor': 'middle',
      'font-family': font.family,
      'font-size': font.size,
      'font-weight': font.weight !== '400' && font.weight,
      'font-style': font.style !== 'normal' && font.style,
      'letter-spacing': font.letterSpacing || null,
      direction: font.direction === 'rtl' && 'rtl',
      ...colorAs('fill', color),
      ...haloOf(shadows),
    }).textContent = text.replace(NOT_XML, '\ufffd');
  }

  image(image: CanvasImageSource, box: DOMRect): void {
    const { naturalWidth, naturalHeight, width, height } = image as HTMLImageElement;
    const canvas = Object.assign(document.createElement('canvas'), {
      width: naturalWidth || width,
      height: naturalHeight || height,
    });
    canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
    this.reserveImage(box)(canvas.toDataURL());
  }

  /** Adds an image, and returns the function that gives it its data URL. */
  reserveImage({ x, y, width, height }: DOMRect): (url: string) => void {
    const place = Object.fromEntries(Object.entries({ x, y, width, height }).map(([name, at]) => [name, rounded(at)]));
    const image = this.#add('image', { ...place, preserveAspectRatio: 'none' });
    return (url) => image.setAttributeNS(XLINK, 'xlink:href', url);
  }

  #gradientOf({ line: [x1, y1, x2, y2], stops }: Gradient): string {
    const ends = { x1: rounded(x1), y1: rounded(y1), x2: rounded(x2), y2: rounded(y2) };
    const [gradient, url] = this.#define('linearGradient', { ...ends, gradientUnits: 'userSpaceOnUse' });
    for (const [fraction, color] of stops)
      this.#add('stop', { offset: rounded(fraction), ...colorAs('stop-color', color, 'stop-opacity') }, gradient);
    return url;
  }

  #define(name: string, attributes: Attributes): [element: Element, url: string] {
    const id = `${name}-${this.#definitions.childElementCount}`;
    return [this.#add(name, { id, ...attributes }, this.#definitions), `url(#${id})`];
  }

  #add(name: string, attributes: Attributes, parent = this.#parent): Element {
    const element = parent.appendChild(parent.ownerDocument.createElementNS(SVG, name));
    setAttributes(element, attributes);
    return element;
  }
}
