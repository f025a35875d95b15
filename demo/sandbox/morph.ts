import { VIEWERS } from '../viewers.js';

function copyAttributes(live: Element, wanted: Element): void {
  // The step that the author is looking at stays while they type.
  const stays = (name: string): boolean => wanted.hasAttribute(name) || (name === 'step' && live.matches(VIEWERS));
  for (const { name } of [...live.attributes]) if (!stays(name)) live.removeAttribute(name);
  for (const { name, value } of wanted.attributes)
    if (live.getAttribute(name) !== value) live.setAttribute(name, value);
}

/** Makes the children of `live` like those of `wanted`, keeping what elements it can: a viewer holds the camera. */
export function morphChildren(live: Node, wanted: Node): void {
  const spare = new Map<string, ChildNode[]>();
  for (const node of [...live.childNodes].reverse()) {
    if (!spare.has(node.nodeName)) spare.set(node.nodeName, []);
    spare.get(node.nodeName)!.push(node);
  }
  const children = [...wanted.childNodes].map((model) => {
    const node = spare.get(model.nodeName)?.pop();
    if (!node) return document.importNode(model, true);
    if (node instanceof Element) {
      copyAttributes(node, model as Element);
      morphChildren(node, model);
    } else if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    return node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  let next = live.firstChild;
  for (const node of children) {
    if (node === next) next = next.nextSibling;
    else live.insertBefore(node, next);
  }
}
