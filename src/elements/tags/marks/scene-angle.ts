import type { Content } from '../../content/content.js';
import { onDemand } from '../../content/on-demand.js';
import { withParams } from '../../param-element.js';
import { SpatialElement } from '../spatial-element.js';
import { angleParams } from './params.js';

const contentFor = onDemand(async () => (await import('./content.js')).AngleContent);

/** An arc between two arms, or a square mark at a right angle. */
export class SceneAngle extends withParams(SpatialElement, angleParams) {
  /** @internal */
  override content: Content = contentFor(this);
}
