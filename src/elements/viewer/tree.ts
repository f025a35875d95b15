import type { SceneNode } from '../../core/scene/node.js';
import type { SurfaceNode } from '../../core/scene/surface-node.js';
import type { Content, ContentStage } from '../content/content.js';
import { parentOf } from '../dom.js';
import { about, complainOf } from '../problems.js';
import { ModelSpace, modelSpaceOf } from './model-space.js';

type MaybeOurs = Element & { content?: Content; stage?: ContentStage };

// Not instanceof: a tag that has not been upgraded yet is an ordinary wrapper until it says otherwise.
export const contentOf = (element: MaybeOurs): Content | undefined =>
  element.content?.tag === element ? element.content : undefined;

export const stageOf = (element: MaybeOurs): ContentStage | undefined =>
  element.stage?.viewer === element ? element.stage : undefined;

export const isMeshContent = (content?: Content): boolean => !!content?.host.table.explode;

/** The content of the nearest tag round this one that passes the test, within its viewer. */
export function holderOf(inner: Content, test: (content: Content) => boolean): Content | undefined {
  for (let element = parentOf(inner.tag); element; element = stageOf(element) ? undefined : parentOf(element)) {
    const content = contentOf(element);
    if (content && test(content)) return content;
  }
  return undefined;
}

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

const isInModelSpace = (node: SceneNode | undefined, mesh: SceneNode): boolean =>
  !!node && node !== mesh && ((node instanceof ModelSpace && node.mesh === mesh) || isInModelSpace(node.parent, mesh));

/** The node that a tag with `space="model"` goes under. */
function modelSpaceIn(parent: SceneNode, content: Content): SceneNode {
  const mesh = holderOf(content, isMeshContent)?.node as SurfaceNode | undefined;
  const stray = !mesh && 'space="model" needs a mesh-viewer or a scene-mesh round it.';
  complainOf(
    content.tag,
    'model space',
    about('space', stray).map((problem) => ({ ...problem, text: 'model' })),
  );
  if (!mesh || isInModelSpace(parent, mesh)) return parent;
  const holder = holderOf(content, (each) => isMeshContent(each) || 'carrying' in each.node)!.node;
  const part = holder === mesh ? undefined : holder;
  const space = Object.assign(modelSpaceOf(content.node), { parent, mesh, part, children: [] });
  parent.children.push(space);
  return space;
}

export function plant(content: Content, parent: SceneNode, found: Set<Content>): void {
  const into = content.host.values.space === 'model' ? modelSpaceIn(parent, content) : parent;
  found.add(content);
  // Its new parent may have other axes.
  if (content.node.parent && content.node.parent !== into) content.changed();
  into.children.push(content.node);
  content.node.parent = into;
  content.node.children = [];
}
