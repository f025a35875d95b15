import type { Measurements } from '../../../core/geometry/measure.js';
import { SphereContent } from './content.js';
import { withParams } from '../../param-element.js';
import { ViewerElement } from '../../viewer/viewer-element.js';
import { sphereParams } from './params.js';

/** A scene with one sphere and one light. */
export class SphereViewer extends withParams(ViewerElement, sphereParams) {
  /** @internal */
  override readonly content: SphereContent = new SphereContent(this);

  /** Counts, bounds, area and volume of the geometry in its own units, before any transform. */
  measure(): Measurements {
    return this.content.measure();
  }
}
