import type { Content } from '../../content/content.js';
import { onDemand } from '../../content/on-demand.js';
import { withParams } from '../../param-element.js';
import { SpatialElement } from '../spatial-element.js';
import { pointParams } from './params.js';

const contentFor = onDemand(async () => (await import('./content.js')).PointContent);

/** A dot that can be a variable, and that a reader can move by pointer or arrow keys. */
export class ScenePoint extends withParams(SpatialElement, pointParams) {
  /** @internal */
  override content: Content = contentFor(this);
}
