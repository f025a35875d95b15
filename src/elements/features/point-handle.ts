import { css } from '@lit/reactive-element';
import type { Vec3 } from '../../core/geometry/types.js';
import type { ContentHost } from '../content/content.js';
import { adoptStyles, slottedRoot } from '../dom.js';

/** The side of a finger's target, in CSS pixels. */
export const TARGET = 44;

// The canvas takes the pointer, so that the wheel and a click work over a point as anywhere else.
const styles = css`
  [part='handle'] {
    position: absolute;
    top: -22px;
    left: -22px;
    width: 44px;
    height: 44px;
    border-radius: 50%;
    outline: none;
  }
  [part='handle']::before {
    content: '';
    position: absolute;
    inset: calc(50% - var(--ml-size) / 2 - 6px);
    border-radius: 50%;
    border: 6px solid;
    opacity: 0.25;
  }
  [part='handle'].active::before {
    opacity: 0.45;
  }
  [part='handle']:focus-visible {
    outline: 2px solid var(--ml-accent);
    outline-offset: calc(var(--ml-size) / 2 - 14px);
  }
  @media print {
    [part='handle'] {
      display: none;
    }
  }
`;

/** What shows that a point can be moved, and stands for it to the keyboard and to screen readers. */
export class PointHandle {
  readonly element: HTMLElement;
  readonly #host: ContentHost;
  readonly #removeStyles: () => void;
  /** Where it shows, in CSS pixels; nothing while it does not. */
  at?: [x: number, y: number];

  constructor(host: ContentHost) {
    const root = slottedRoot(host.tag);
    this.#host = host;
    this.element = Object.assign(host.tag.ownerDocument.createElement('div'), {
      tabIndex: 0,
      role: 'slider',
      hidden: true,
    });
    this.element.setAttribute('part', 'handle');
    this.element.ariaRoleDescription = 'movable point';
    root.prepend(this.element);
    this.#removeStyles = adoptStyles(root, styles);
  }

  show(at: [number, number] | undefined, color: string): void {
    const { element } = this;
    const { name, label, size, drag, position } = this.#host.values as Record<string, string> & { position: Vec3 };
    this.at = at;
    element.hidden = !at;
    if (!at) return;
    element.style.cssText = `translate:${at[0]}px ${at[1]}px;color:${color};--ml-size:${size}px`;
    const parts = position.map((value) => Number(value.toPrecision(4)));
    element.ariaLabel = this.#host.tag.ariaLabel ?? `Point ${label ?? name ?? ''}`.trim();
    element.ariaValueNow = String(parts[Math.max('xyz'.indexOf(drag[0]), 0)]);
    element.ariaValueText = parts.map((part, axis) => `${'xyz'[axis]} ${part}`).join(', ');
  }

  remove(): void {
    this.element.remove();
    this.#removeStyles();
  }
}
