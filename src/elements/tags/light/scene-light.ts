import { LightContent } from './content.js';
import { withParams } from '../../param-element.js';
import { SceneElement } from '../../scene-element.js';
import { lightParams } from './params.js';

/** An omni light. */
export class SceneLight extends withParams(SceneElement, lightParams) {
  /** @internal */
  override readonly content: LightContent = new LightContent(this);
}
