import type { Measurements } from '../../../core/geometry/measure.js';
import type { Content } from '../../content/content.js';
import { onDemand } from '../../content/on-demand.js';
import { withParams } from '../../param-element.js';
import { SpatialElement } from '../spatial-element.js';
import { clothParams } from './params.js';

const contentFor = onDemand(async () => (await import('./content.js')).ClothContent);

/** A simulated cloth that collides with the built-in shapes of its scene. */
export class SceneCloth extends withParams(SpatialElement, clothParams) {
  /** @internal */
  override content: Content = contentFor(this);

  /** Counts, bounds, area and volume of its present shape, in its own space. */
  measure(): Measurements {
    return this.content.measure();
  }
}
