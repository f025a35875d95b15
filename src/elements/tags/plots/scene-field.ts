import type { Measurements } from '../../../core/geometry/measure.js';
import type { Content } from '../../content/content.js';
import { onDemand } from '../../content/on-demand.js';
import { withParams } from '../../param-element.js';
import { TableElement } from '../tables/table-element.js';
import { fieldParams } from './params.js';

const contentFor = onDemand(async () => (await import('./field-content.js')).FieldContent);

/** A lattice of arrows, or flow lines, from a formula of two or three of x, y and z, or an arrow for each row of a table. */
export class SceneField extends withParams(TableElement, fieldParams) {
  /** @internal */
  override content: Content = contentFor(this);

  /** The number of its samples or rows as `points`, and their bounds, once its viewer has rendered. */
  measure(): Measurements {
    return this.content.measure();
  }
}
