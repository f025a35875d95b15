import { button, buttonRow, make, setText } from './extras.js';
import type { FileFormat, PanelModel, Recording } from './model.js';

/** The buttons that reset a figure and take it away. `closed` stops a video that is being made. */
export function actionRows(model: PanelModel, closed: AbortSignal): HTMLElement {
  const holder = make('div');
  const note = Object.assign(make('p', 'facts'), { role: 'status' });
  const progress = Object.assign(make('progress'), { ariaLabel: 'Video', hidden: true });
  let recording: AbortController | undefined;

  async function copy(): Promise<string> {
    setText(note, model.htmlNotes.join(' '));
    try {
      await model.copyHtml();
      return 'Copied';
    } catch {
      // A page without a secure origin or permission has no clipboard, so hand the text over selected.
      const field = holder.querySelector('textarea') ?? holder.appendChild(make('textarea'));
      Object.assign(field, { value: model.html(), readOnly: true, ariaLabel: 'HTML to copy' });
      field.focus();
      field.select();
      return 'Copy below';
    }
  }

  async function save(format: FileFormat, watch?: Recording): Promise<string | undefined> {
    setText(note, '');
    try {
      setText(note, (await model.save(format, watch)) ?? '');
      return 'Saved';
    } catch (error) {
      if (watch?.signal.aborted) return undefined;
      setText(note, (error as Error).message);
      return 'Failed';
    }
  }

  async function record(): Promise<string | undefined> {
    recording = new AbortController();
    Object.assign(video, { textContent: 'Cancel', ariaLabel: 'Cancel the video' });
    Object.assign(progress, { value: 0, hidden: false });
    const signal = AbortSignal.any([recording.signal, closed]);
    const outcome = await save('video', { signal, onProgress: (fraction) => (progress.value = fraction) });
    [recording, progress.hidden] = [undefined, true];
    return outcome;
  }

  const video = button('Save video', () => (recording ? recording.abort() : record()));
  holder.append(
    buttonRow(
      button('Reset', () => (setText(note, ''), model.reset())),
      button('Copy HTML', copy),
    ),
    buttonRow(
      button('Save PNG', () => save('png')),
      button('Save SVG', () => save('svg')),
      video,
    ),
    buttonRow(
      button('Save GLB', () => save('glb')),
      button('Save STL', () => save('stl')),
      button('Save USDZ', () => save('usdz')),
    ),
    progress,
    note,
  );
  return holder;
}
