import { adoptStyles, parentOf, slottedRoot } from './dom.js';
import { ParamElement } from './param-element.js';
import type { Content } from './content/content.js';
import { stageOf } from './viewer/tree.js';

/** A tag that stands inside a viewer. It only tells the viewer when it comes and goes; the viewer finds it. */
export class SceneElement extends ParamElement {
  /** @internal */
  declare content: Content;
  #overrulesHidden = false;

  /** @internal */
  override connectedCallback(): void {
    super.connectedCallback();
    let ancestor = parentOf(this);
    while (ancestor && !stageOf(ancestor)) ancestor = parentOf(ancestor);
    if (ancestor) stageOf(ancestor)!.restructure();
  }

  /** @internal */
  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.content.stage?.restructure();
  }

  /** @internal A scene may hold thousands of these, so one with no styles gets no shadow root. */
  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    if (!(this.constructor as typeof ParamElement).elementStyles.length) return this;
    const root = super.createRenderRoot();
    root.append(document.createElement('slot'));
    return root;
  }

  /** @internal */
  protected override passOn(name: string, isNew: boolean): void {
    super.passOn(name, isNew);
    if (name === 'hidden' && !this.values.hidden && this.hasAttribute(name)) this.overruleHidden();
  }

  /** @internal The browser hides an element whatever its `hidden` says, and with it the labels inside. */
  overruleHidden(): void {
    if (this.#overrulesHidden) return;
    this.#overrulesHidden = true;
    if (!(this.constructor as typeof ParamElement).elementStyles.length)
      adoptStyles(slottedRoot(this), ':host([hidden]){display:contents!important}');
  }

  /** @internal It has no template, and a scene may hold thousands. */
  override requestUpdate(): void {}
}
