import type { Content } from '../../content/content.js';
import { onDemand } from '../../content/on-demand.js';
import { withParams } from '../../param-element.js';
import { SceneElement } from '../../scene-element.js';
import { partParams } from './params.js';

const contentFor = onDemand(async () => (await import('./part-content.js')).PartContent);

/** Hides, colours or moves parts or materials of the model that it is in. The tags inside it stand at the first part’s centre, and follow it. Another `<scene-part>` inside it moves with it. */
export class ScenePart extends withParams(SceneElement, partParams) {
  /** @internal */
  override content: Content = contentFor(this);

  /** @internal A tag that is moved may have another model, or another turn among its siblings. */
  override connectedCallback(): void {
    super.connectedCallback();
    this.content.changed();
  }
}
