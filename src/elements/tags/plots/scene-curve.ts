import type { Measurements } from '../../../core/geometry/measure.js';
import type { Content } from '../../content/content.js';
import { onDemand } from '../../content/on-demand.js';
import { withParams } from '../../param-element.js';
import { TableElement } from '../tables/table-element.js';
import { curveParams } from './params.js';

const contentFor = onDemand(async () => (await import('./curve-content.js')).CurveContent);

/** A curve from a formula of one variable, a differential equation or a table. It keeps its thickness at any zoom. */
export class SceneCurve extends withParams(TableElement, curveParams) {
  /** @internal */
  override content: Content = contentFor(this);

  /** The number of its samples or rows as `points`, and their bounds, once its viewer has rendered. */
  measure(): Measurements {
    return this.content.measure();
  }
}
