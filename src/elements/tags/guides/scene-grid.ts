import type { Content } from '../../content/content.js';
import { onDemand } from '../../content/on-demand.js';
import { withParams } from '../../param-element.js';
import { SpatialElement } from '../spatial-element.js';
import { gridParams } from './params.js';

const contentFor = onDemand(async () => (await import('./grid-content.js')).GridContent);

/** A ruled ground plane. */
export class SceneGrid extends withParams(SpatialElement, gridParams) {
  /** @internal */
  override content: Content = contentFor(this);
}
