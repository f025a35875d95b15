import type { EditorState } from '@codemirror/state';
import type { SourceTag } from './source-tags.js';

export const indented = (markup: string, indent: string): string => markup.replace(/^/gm, indent);

/** On lines of its own, as the last thing in `parent`, or in the text. */
export function appended(
  state: EditorState,
  parent: SourceTag | undefined,
  markup: string,
): { from: number; to: number; insert: string } {
  const to = parent ? parent.end + state.sliceDoc(parent.end, parent.elementEnd).lastIndexOf('</') : state.doc.length;
  const from = state.sliceDoc(0, to).trimEnd().length;
  if (!parent) return { from, to, insert: `${from ? '\n' : ''}${markup}\n` };
  const [indent] = /^\s*/.exec(state.doc.lineAt(parent.from).text)!;
  return { from, to, insert: `\n${indented(markup, `${indent}  `)}\n${indent}` };
}
