import type { Measurements } from '../../../core/geometry/measure.js';
import type { Content } from '../../content/content.js';
import { onDemand } from '../../content/on-demand.js';
import { withParams } from '../../param-element.js';
import { SpatialElement } from '../spatial-element.js';
import { polygonParams } from './params.js';

const contentFor = onDemand(async () => (await import('./polygon-content.js')).PolygonContent);

/** A filled polygon, which may be concave. */
export class ScenePolygon extends withParams(SpatialElement, polygonParams) {
  /** @internal */
  override content: Content = contentFor(this);

  /** Counts, bounds, area and volume in its own units, before any transform, once its viewer has rendered. */
  measure(): Measurements {
    return this.content.measure();
  }
}
