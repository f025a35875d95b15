import { isolateHistory } from '@codemirror/commands';
import type { ModelPoint } from '../messages.js';
import { appended } from './appended.js';
import type { Editor } from './editor.js';
import { button, dismiss, notify } from './notices.js';
import { escaped } from './part-tags.js';

const textOf = (position: number[]): string => position.map(Number).join(' ');

function addLabel({ view, numbers }: Editor, { source, position, part }: ModelPoint): void {
  const mesh = numbers.tagOf(view.state, source);
  if (!mesh?.closed) return;
  const text = escaped(part || 'A label');
  const addition = appended(
    view.state,
    mesh,
    `<scene-label space="model" position="${textOf(position)}" leader>${text}</scene-label>`,
  );
  const head = addition.from + addition.insert.lastIndexOf('</');
  view.dispatch({
    changes: addition,
    selection: { anchor: head - text.length, head },
    scrollIntoView: true,
    annotations: isolateHistory.of('full'),
  });
  view.focus();
}

/** After a click on a model, offers to put a label there. After any other click, takes the offer back. */
export function offerLabel(editor: Editor, point?: ModelPoint): void {
  if (!point) return dismiss('done');
  notify(
    'done',
    `This point of the model is at ${textOf(point.position)}.`,
    button('Add a label here', () => addLabel(editor, point)),
  );
}
