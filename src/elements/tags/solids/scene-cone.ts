import type { Measurements } from '../../../core/geometry/measure.js';
import type { Content } from '../../content/content.js';
import { onDemand } from '../../content/on-demand.js';
import { withParams } from '../../param-element.js';
import { SpatialElement } from '../spatial-element.js';
import { roundParams } from './params.js';

const contentFor = onDemand(async () => (await import('./content.js')).ConeContent);

/** A cone with its apex towards +y, and its origin halfway up. */
export class SceneCone extends withParams(SpatialElement, roundParams) {
  /** @internal */
  override content: Content = contentFor(this);

  /** Counts, bounds, area and volume in its own units, before any transform, once its viewer has rendered. */
  measure(): Measurements {
    return this.content.measure();
  }
}
