import { LightContent } from './content.js';
import { withParams } from '../../param-element.js';
import { SpatialElement } from '../spatial-element.js';
import { lightParams } from './params.js';

/** An omni light. */
export class SceneLight extends withParams(SpatialElement, lightParams) {
  /** @internal */
  override readonly content: LightContent = new LightContent(this);
}
