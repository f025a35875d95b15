import type { Content } from '../../content/content.js';
import { onDemand } from '../../content/on-demand.js';
import { withParams } from '../../param-element.js';
import { SceneElement } from '../../scene-element.js';
import { fieldParams } from './params.js';

const contentFor = onDemand(async () => (await import('./field-content.js')).FieldContent);

/** A lattice of arrows, or flow lines, from a formula of two or three of x, y and z. */
export class SceneField extends withParams(SceneElement, fieldParams) {
  /** @internal */
  override content: Content = contentFor(this);
}
