import type { Content } from '../../content/content.js';
import { parentOf } from '../../dom.js';
import { contentOf, stageOf } from '../../viewer/tree.js';

export const isMeshContent = (content?: Content): boolean => !!content?.host.table.explode;

/** The content of the nearest tag round this one that passes the test, within its viewer. */
export function holderOf(inner: Content, test: (content: Content) => boolean): Content | undefined {
  for (let element = parentOf(inner.tag); element; element = stageOf(element) ? undefined : parentOf(element)) {
    const content = contentOf(element);
    if (content && test(content)) return content;
  }
  return undefined;
}
