import { oncePer } from '../../core/identity.js';

/** Time for the rest of the page's scripts to define their tags. */
const PATIENCE_MS = 300;
const EVERYDAY_ATTRIBUTE = /^(class$|data-|aria-)/;
const OUR_KIND_OF_TAG = /^scene-|-viewer$/;

const waiting = new Set<Node>();

const knownOn = oncePer(
  ({ observedAttributes }: { observedAttributes?: string[] }) => observedAttributes && new Set(observedAttributes),
);

const hasStrangeAttribute = (element: Node): element is Element => {
  const known = knownOn(element.constructor as object);
  const isKnown = (name: string): boolean =>
    known!.has(name) || name in HTMLElement.prototype || EVERYDAY_ATTRIBUTE.test(name);
  return !!known && !(element as Element).getAttributeNames().every(isKnown);
};

function check(): void {
  const nodes = [...waiting].filter((node) => node.isConnected);
  waiting.clear();
  const tags = [...new Set(nodes.map((node) => node.getRootNode() as ParentNode))]
    .flatMap((root) => [...root.querySelectorAll(':not(:defined)')])
    .filter(({ localName }) => OUR_KIND_OF_TAG.test(localName));
  const elements = nodes.filter(hasStrangeAttribute);
  if (!tags.length && !elements.length) return;
  import('./warn.js').then(({ warnOfSpelling }) => warnOfSpelling(tags, elements)).catch(() => {});
}

/** Looks for misspelt attributes on a tag of ours, and for misspelt tags in the same tree. */
export function checkSpellingSoon(node: Node): void {
  if (!waiting.size) setTimeout(check, PATIENCE_MS);
  waiting.add(node);
}
