import { TEX } from '../../core/rich-text.js';
import type { Tag } from '../content/content.js';
import { emit } from '../dom.js';
import { about, complainOf } from '../problems.js';

const MATHML = 'http://www.w3.org/1998/Math/MathML';

/** Fills a `<math>` element. Throws an error with a `position` for bad TeX. */
type Typeset = (tex: string, into: Element) => void;

let typeset: Typeset | undefined;

/** The code for TeX loads only where there is some. Until then, TeX shows as it is written. */
export function lendTypesetter(lent: Typeset): void {
  typeset = lent;
}

/** Where a text is written, for messages. */
export interface TextSource {
  tag: Tag;
  attribute: string;
}

const written = new WeakMap<Element, [text: string, typeset?: Typeset]>();
/** For each element whose TeX has a mistake, the attribute's text at that time. */
const faulty = new WeakMap<Element, string | null>();

/** Shows text in an element that is in the page, with what stands in `\(…\)` as mathematics. True if that is a change. */
export function writeText(element: Element, text: string, { tag, attribute }: TextSource): boolean {
  const before = written.get(element);
  if (before?.[0] === text && before[1] === typeset) return false;
  written.set(element, [text, typeset]);
  element.replaceChildren();
  let [end, mistake] = [0, ''];
  for (const { 0: whole, 1: tex, index } of typeset ? text.matchAll(TEX) : []) {
    const holder = element.ownerDocument.createElementNS(MATHML, 'math');
    element.append(text.slice(end, index), holder);
    end = index + whole.length;
    try {
      typeset!(tex, holder);
    } catch (error) {
      const { message, position = 0 } = error as Error & { position?: number };
      const source = tag.getAttribute(attribute) ?? tag.textContent.trim();
      mistake ||= `${attribute}="${source.slice(0, 80)}", column ${index + position + 3}: ${message}`;
      holder.replaceWith(whole);
    }
  }
  element.append(text.slice(end));
  // Values change the columns, and must not bring the same mistake up again and again.
  if (mistake && faulty.get(element) === tag.getAttribute(attribute)) return true;
  if (mistake) faulty.set(element, tag.getAttribute(attribute));
  if (mistake || faulty.delete(element)) report({ tag, attribute }, mistake);
  return true;
}

function report({ tag, attribute }: TextSource, mistake: string): void {
  const problems = about(attribute, mistake).map((problem) => ({ ...problem, text: tag.getAttribute(attribute) }));
  if (!complainOf(tag, `TeX in ${attribute}`, problems).length) return;
  for (const target of new Set([tag, tag.closest('scene-viewer, mesh-viewer, sphere-viewer, particle-viewer') ?? tag]))
    emit(target, 'warning', { message: `<${tag.localName}> ${mistake}`, attribute });
}
