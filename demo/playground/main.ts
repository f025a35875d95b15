import { redo, redoDepth, undo, undoDepth } from '@codemirror/commands';
import { tagsByName } from '../allow-list.js';
import { onDroppedFiles } from '../drops.js';
import { addStep } from './add-step.js';
import { addTag } from './add-tag.js';
import { deleteDraft, listDrafts } from './drafts.js';
import { copyHtml, downloadPage, saveFile, saveVideo, shareLink } from './exports.js';
import { keepView } from './keep-view.js';
import { attachMenu } from './menu.js';
import { NEW_TAGS } from './new-tags.js';
import { complain } from './notices.js';
import { addOwnFiles } from './own-files.js';
import { findScene } from './scene.js';
import { STARTERS } from './starters.js';
import { applyTunings, takeTunings } from './tuned.js';
import { Workbench } from './workbench.js';

const buttonOf = (id: string): HTMLButtonElement => document.querySelector(`#${id}`)!;
const scenes = document.querySelector<HTMLSelectElement>('#scenes')!;
const chooser = document.querySelector<HTMLInputElement>('#chooser')!;
const savedAt = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
});

const openFiles = (files: File[]): void => void addOwnFiles(bench, files).catch(complain);

const bench: Workbench = new Workbench({ changed: updateToolbar, dropped: openFiles });

function updateToolbar(): void {
  const group = document.querySelector<HTMLElement>('#drafts')!;
  const options = listDrafts().map(
    ({ id, title, saved }) => new Option(`${title} · ${savedAt.format(saved || 0)}`, `draft=${id}`),
  );
  group.replaceChildren(...options);
  group.hidden = !options.length;
  const { address, draftId, title } = bench.scene;
  scenes.options[0].text = title;
  scenes.value = address;
  buttonOf('delete').disabled = !draftId;
  buttonOf('undo').disabled = !undoDepth(bench.editor.view.state);
  buttonOf('redo').disabled = !redoDepth(bench.editor.view.state);
}

async function openAddress(): Promise<void> {
  const tunings = takeTunings();
  const { hash } = location;
  let failure: unknown;
  const scene = await findScene(hash.slice(1)).catch((error) => ((failure = error), findScene('')));
  if (hash !== location.hash) return;
  // With no fragment, Back would lead to whichever draft is the latest by then.
  if (!hash) history.replaceState(null, '', `#${scene.address}`);
  bench.open(scene);
  if (failure) throw failure;
  if (tunings) applyTunings(bench.editor.view, tunings);
}

function renameDraft(): void {
  const title = prompt('Name of this draft', bench.scene.title)?.trim();
  if (title) bench.scene.rename(title);
}

async function removeDraft(): Promise<void> {
  if (!confirm(`Delete “${bench.scene.title}” and its files?`)) return;
  await deleteDraft(bench.scene.draftId!);
  history.replaceState(null, '', location.pathname);
  await openAddress();
}

const actions: Record<string, (bench: Workbench) => unknown> = {
  open: () => chooser.click(),
  rename: renameDraft,
  delete: removeDraft,
  copy: copyHtml,
  download: downloadPage,
  share: shareLink,
  camera: keepView,
  step: addStep,
  undo: () => undo(bench.editor.view),
  redo: () => redo(bench.editor.view),
};
for (const [id, action] of Object.entries(actions)) {
  buttonOf(id).addEventListener('click', () => void Promise.resolve(action(bench)).catch(complain));
}

const run = (action: () => Promise<unknown>) => (): void => void action().catch(complain);

attachMenu(buttonOf('new'), {
  '': STARTERS.map(({ name, label, note, title, markup }) => ({
    id: `new-${name}`,
    label,
    note,
    act: run(() => bench.startDraft(title, markup, [])),
  })),
});
attachMenu(buttonOf('export'), {
  '': [
    { id: 'png', label: 'PNG', note: 'As on screen, and transparent', act: run(() => saveFile(bench, 'png')) },
    {
      id: 'large-png',
      label: 'Large PNG',
      note: '4,000 pixels, on the page’s colour',
      act: run(() => saveFile(bench, 'large-png')),
    },
    { id: 'svg', label: 'SVG', note: 'For a paper: trimmed, with real text', act: run(() => saveFile(bench, 'svg')) },
    { id: 'video', label: 'Video', note: 'Its motion, or one turn', act: run(() => saveVideo(bench)) },
    { id: 'glb', label: 'GLB', note: 'A model with its parts and materials', act: run(() => saveFile(bench, 'glb')) },
    { id: 'usdz', label: 'USDZ', note: 'For AR on an iPhone or iPad', act: run(() => saveFile(bench, 'usdz')) },
    { id: 'stl', label: 'STL', note: 'For a 3D printer', act: run(() => saveFile(bench, 'stl')) },
  ],
});
attachMenu(
  buttonOf('add'),
  Object.fromEntries(
    Object.entries(NEW_TAGS).map(([group, recipes]) => [
      group,
      Object.keys(recipes).map((name) => ({
        id: `add-${name}`,
        label: name,
        title: tagsByName.get(name)?.description,
        act: run(() => addTag(bench, name)),
      })),
    ]),
  ),
);

scenes.addEventListener('change', () => (location.hash = scenes.value));
chooser.addEventListener('change', () => {
  openFiles([...chooser.files!]);
  chooser.value = '';
});
onDroppedFiles(openFiles, complain);
addEventListener('storage', updateToolbar);
addEventListener('hashchange', run(openAddress));
run(openAddress)();
