import { oncePer } from '../../../core/identity.js';
import { hasLiveValue, hasTex } from '../../../core/rich-text.js';
import { make } from '../../dom.js';
import type { Step } from '../../tags/step/steps.js';
import type * as FormulaCode from './formula-code.js';

export const isRich = ({ textContent }: Step): boolean => hasLiveValue(textContent) || hasTex(textContent);

/** Lets a page style the present block, as `scene-step:state(current)`. */
const internalsOf = oncePer((step: Step) => step.attachInternals());

/** The text of one step: a copy for the bar under the picture and, for a block with live values or TeX, one in its place. */
export class Caption {
  readonly element = make('div');
  readonly #step: Step;
  readonly #changes: MutationObserver;
  #key?: string;
  #undo: (() => void)[] = [];

  constructor(step: Step, changed: () => void) {
    this.#step = step;
    this.#changes = new MutationObserver(changed);
    this.#changes.observe(step, { subtree: true, childList: true, characterData: true, attributes: true });
  }

  set isCurrent(isCurrent: boolean) {
    const internals = internalsOf(this.#step);
    internals.states[isCurrent ? 'add' : 'delete']('current');
    internals.ariaCurrent = isCurrent ? 'step' : null;
  }

  /** To be called once `element` is in its place, where TeX finds its styles. */
  update(code?: typeof FormulaCode): void {
    const step = this.#step;
    const rich = isRich(step) ? code : undefined;
    const isShown = this.element.isConnected;
    const key = JSON.stringify([step.innerHTML, step.values.for, !rich, isShown]);
    if (key === this.#key) return;
    this.#key = key;
    this.#clear();
    if (isShown && rich) this.#undo.push(rich.showRichCopy(step, this.element));
    else if (isShown) this.element.append(...[...step.childNodes].map((node) => node.cloneNode(true)));
    if (!rich || step.values.for === null) return;
    const [slot, copy] = [step.shadowRoot!.querySelector('slot')!, make('div')];
    slot.replaceWith(copy);
    this.#undo.push(rich.showRichCopy(step, copy), () => copy.replaceWith(slot));
  }

  dispose(): void {
    this.#changes.disconnect();
    this.isCurrent = false;
    this.element.remove();
    this.#clear();
  }

  #clear(): void {
    for (const undo of this.#undo.splice(0)) undo();
    this.element.replaceChildren();
  }
}
