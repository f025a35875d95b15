import { SceneNode } from '../../../core/scene/node.js';
import { Content } from '../../content/content.js';
import { withParams } from '../../param-element.js';
import { SpatialElement } from '../spatial-element.js';
import { transformParams } from '../shared-params.js';

/** A transform over its children. */
export class SceneGroup extends withParams(SpatialElement, transformParams) {
  /** @internal */
  override readonly content: Content = new Content(this, new SceneNode());
}
