import type { Content } from '../../content/content.js';
import { onDemand } from '../../content/on-demand.js';
import { withParams } from '../../param-element.js';
import { SceneElement } from '../../scene-element.js';
import { strokePlotParams } from './params.js';

const contentFor = onDemand(async () => (await import('./strokes-content.js')).CurveContent);

/** A curve from a formula of one variable, which keeps its thickness at any zoom. */
export class SceneCurve extends withParams(SceneElement, strokePlotParams) {
  /** @internal */
  override content: Content = contentFor(this);
}
