import type { SceneNode } from '../../core/scene/node.js';
import type { Content, ContentStage } from '../content/content.js';

type MaybeOurs = Element & { content?: Content; stage?: ContentStage };

// Not instanceof: a tag that has not been upgraded yet is an ordinary wrapper until it says otherwise.
export const contentOf = (element: MaybeOurs): Content | undefined =>
  element.content?.tag === element ? element.content : undefined;

export const stageOf = (element: MaybeOurs): ContentStage | undefined =>
  element.stage?.viewer === element ? element.stage : undefined;

/**
 * Makes the tree of nodes match the scene tags under `parent`, through any wrappers and their open shadow roots, but
 * not into another viewer. Each content that it meets is added to `found`.
 */
export function gatherTree(parent: ParentNode, into: SceneNode, found: Set<Content>): void {
  for (let element = parent.firstElementChild; element; element = element.nextElementSibling) {
    if (stageOf(element)) continue;
    const content = contentOf(element);
    if (content) plant(content, into, found);
    else if (element.shadowRoot) gatherTree(element.shadowRoot, into, found);
    if (element.localName === 'scene-repeat') content?.plantCopies?.(found);
    else gatherTree(element, content?.node ?? into, found);
  }
}

export function plant(content: Content, into: SceneNode, found: Set<Content>): void {
  found.add(content);
  // Its new parent may have other axes.
  if (content.node.parent && content.node.parent !== into) content.changed();
  into.children.push(content.node);
  content.node.parent = into;
  content.node.children = [];
}
