import { liveValuesIn, withValues } from '../../core/formula/live-text.js';
import type { Value } from '../../core/formula/tree.js';
import { hasLiveValue, hasTex } from '../../core/rich-text.js';
import { cloneInScope } from '../formulas/clone.js';
import { Formula } from '../formulas/formula.js';
import type { FormulaHost } from '../formulas/host.js';
import { addOpenFormulas } from '../formulas/open-formula.js';
import { writeText } from './write-text.js';

function textNodesIn(root: Node): Text[] {
  const walker = root.ownerDocument!.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  return nodes;
}

/**
 * Fills an element of the page with a copy of a tag's children, in which live values and TeX are worked out. The children
 * themselves belong to the author. Returns the function that lets go of the formulas.
 */
export function showRichCopy(host: FormulaHost, into: Element, onChange?: () => void): () => void {
  const { tag } = host;
  into.replaceChildren(...[...tag.childNodes].map((node) => cloneInScope(node, host)));
  const rich = textNodesIn(into).filter(({ data }) => hasLiveValue(data) || hasTex(data));
  const formulas = rich.flatMap((node) => {
    const [text, holder] = [node.data, tag.ownerDocument.createElement('span')];
    const live = liveValuesIn(text);
    const results: (Value | undefined)[] = [];
    const write = (): boolean => writeText(holder, withValues(text, results, live), { tag, attribute: 'text' });
    node.replaceWith(holder);
    write();
    return live.map(({ span }, index) => {
      const take = (value: Value): void => {
        results[index] = value;
        if (write()) onChange?.();
      };
      return new Formula(host, { attribute: 'text', text, span, take });
    });
  });
  return addOpenFormulas(host, formulas);
}
