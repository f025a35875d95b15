import type { Measurements } from '../../../core/geometry/measure.js';
import type { Content } from '../../content/content.js';
import { onDemand } from '../../content/on-demand.js';
import { withParams } from '../../param-element.js';
import { TableElement } from '../tables/table-element.js';
import { surfacePlotParams } from './params.js';

const contentFor = onDemand(async () => (await import('./surface-content.js')).SurfacePlotContent);

/** A surface from a formula: a height, a parametric surface, an equation, or the solid that inequalities bound. It also draws a table of heights. */
export class SceneSurface extends withParams(TableElement, surfacePlotParams) {
  /** @internal */
  override content: Content = contentFor(this);

  /** Counts, bounds, area and volume in its own units, before any transform, once its viewer has rendered. */
  measure(): Measurements {
    return this.content.measure();
  }
}
