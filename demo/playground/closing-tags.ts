import { autoCloseTags } from '@codemirror/lang-html';
import { Prec, type Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { strayClosingTags } from './source-tags.js';

/** How far round the cursor a closing tag is looked for. */
const REACH = 200;

/** A closing tag that is typed out takes the place of the one that the editor wrote for it. */
const typeOverClosingTag = EditorView.inputHandler.of((view, from, to, text, insert) => {
  if (view.composing || (text !== '/' && text !== '>')) return false;
  const before = view.state.sliceDoc(Math.max(from - REACH, 0), from);
  // CodeMirror would finish the tag at its slash, and the letters typed next would follow as text.
  if (text === '/' && before.endsWith('<')) return (view.dispatch(insert()), true);
  const typed = /<\/([\w-]+)>$/.exec(before + text);
  if (!typed) return false;
  const [next] = /^\s*<\/[\w-]+>/.exec(view.state.sliceDoc(to, to + REACH)) ?? [];
  const typing = insert();
  const isSpare = next?.trim() === typed[0] && strayClosingTags(typing.state).some(({ name }) => name === typed[1]);
  if (!isSpare) view.dispatch(typing);
  else {
    const changes = { from, to: to + next.length, insert: text };
    view.dispatch({ changes, selection: { anchor: from + 1 }, userEvent: 'input.type', scrollIntoView: true });
  }
  return true;
});

/** Closes each tag as it is opened. Markup that is typed in full comes out as it was typed. */
export const closingTags: Extension = [Prec.high(typeOverClosingTag), autoCloseTags];
