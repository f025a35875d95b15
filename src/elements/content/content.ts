import type { Rgba } from '../../core/color.js';
import { NO_TRANSFORM, type SceneNode } from '../../core/scene/node.js';
import { resolveColor } from '../css-colors.js';
import type { ParamElement } from '../param-element.js';
import type { Stage } from '../viewer/stage.js';
import { Slot } from './slot.js';

/** Keeps one scene node in step with an element. A preset viewer and its scene tag use the same kind. */
export class Content<Node extends SceneNode = SceneNode, Values = unknown> {
  stage?: Stage;
  readonly slots: Slot<unknown>[] = [];
  #stale = true;

  constructor(
    readonly host: ParamElement,
    readonly node: Node,
  ) {}

  protected get values(): Values {
    return this.host.values as Values;
  }

  /** For a property that shows more than its attribute says. */
  readProperty?(name: string): unknown;

  paramChanged(name: string, isNew: boolean): void {
    const failed = this.slots.find((slot) => slot.error && slot.param === name);
    failed?.release();
    if (isNew || failed) this.changed();
  }

  changed(): void {
    this.#stale = true;
    this.stage?.touch(this);
  }

  attach(stage: Stage): void {
    if (this.stage) this.detach();
    this.stage = stage;
    this.changed();
  }

  detach(): void {
    for (const slot of this.slots) slot.release();
    this.stage = undefined;
  }

  flush(): void {
    if (!this.#stale) return;
    this.#stale = false;
    this.update();
  }

  protected update(): void {
    const { position, rotation, scale, spin, hidden } = { ...NO_TRANSFORM, ...this.host.values };
    // On a viewer, `hidden` is the page's business: the element goes, and the picture stays as it is.
    this.node.transform = { position, rotation, scale, spin, hidden: hidden && this.host !== this.stage?.viewer };
  }

  /** `param` names the attribute, where the slot holds a file. */
  slot<Value>(param?: string): Slot<Value> {
    const slot = new Slot<Value>(this, param);
    this.slots.push(slot);
    return slot;
  }

  color<Css extends string | null | undefined>(css: Css): Rgba | (Css extends string ? never : undefined) {
    return (css ? resolveColor(css, this.stage?.viewer.swatch) : undefined) as Rgba;
  }

  /** An absolute URL, or nothing for an empty attribute. A malformed one is left for the fetch to report. */
  protected url(text: string | null): string | undefined {
    if (!text?.trim()) return undefined;
    return URL.canParse(text, this.host.baseURI) ? new URL(text, this.host.baseURI).href : text;
  }
}
