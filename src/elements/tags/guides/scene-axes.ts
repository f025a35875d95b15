import type { Content } from '../../content/content.js';
import { onDemand } from '../../content/on-demand.js';
import { withParams } from '../../param-element.js';
import { SpatialElement } from '../spatial-element.js';
import { axesParams } from './params.js';

const contentFor = onDemand(async () => (await import('./axes-content.js')).AxesContent);

/** Axes with ticks and titles. Its children are in its units; with none, it follows the tags beside it. */
export class SceneAxes extends withParams(SpatialElement, axesParams) {
  /** @internal */
  override content: Content = contentFor(this);
}
