import formats from 'site:formats';
import { MAX_FILE_BYTES } from '../../src/core/formats/limits.js';
import { tagsByName } from '../allow-list.js';
import { fileKey, nameKey } from '../file-names.js';
import { sanitize } from '../sanitize.js';
import { copiesOf, withFiles } from './draft-files.js';
import { MODEL_FILE, PICTURE_FILE } from './files.js';
import { button, complain, dismiss, listOf, notify } from './notices.js';
import { isSolidImage, SERIES_FILE, simulationMarkup, VTK_FILE } from './simulations.js';
import { attributeChange, sourceTags } from './source-tags.js';
import type { Workbench } from './workbench.js';

const TABLE_NAME = new RegExp(`\\.(${formats.tableExtensions.join('|')}|json|npy)(\\.gz)?$`, 'i');

const namesOf = (files: File[]): string => listOf(files.map(({ name }) => name));
const isModel = ({ name }: File): boolean => MODEL_FILE.test(name);
const isAmong = ({ name }: File, urls: Iterable<string>): boolean => [...urls].map(fileKey).includes(nameKey(name));
const takesTexture = (tag: string): boolean => !!tagsByName.get(tag)?.attributes.some(({ name }) => name === 'texture');

const attributeValues = (markup: string): string[] =>
  [...sanitize(markup).content.querySelectorAll('*')].flatMap(({ attributes }) =>
    [...attributes].map(({ value }) => value),
  );

async function addToScene(bench: Workbench, added: File[]): Promise<void> {
  const stored = bench.scene.addFiles(added);
  bench.restart(bench.scriptsHaveRun);
  await stored;
}

/** A .npy or a VTK file may hold other things too, such as a flat image, so its header decides. */
async function isVolume(file: File): Promise<boolean> {
  if (/\.(nii|nrrd)(\.gz)?$/i.test(file.name)) return true;
  const head = /\.(npy|vt[ki])$/i.test(file.name) ? await file.slice(0, 1024).text() : '';
  return /'shape': *\(\d+, *\d+, *\d+\)/.test(head) || isSolidImage(head);
}

/** A table's points mean little without axes, and the pale colour of a model hides them on a light page. */
async function markupFor(file: File, added: File[]): Promise<string> {
  const { name } = file;
  const src = `src="${encodeURIComponent(name)}"`;
  if (await isVolume(file))
    return `<scene-viewer up="z" panel>\n  <scene-volume ${src} legend></scene-volume>\n</scene-viewer>\n`;
  if (VTK_FILE.test(name)) return simulationMarkup(file, src, added);
  if (/\.(step|stp)(\.gz)?$/i.test(name)) return `<mesh-viewer ${src} edges ruler panel></mesh-viewer>\n`;
  if (!TABLE_NAME.test(name)) return `<mesh-viewer ${src} panel></mesh-viewer>\n`;
  // An XYZ file is a scan, in one unit. Columns of other tables may differ by any factor.
  const aspect = /\.xyz\b/i.test(name) ? '' : ' aspect="1"';
  const cloud = `<scene-mesh ${src} color-by="z" point-size="6" legend></scene-mesh>`;
  const [axes, tag] = (await (await import('./table-markup.js')).plotOfTable(file, src)) ?? [aspect, cloud];
  return `<scene-viewer up="z" panel>
  <scene-axes box${axes}>
    ${tag}
  </scene-axes>
</scene-viewer>
`;
}

/** Only the result knows whether a table has columns of colours, which `color-by` would hide. */
async function keepOwnColors(bench: Workbench): Promise<void> {
  const { scene } = bench;
  const { markup } = scene;
  // The question fails only if the reader has left this result.
  const colored = await bench.preview.ask('colored').catch(() => []);
  if (scene !== bench.scene || scene.markup !== markup) return;
  bench.editor.setAttributes(
    colored.flatMap((source) => ['color-by', 'legend'].map((name): [number, string, null] => [source, name, null])),
  );
}

async function openModel(bench: Workbench, added: File[]): Promise<void> {
  // The other VTK files that come with a series are its steps.
  const series = added.filter(({ name }) => SERIES_FILE.test(name));
  const [model, ...others] = series.length ? series : added.filter(isModel);
  const fresh = await markupFor(model, added);
  const { markup, files, title } = bench.scene;
  // Side files may have been opened ahead of their model.
  const early = files.filter((file) => !isModel(file) && !isAmong(file, bench.requests.keys()));
  const stored = bench.startDraft(model.name, fresh, withFiles(early, added));
  if (fresh.includes('<scene-mesh')) void keepOwnColors(bench);

  function takeOldMarkup(): void {
    dismiss('draft');
    bench.editor.replaceText(markup, 'editor');
    addToScene(bench, withFiles(files, bench.scene.files)).catch(complain);
  }
  const isNewVersion = isAmong(model, attributeValues(markup));
  const rest = others.length ? ` To see ${namesOf(others)} too, add a tag for each.` : '';
  await stored;
  notify(
    'draft',
    `Opened ${model.name} as a new draft. Back returns to “${title}”.${rest}`,
    ...(isNewVersion ? [button('Use that scene’s markup', takeOldMarkup, '')] : []),
    button('Back', () => history.back(), ''),
  );
}

/** Whether there was a tag to take it. */
function useAsTexture({ editor: { view } }: Workbench, { name }: File): boolean {
  const tag = sourceTags(view.state).find((each) => takesTexture(each.name) && !each.unfinished);
  if (!tag) return false;
  // A colour would tint the picture.
  const edits = { color: null, texture: encodeURIComponent(name) };
  view.dispatch({ changes: Object.entries(edits).map((edit) => attributeChange(view.state, tag, ...edit)) });
  return true;
}

async function addSideFiles(bench: Workbench, added: File[]): Promise<void> {
  const { scene } = bench;
  await addToScene(bench, added);
  const requests = await bench.presentRequests();
  if (scene !== bench.scene) return;
  const unused = added.filter((file) => !isAmong(file, requests.keys()));
  if (!unused.length) return void notify('done', `Added ${namesOf(added)}.`);

  const picture = added.length === 1 && PICTURE_FILE.test(added[0].name) ? added[0] : undefined;
  // A model that still lacks its material library may be about to name the picture.
  const lacksFiles = [...requests.values()].includes(undefined);
  if (picture && !lacksFiles && useAsTexture(bench, picture))
    return void notify('done', `${picture.name} is the texture.`);
  const message = `Added ${namesOf(unused)}, which nothing in this scene asks for yet.`;
  if (!picture) notify('done', `${message} A model is an ${formats.names} file.`);
  else if (!lacksFiles) notify('done', message);
  else
    notify(
      'done',
      message,
      button('Use as the texture', () => useAsTexture(bench, picture), ''),
    );
}

/** A model starts a new draft, unless the scene names it and lacks it. Other files join the scene. */
export async function addOwnFiles(bench: Workbench, chosen: File[]): Promise<void> {
  const huge = chosen.find(({ size }) => size > MAX_FILE_BYTES);
  if (huge) throw new Error(`${huge.name} is larger than the limit of ${MAX_FILE_BYTES / 2 ** 30} GiB.`);
  const { files, unreadable } = await copiesOf(chosen);
  if (unreadable.length) throw new Error(`Could not read ${listOf(unreadable)}.`);
  if (!files.length) return;
  const models = files.filter(isModel);
  const lacking = attributeValues(bench.editor.text).filter((url) => bench.files.lacks(url));
  // The steps of a series may come after it.
  lacking.push(...[...bench.requests.keys()].filter((url) => VTK_FILE.test(url) && bench.files.lacks(url)));
  const isNewModel = models.length && !models.some((model) => isAmong(model, lacking));
  await (isNewModel ? openModel : addSideFiles)(bench, files);
}
