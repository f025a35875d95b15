import { SceneNode } from '../../../core/scene/node.js';
import { Content } from '../../content/content.js';
import { withParams } from '../../param-element.js';
import { SceneElement } from '../../scene-element.js';
import { viewParams } from './params.js';

/** A named camera, in world space, that its viewer's `view` glides to. */
export class SceneView extends withParams(SceneElement, viewParams) {
  /** @internal */
  override readonly content: Content = new Content(this, new SceneNode());
}
