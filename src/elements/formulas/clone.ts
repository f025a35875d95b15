import type { FormulaHost } from './host.js';

/** A deep copy of a node, whose formulas read the names of one copy within a repeat. */
export function cloneInScope<Kind extends Node>(node: Kind, { scope }: Pick<FormulaHost, 'scope'>): Kind {
  const clone = node.cloneNode(true) as Kind;
  if (!scope || clone.nodeType !== Node.ELEMENT_NODE) return clone;
  const root = clone as Node as Element;
  for (const element of [root, ...root.querySelectorAll('*')]) {
    element.removeAttribute('id');
    Object.assign(element, { scope });
  }
  return clone;
}
