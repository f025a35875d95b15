import type { Content } from '../../content/content.js';
import { onDemand } from '../../content/on-demand.js';
import { withParams } from '../../param-element.js';
import { SpatialElement } from '../spatial-element.js';
import { lineParams } from './params.js';

const contentFor = onDemand(async () => (await import('./content.js')).LineContent);

/** A line through points, which keeps its thickness at any zoom. */
export class SceneLine extends withParams(SpatialElement, lineParams) {
  /** @internal */
  override content: Content = contentFor(this);
}
