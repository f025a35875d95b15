import type { Content } from '../../content/content.js';

/** Keeps one item in `items` for each of `contents`. True if any has come or gone. */
export function mirror<Item extends { element: Element }>(
  items: Map<Content, Item>,
  contents: Content[],
  create: () => Item,
  parent: Element,
): boolean {
  const gone = [...items].filter(([content]) => !contents.includes(content));
  for (const [content, { element }] of gone) if (items.delete(content)) element.remove();
  const come = contents.filter((content) => !items.has(content));
  for (const content of come) parent.append(items.set(content, create()).get(content)!.element);
  return gone.length + come.length > 0;
}
