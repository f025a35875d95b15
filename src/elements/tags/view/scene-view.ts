import { SceneNode } from '../../../core/scene/node.js';
import { Content } from '../../content/content.js';
import { withParams } from '../../param-element.js';
import { SpatialElement } from '../spatial-element.js';
import { viewParams } from './params.js';

/** A named camera, in world space or in a model's, that its viewer's `view` glides to. */
export class SceneView extends withParams(SpatialElement, viewParams) {
  /** @internal */
  override readonly content: Content = new Content(this, new SceneNode());
}
