import { oncePer } from '../../core/identity.js';
import { didYouMean, nearest } from '../../core/suggest.js';
import TAG_NAMES from '../tags/tags.json' with { type: 'json' };

const said = oncePer(() => new Set<string>());

/** Once for each page, however many tags repeat the slip. */
function warn(element: Element, problem: string): void {
  const message = `<${element.localName}> ${problem}`;
  const messages = said(element.ownerDocument);
  if (!messages.has(message)) console.warn(message);
  messages.add(message);
}

export function warnOfSpelling(undefinedTags: Element[], elements: Element[]): void {
  for (const element of undefinedTags) {
    const { localName } = element;
    // A tag of ours may be imported later, and other libraries have viewers too.
    if (TAG_NAMES.includes(localName)) continue;
    const meant = nearest(localName, TAG_NAMES, localName.startsWith('scene-') ? Infinity : 2);
    if (meant) warn(element, `is not a meshlight tag.${didYouMean(`<${meant}>`)}`);
  }
  for (const element of elements) {
    const { observedAttributes } = element.constructor as unknown as { observedAttributes: string[] };
    for (const name of element.getAttributeNames()) {
      const meant = name in HTMLElement.prototype ? name : nearest(name, observedAttributes);
      if (meant && meant !== name) warn(element, `has no attribute ${name}.${didYouMean(meant)}`);
    }
  }
}
