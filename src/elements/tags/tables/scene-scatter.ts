import type { Measurements } from '../../../core/geometry/measure.js';
import type { Content } from '../../content/content.js';
import { onDemand } from '../../content/on-demand.js';
import { withParams } from '../../param-element.js';
import { scatterParams } from './params.js';
import { TableElement } from './table-element.js';

const contentFor = onDemand(async () => (await import('./scatter-content.js')).ScatterContent);

/** A round, outlined dot for each row of a table. */
export class SceneScatter extends withParams(TableElement, scatterParams) {
  /** @internal */
  override content: Content = contentFor(this);

  /** The number of rows that are shown as `points`, and their bounds, once its viewer has rendered. */
  measure(): Measurements {
    return this.content.measure();
  }
}
