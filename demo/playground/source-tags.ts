import { ensureSyntaxTree, syntaxTree } from '@codemirror/language';
import type { ChangeSpec, EditorState } from '@codemirror/state';
import type { SyntaxNode } from '@lezer/common';
import { SOURCE_ATTRIBUTE, tagsByName } from '../allow-list.js';

export interface Span {
  from: number;
  to: number;
}

export interface SourceAttribute extends Span {
  name: string;
  /** With its quotes. */
  value?: Span;
}

/** An opening tag in the text. The span is that of its name. */
export interface SourceTag extends Span {
  name: string;
  attributes: SourceAttribute[];
  /** Where its content starts. */
  end: number;
  /** Where its parent element starts. */
  parentStart?: number;
  /** Still being typed. */
  unfinished: boolean;
}

const PARSE_BUDGET_MS = 2000;

/** Every opening tag, in order. A tag's index here is its `source`. */
export function sourceTags(state: EditorState): SourceTag[] {
  const nameOf = (node: Span): string => state.sliceDoc(node.from, node.to).toLowerCase();
  const readAttribute = (node: SyntaxNode): SourceAttribute => ({
    from: node.from,
    to: node.to,
    name: nameOf(node.firstChild ?? node),
    value: node.getChild('AttributeValue') ?? node.getChild('UnquotedAttributeValue') ?? undefined,
  });
  const tags: SourceTag[] = [];
  (ensureSyntaxTree(state, state.doc.length, PARSE_BUDGET_MS) ?? syntaxTree(state)).iterate({
    enter({ name, node }) {
      if (name !== 'OpenTag' && name !== 'SelfClosingTag') return;
      const tagName = node.getChild('TagName');
      if (!tagName) return;
      tags.push({
        from: tagName.from,
        to: tagName.to,
        name: nameOf(tagName),
        attributes: node.getChildren('Attribute').map(readAttribute),
        end: node.to,
        parentStart: node.parent?.parent?.from,
        unfinished: !node.getChild('EndTag') && !node.getChild('SelfClosingEndTag'),
      });
    },
  });
  return tags;
}

/** The text with a number in each of our tags. */
export function numberedMarkup(state: EditorState): string {
  const numbers = sourceTags(state).flatMap(({ name, to }, index) =>
    tagsByName.has(name) ? { from: to, insert: ` ${SOURCE_ATTRIBUTE}="${index}"` } : [],
  );
  return state.changes(numbers).apply(state.doc).toString();
}

/** The least change that gives a tag's attribute this text, or removes it for null. */
export function attributeChange(state: EditorState, tag: SourceTag, name: string, text: string | null): ChangeSpec {
  const spaceBefore = ({ from }: Span): string => /\s*$/.exec(state.sliceDoc(Math.max(tag.to, from - 200), from))![0];
  const present = tag.attributes.find((attribute) => attribute.name === name);
  if (text === null) return present ? { from: present.from - spaceBefore(present).length, to: present.to } : [];
  const written = text ? `${name}="${text.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"` : name;
  if (present) {
    return state.sliceDoc(present.from, present.to) === written
      ? []
      : { from: present.from, to: present.to, insert: written };
  }
  const last = tag.attributes.at(-1);
  // On a line of its own, where the others have theirs.
  return { from: (last ?? tag).to, insert: ((last && spaceBefore(last)) || ' ') + written };
}
