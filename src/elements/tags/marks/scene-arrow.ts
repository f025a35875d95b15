import type { Content } from '../../content/content.js';
import { onDemand } from '../../content/on-demand.js';
import { withParams } from '../../param-element.js';
import { SpatialElement } from '../spatial-element.js';
import { arrowParams } from './params.js';

const contentFor = onDemand(async () => (await import('./content.js')).ArrowContent);

/** An arrow that keeps its thickness at any zoom, with its tip exactly at `to`. */
export class SceneArrow extends withParams(SpatialElement, arrowParams) {
  /** @internal */
  override content: Content = contentFor(this);
}
