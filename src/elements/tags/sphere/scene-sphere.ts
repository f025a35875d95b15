import type { Measurements } from '../../../core/geometry/measure.js';
import { SphereContent } from './content.js';
import { withParams } from '../../param-element.js';
import { SpatialElement } from '../spatial-element.js';
import { sphereParams } from './params.js';

/** A UV sphere or an icosphere. */
export class SceneSphere extends withParams(SpatialElement, sphereParams) {
  /** @internal */
  override readonly content: SphereContent = new SphereContent(this);

  /** Counts, bounds, area and volume of the geometry in its own units, before any transform. */
  measure(): Measurements {
    return this.content.measure();
  }
}
