import type { Measurements } from '../../../core/geometry/measure.js';
import { PlaneContent } from './content.js';
import { withParams } from '../../param-element.js';
import { SpatialElement } from '../spatial-element.js';
import { planeParams } from './params.js';

/** A rectangle in xz that faces +y. */
export class ScenePlane extends withParams(SpatialElement, planeParams) {
  /** @internal */
  override readonly content: PlaneContent = new PlaneContent(this);

  /** Counts, bounds, area and volume of the geometry in its own units, before any transform. */
  measure(): Measurements {
    return this.content.measure();
  }
}
