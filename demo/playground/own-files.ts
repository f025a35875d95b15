import { tagsByName } from '../allow-list.js';
import { saveDraftFiles } from './drafts.js';
import { MODEL_FILE, PICTURE_FILE } from './files.js';
import { confirmDone, notify } from './notices.js';
import { sourceTags } from './source-tags.js';
import type { Workbench } from './workbench.js';

const takesTexture = (tag: string): boolean => !!tagsByName.get(tag)?.attributes.some(({ name }) => name === 'texture');

/** Adds files to the scene, and has the markup show the model or picture among them if it does not name it yet. */
export async function addOwnFiles(bench: Workbench, added: File[]): Promise<void> {
  if (!added.length) return;
  const { editor } = bench;
  const model = added.find(({ name }) => MODEL_FILE.test(name));
  const main = model ?? added.find(({ name }) => PICTURE_FILE.test(name));
  const url = encodeURIComponent(main?.name ?? '');
  const isNamed = !main || [url, main.name].some((name) => editor.text.includes(`"${name}"`));
  const source = sourceTags(editor.view.state).findIndex(({ name }) =>
    model ? name === 'mesh-viewer' : takesTexture(name),
  );

  if (model && !isNamed && source < 0) {
    bench.open({
      title: model.name,
      markup: `<mesh-viewer src="${url}" panel></mesh-viewer>\n`,
      files: [],
      address: '',
    });
  } else if (!isNamed && source >= 0) {
    // What was chosen for the last model would hide this one's own colours, or part of it.
    const stale = model ? ['color', 'texture', 'section', 'alt'] : ['color'];
    const removals = stale.map((name): [number, string, null] => [source, name, null]);
    editor.setAttributes([[source, model ? 'src' : 'texture', url], ...removals]);
    if (model) bench.scene.title = model.name;
  } else if (!main) {
    confirmDone(`Added ${added.map(({ name }) => name).join(', ')}. A model is an OBJ, STL, PLY, glTF or GLB file.`);
  }

  const { files } = bench;
  files.own = [...added, ...files.own.filter((old) => !added.some(({ name }) => name === old.name))];
  bench.restart(bench.scriptsHaveRun);
  await saveDraftFiles(bench.saveDraft(), files.own).catch(() =>
    notify('problem', 'This browser could not store the files, so they will be gone after a reload.'),
  );
}
