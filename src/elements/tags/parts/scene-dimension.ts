import type { Content } from '../../content/content.js';
import { onDemand } from '../../content/on-demand.js';
import { withParams } from '../../param-element.js';
import { SceneElement } from '../../scene-element.js';
import { dimensionParams } from './params.js';

const contentFor = onDemand(async () => (await import('./dimension-content.js')).DimensionContent);

/** A dimension line with its length, as on a drawing. */
export class SceneDimension extends withParams(SceneElement, dimensionParams) {
  /** @internal */
  override content: Content = contentFor(this);
}
