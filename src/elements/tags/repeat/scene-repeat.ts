import type { Content } from '../../content/content.js';
import { onDemand } from '../../content/on-demand.js';
import { withParams } from '../../param-element.js';
import { TableElement } from '../tables/table-element.js';
import { repeatParams } from './params.js';

const contentFor = onDemand(async () => (await import('./content.js')).loadRepeat());

/** Draws its children once for each whole value of a range, or for each row of a table. */
export class SceneRepeat extends withParams(TableElement, repeatParams) {
  /** @internal */
  override content: Content = contentFor(this);

  /** The number of copies, once its viewer has rendered. */
  get count(): number {
    this.content.stage?.flush();
    return (this.content as Content & { count?: number }).count ?? 0;
  }

  /** @internal Its children only describe the copies, so they have no slot to show in. */
  protected override createRenderRoot(): ShadowRoot {
    return this.shadowRoot ?? this.attachShadow({ mode: 'open' });
  }
}
