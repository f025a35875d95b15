import { isolateHistory } from '@codemirror/commands';
import { appended } from './appended.js';
import { escaped } from './part-tags.js';
import { attributeChange } from './source-tags.js';
import type { Workbench } from './workbench.js';

const CAPTION = 'Say what happens here.';

/** Writes the present camera and what has been changed as a step after the present one, and selects its caption. */
export async function addStep(bench: Workbench): Promise<void> {
  const { view, numbers } = bench.editor;
  bench.flush();
  const { viewer, after, attributes, edits } = await bench.preview.ask('step');
  const { state } = view;
  const [parent, before] = [viewer, after].map((source) =>
    source === undefined ? undefined : numbers.tagOf(state, source),
  );
  if (!parent?.closed) throw new Error('Close the viewer’s tag, so that a step can go inside it.');
  const written = Object.entries(attributes).flatMap(([name, text]) => (text ? ` ${name}="${escaped(text)}"` : []));
  const markup = `<scene-step${written.join('')}>${CAPTION}</scene-step>`;
  const indent = before && /^\s*/.exec(state.doc.lineAt(before.from).text)![0];
  const addition = before
    ? { from: before.elementEnd, to: before.elementEnd, insert: `\n${indent}${markup}` }
    : appended(state, parent, markup);
  const changes = state.changes([
    edits.map(([source, name, text]) => {
      const tag = numbers.tagOf(state, source);
      return tag ? attributeChange(state, tag, name, text) : [];
    }),
    addition,
  ]);
  const anchor = changes.mapPos(addition.to, 1) - addition.insert.length + addition.insert.lastIndexOf(CAPTION);
  view.dispatch({
    changes,
    selection: { anchor, head: anchor + CAPTION.length },
    scrollIntoView: true,
    annotations: isolateHistory.of('full'),
  });
  view.focus();
  bench.flush();
}
