import type { Content } from '../../content/content.js';
import type { FormulaHost } from '../../formulas/host.js';
import { importFormulas } from '../../formulas/link.js';
import { showRichCopy } from '../../text/rich-copy.js';

/** Shows a `<scene-label>` that has live values or TeX. */
export class LabelText {
  readonly #content: Content;
  readonly #slot: HTMLSlotElement;
  readonly #shown: HTMLElement;
  #markup?: string;
  #release?: () => void;

  constructor(content: Content) {
    this.#content = content;
    this.#slot = content.tag.shadowRoot!.querySelector('slot')!;
    this.#slot.replaceWith((this.#shown = content.tag.ownerDocument.createElement('span')));
  }

  update(): void {
    const { tag, host, stage } = this.#content;
    if (tag.innerHTML === this.#markup) return;
    this.#markup = tag.innerHTML;
    this.#release?.();
    // Its new size may need a new place.
    this.#release = showRichCopy(host as FormulaHost, this.#shown, () => stage!.touch(this.#content));
  }

  dispose(): void {
    this.#shown.replaceWith(this.#slot);
    this.#release?.();
  }
}

/** Until the engine has started, it knows none of the page's variables. */
export const loadLabelText = (): Promise<typeof LabelText> => importFormulas().then(() => LabelText);
