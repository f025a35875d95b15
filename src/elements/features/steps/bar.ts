import { css } from '@lit/reactive-element';
import { adoptStyles, listen, make, setAttributes } from '../../dom.js';

const styles = css`
  .page {
    display: flex;
    flex-direction: column;
  }
  .page > .paper {
    position: relative;
    flex: 1;
    height: auto;
    min-height: 0;
  }
  [part='steps'] {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: end;
    gap: 6px 16px;
    box-sizing: border-box;
    max-height: 50%;
    padding: 8px;
    overflow: auto;
  }
  /* All the captions lie in one cell, so that the tallest sets the height and a step moves nothing. */
  .captions {
    display: grid;
    flex: 1 1 14em;
    align-items: center;
    min-width: 0;
  }
  .captions > *,
  [part='caption'] > * {
    grid-area: 1 / 1;
  }
  [part='caption'] {
    display: grid;
    line-height: 1.35;
    overflow-wrap: anywhere;
  }
  .waiting,
  .waiting * {
    visibility: hidden !important;
  }
  [part='caption'] > * > :first-child {
    margin-top: 0;
  }
  [part='caption'] > * > :last-child {
    margin-bottom: 0;
  }
  [part='steps'] .buttons {
    display: flex;
    align-items: center;
    gap: 10px;
    font: 13px var(--meshlight-font, system-ui, sans-serif);
    font-variant-numeric: tabular-nums;
  }
  [part='steps'] .buttons button {
    min-width: 60px;
    min-height: 34px;
    border: 0;
    border-radius: 6px;
    background: color-mix(in srgb, currentcolor 12%, transparent);
    color: inherit;
    font: inherit;
    font-weight: 600;
    cursor: pointer;
    touch-action: manipulation;
  }
  [part='steps'] .buttons [part='step-next'] {
    background: color-mix(in srgb, var(--ml-accent) 85%, #000);
    color: #fff;
  }
  [part='steps'] .buttons button:focus-visible {
    outline-offset: 2px;
  }
  [part='steps'] .buttons [aria-disabled='true'] {
    opacity: 0.4;
    cursor: default;
  }
  /* A video takes the captions of an article from here. */
  [part='steps'].offstage {
    position: absolute;
    inset: auto 0 0;
    opacity: 0;
    pointer-events: none;
  }
`;

const STRIDES: Record<string, number | undefined> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** The caption under the picture, with Back and Next. */
export class Bar {
  readonly caption = make('div', { part: 'caption', 'aria-live': 'polite', 'aria-atomic': 'true' });
  // It has the part too, so that a page's styles for captions give it the right height.
  readonly #waiting = Object.assign(make('div', { part: 'caption', class: 'waiting' }), { inert: true });
  readonly #back = make('button', { part: 'step-back', type: 'button' }, 'Back');
  readonly #next = make('button', { part: 'step-next', type: 'button' }, 'Next');
  readonly #count = make('span', { part: 'step-count' });
  readonly #buttons = make(
    'div',
    { class: 'buttons', role: 'group', 'aria-label': 'Steps' },
    this.#back,
    this.#count,
    this.#next,
  );
  readonly element = make(
    'div',
    { part: 'steps' },
    make('div', { class: 'captions' }, this.caption, this.#waiting),
    this.#buttons,
  );
  readonly #removeStyles: () => void;

  /** `move` is given the number of steps to go. */
  constructor(root: ShadowRoot, move: (stride: number) => void) {
    root.querySelector('.page')!.append(this.element);
    this.#removeStyles = adoptStyles(root, styles);
    listen(this.#back, 'click', () => move(-1));
    listen(this.#next, 'click', () => move(1));
    listen(this.#buttons, 'keydown', (event: KeyboardEvent) => {
      const stride = STRIDES[event.key];
      if (!stride || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      move(stride);
    });
  }

  /** `captions` has an entry for each step, which is empty where the article holds the text. */
  show(captions: (Element | undefined)[], step: number): void {
    captions.forEach((caption, index) => {
      const holder = index + 1 === step ? this.caption : this.#waiting;
      if (caption && caption.parentNode !== holder) holder.append(caption);
    });
    const count = `${step} / ${captions.length}`;
    if (this.#count.textContent !== count) this.#count.textContent = count;
    this.#count.style.cssText = `min-width: ${2 * `${captions.length}`.length + 2}ch; text-align: center`;
    // A disabled button would lose the focus.
    setAttributes(this.#back, { 'aria-disabled': `${step === 1}` });
    setAttributes(this.#next, { 'aria-disabled': `${step === captions.length}` });
  }

  dispose(): void {
    this.element.remove();
    this.#removeStyles();
  }
}
