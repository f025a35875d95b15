import type { Content } from '../../content/content.js';
import { onDemand } from '../../content/on-demand.js';
import { withParams } from '../../param-element.js';
import { SceneElement } from '../../scene-element.js';
import { curveParams } from './params.js';

const contentFor = onDemand(async () => (await import('./curve-content.js')).CurveContent);

/** A curve from a formula of one variable or from a differential equation. It keeps its thickness at any zoom. */
export class SceneCurve extends withParams(SceneElement, curveParams) {
  /** @internal */
  override content: Content = contentFor(this);
}
