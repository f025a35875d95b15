import type { Content } from '../../content/content.js';
import { onDemand } from '../../content/on-demand.js';
import { withParams } from '../../param-element.js';
import { SceneElement } from '../../scene-element.js';
import { strokePlotParams } from './params.js';

const contentFor = onDemand(async () => (await import('./strokes-content.js')).FieldContent);

/** A lattice of arrows from a formula of two or three of x, y and z. */
export class SceneField extends withParams(SceneElement, strokePlotParams) {
  /** @internal */
  override content: Content = contentFor(this);
}
