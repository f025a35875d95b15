import { css } from '@lit/reactive-element';
import { LabelContent } from './content.js';
import { withParams } from '../../param-element.js';
import { SpatialElement } from '../spatial-element.js';
import { labelParams } from './params.js';

/** HTML that follows a point of the scene, and fades when that point is hidden. The object that it is in does not hide it. */
export class SceneLabel extends withParams(SpatialElement, labelParams) {
  /** @internal */
  static styles = css`
    :host {
      position: absolute;
      top: 0;
      left: 0;
      width: max-content;
      translate: var(--ml-place);
      visibility: var(--ml-placed, hidden);
      opacity: var(--ml-seen, 1);
      transition: opacity 0.2s;
      text-shadow:
        0 0 2px var(--ml-halo),
        0 0 2px var(--ml-halo),
        0 0 3px var(--ml-halo);
    }
    /* The viewer hides it, since hidden may be a formula. Many pages' resets would not wait for that. */
    :host([hidden]) {
      display: block !important;
    }
    :host(:focus-within) {
      opacity: 1;
    }
    :is(a, button, input, select, scene-control),
    ::slotted(:is(a, button, input, select, scene-control)) {
      pointer-events: auto;
    }
    @media (prefers-reduced-motion: reduce) {
      :host {
        transition: none;
      }
    }
  `;
  /** @internal */
  override readonly content: LabelContent = new LabelContent(this);
}
