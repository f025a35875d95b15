import { ensureSyntaxTree, syntaxTree } from '@codemirror/language';
import { EditorState, type ChangeSpec } from '@codemirror/state';
import type { SyntaxNode, Tree } from '@lezer/common';
import { markupLanguage } from './languages.js';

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
  /** Where its element ends. */
  elementEnd: number;
  parent?: SourceTag;
  /** Still being typed. */
  unfinished: boolean;
  /** Has a closing tag of its name. */
  closed: boolean;
}

const PARSE_BUDGET_MS = 2000;

const treeOf = (state: EditorState): Tree =>
  ensureSyntaxTree(state, state.doc.length, PARSE_BUDGET_MS) ?? syntaxTree(state);

/** Every opening tag, in order. */
export function sourceTags(state: EditorState): SourceTag[] {
  const nameOf = (node: Span): string => state.sliceDoc(node.from, node.to).toLowerCase();
  const readAttribute = (node: SyntaxNode): SourceAttribute => ({
    from: node.from,
    to: node.to,
    name: nameOf(node.firstChild ?? node),
    value: node.getChild('AttributeValue') ?? node.getChild('UnquotedAttributeValue') ?? undefined,
  });
  const tagsByStart = new Map<number | undefined, SourceTag>();
  treeOf(state).iterate({
    enter({ name, node }) {
      if (name !== 'OpenTag' && name !== 'SelfClosingTag') return;
      const tagName = node.getChild('TagName');
      if (!tagName) return;
      tagsByStart.set(node.from, {
        from: tagName.from,
        to: tagName.to,
        name: nameOf(tagName),
        attributes: node.getChildren('Attribute').map(readAttribute),
        end: node.to,
        elementEnd: (node.parent ?? node).to,
        parent: node.parent?.parent?.name === 'Element' ? tagsByStart.get(node.parent.parent.from) : undefined,
        closed: !!node.parent?.getChild('CloseTag'),
        unfinished: !node.getChild('EndTag') && !node.getChild('SelfClosingEndTag'),
      });
    },
  });
  return [...tagsByStart.values()];
}

/** The closing tags that close nothing. */
export function strayClosingTags(state: EditorState): (Span & { name: string })[] {
  const strays: (Span & { name: string })[] = [];
  treeOf(state).iterate({
    enter({ name, node, from, to }) {
      const closesNothing = name === 'MismatchedCloseTag' || (name === 'CloseTag' && node.parent?.name !== 'Element');
      const [, tagName] = (closesNothing && /^<\/\s*([^\s>]+)\s*>$/.exec(state.sliceDoc(from, to))) || [];
      if (tagName) strays.push({ from, to, name: tagName.toLowerCase() });
    },
  });
  return strays;
}

/** The tag whose name starts here, read by itself: half a tag above it would otherwise swallow it. */
export function tagAt(state: EditorState, from: number): SourceTag | undefined {
  const doc = ' '.repeat(Math.max(from - 1, 0)) + state.sliceDoc(Math.max(from - 1, 0));
  const [tag] = sourceTags(EditorState.create({ doc, extensions: markupLanguage }));
  return tag?.from === from ? tag : undefined;
}

/** An attribute's text without its quotes, with entities as they are written. */
export function attributeText(state: EditorState, tag: SourceTag, name: string): string | undefined {
  const attribute = tag.attributes.find((each) => each.name === name);
  if (!attribute?.value) return attribute && '';
  return state.sliceDoc(attribute.value.from, attribute.value.to).replace(/^(["'])([^]*)\1$/, '$2');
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
