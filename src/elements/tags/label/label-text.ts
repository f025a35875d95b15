import { hasLiveValue, hasTex } from '../../../core/rich-text.js';
import type { Value } from '../../../core/formula/tree.js';
import { liveValuesIn, withValues } from '../../../core/formula/live-text.js';
import type { Content } from '../../content/content.js';
import { Formula } from '../../formulas/formula.js';
import type { FormulaHost } from '../../formulas/host.js';
import { importFormulas } from '../../formulas/link.js';
import { setOpenFormulas } from '../../formulas/open-formula.js';
import { cloneInScope } from '../../formulas/clone.js';
import { writeText } from '../../text/write-text.js';

function textNodesIn(root: Node): Text[] {
  const walker = root.ownerDocument!.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  return nodes;
}

/** Shows a `<scene-label>` that has live values or TeX. It works on a copy, since the children belong to the author. */
export class LabelText {
  readonly #content: Content;
  readonly #slot: HTMLSlotElement;
  #shown?: HTMLElement;
  #markup?: string;

  constructor(content: Content) {
    this.#content = content;
    this.#slot = content.tag.shadowRoot!.querySelector('slot')!;
  }

  update(): void {
    const { tag, host, stage } = this.#content;
    if (tag.innerHTML === this.#markup) return;
    this.#markup = tag.innerHTML;
    const shown = tag.ownerDocument.createElement('span');
    shown.append(...[...tag.childNodes].map((node) => cloneInScope(node, host as FormulaHost)));
    (this.#shown ?? this.#slot).replaceWith((this.#shown = shown));
    const rich = textNodesIn(shown).filter(({ data }) => hasLiveValue(data) || hasTex(data));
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
          // Its new size may need a new place.
          if (write()) stage!.touch(this.#content);
        };
        return new Formula(host as FormulaHost, { attribute: 'text', text, span, take });
      });
    });
    setOpenFormulas(host as FormulaHost, formulas);
  }

  dispose(): void {
    this.#shown?.replaceWith(this.#slot);
    setOpenFormulas(this.#content.host as FormulaHost, []);
  }
}

/** Until the engine has started, it knows none of the page's variables. */
export const loadLabelText = (): Promise<typeof LabelText> => importFormulas().then(() => LabelText);
