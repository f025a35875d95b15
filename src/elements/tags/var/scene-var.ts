import type { Value } from '../../../core/formula/tree.js';
import { SceneNode } from '../../../core/scene/node.js';
import { Content } from '../../content/content.js';
import { withParams } from '../../param-element.js';
import { SceneElement } from '../../scene-element.js';
import { varParams } from './params.js';

/** A variable for formulas. It stands anywhere in the page, and shows nothing. */
export class SceneVar extends withParams(SceneElement, varParams) {
  /** @internal Inside a viewer, this gives it its place in `toHTML()`. */
  override readonly content: Content = new Content(this, new SceneNode());

  /** @internal A variable may be NaN. */
  override setComputed(name: string, value: unknown, raw?: Value): void {
    super.setComputed(name, name === 'value' ? raw : value);
  }
}
