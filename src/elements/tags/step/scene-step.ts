import { css } from '@lit/reactive-element';
import { SceneNode } from '../../../core/scene/node.js';
import { Content } from '../../content/content.js';
import { withParams } from '../../param-element.js';
import { about, complainOf } from '../../problems.js';
import { SceneElement } from '../../scene-element.js';
import { stageOf } from '../../viewer/tree.js';
import { stepParams } from './params.js';
import { allSteps, viewerOf, type Step } from './steps.js';

/** Time for the rest of the page, or a framework's next render, to bring the viewer. */
const PATIENCE_MS = 300;

/** One step of a figure. Inside a viewer, its content is a caption; with `for`, it is a block of the article. */
export class SceneStep extends withParams(SceneElement, stepParams) {
  /** @internal */
  static styles = css`
    :host {
      display: block;
    }
    /* The viewer shows a copy under its picture. */
    :host(:not([for])) {
      display: none !important;
    }
  `;
  /** @internal */
  override readonly content: Content = new Content(this, new SceneNode());
  /** @internal */
  declare readonly values: Step['values'];
  #viewer?: Element | null;
  #patience?: ReturnType<typeof setTimeout>;

  /** @internal */
  override connectedCallback(): void {
    super.connectedCallback();
    allSteps.add(this);
    this.#tellViewers();
  }

  /** @internal */
  override disconnectedCallback(): void {
    super.disconnectedCallback();
    allSteps.delete(this);
    this.#tellViewers();
  }

  /** @internal */
  protected override passOn(name: string, isNew: boolean): void {
    super.passOn(name, isNew);
    if (this.isConnected) this.#tellViewers();
  }

  #tellViewers(): void {
    const before = this.#viewer;
    this.#viewer = viewerOf(this);
    for (const viewer of [before, this.#viewer]) if (viewer) stageOf(viewer)?.restructure();
    clearTimeout(this.#patience);
    if (this.isConnected) this.#patience = setTimeout(() => this.#checkViewer(), PATIENCE_MS);
  }

  #checkViewer(): void {
    if (this.ownerDocument.readyState === 'loading') return this.#tellViewers();
    this.#viewer = viewerOf(this);
    const id = this.values.for;
    const message = id === null ? 'stands in no viewer, and has no for.' : `for="${id}" matches the id of no viewer.`;
    complainOf(this, 'viewer', about('for', !this.#viewer?.localName.endsWith('-viewer') && message));
  }
}
