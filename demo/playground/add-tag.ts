import { isolateHistory } from '@codemirror/commands';
import type { ChangeSpec, EditorState } from '@codemirror/state';
import { tagsByName } from '../allow-list.js';
import { appended, indented } from './appended.js';
import { markupOf, type Setting } from './new-tags.js';
import { escaped } from './part-tags.js';
import { selectedTag, tagAtCursor } from './selected-tag.js';
import { attributeChange, attributeText, sourceTags, type SourceTag } from './source-tags.js';
import type { Workbench } from './workbench.js';

/** Between the middles of shapes in a row. */
const SPACING = 1.6;

const isViewer = ({ name }: SourceTag): boolean => name.endsWith('-viewer');
const isMesh = ({ name }: SourceTag): boolean => name === 'mesh-viewer' || name === 'scene-mesh';
const isGroup = (tag: SourceTag): boolean => isViewer(tag) || /^scene-(group|axes)$/.test(tag.name);
const takesLabel = (tag: SourceTag): boolean =>
  !/label|dimension/.test(tag.name) && !!tagsByName.get(tag.name)?.attributes.some(({ name }) => name === 'hidden');

const lineage = (tag?: SourceTag): SourceTag[] => (tag ? [tag, ...lineage(tag.parent)] : []);
const wrapped = (open: string, markup: string): string =>
  `<${open}>\n${indented(markup, '  ')}\n</${open.split(' ')[0]}>`;

/** The selected tag or one round it, or else the first that suits. */
function parentFor(name: string, tags: SourceTag[], selected?: SourceTag): SourceTag | undefined {
  const find = (suits: (tag: SourceTag) => boolean, among = tags): SourceTag | undefined =>
    [...lineage(selected), ...among].find((tag) => tag.closed && suits(tag));
  if (name.endsWith('-viewer')) return undefined;
  if (/control|value/.test(name)) return find((tag) => tag.name === 'figcaption');
  if (name === 'scene-part') return find(isMesh) ?? find(isViewer);
  if (/view|var|light|axes|step/.test(name)) return find(isViewer);
  if (name === 'scene-label') return find(takesLabel, []) ?? find(isViewer);
  return (
    find(isGroup, []) ??
    (/surface|curve|field/.test(name) ? find((tag) => tag.name === 'scene-axes') : undefined) ??
    find(isViewer)
  );
}

function settingOf(state: EditorState, tags: SourceTag[], parent: SourceTag | undefined, parts: string[]): Setting {
  const read = (tag: SourceTag, name: string): string | undefined => attributeText(state, tag, name);
  const names = tags.map((tag) => read(tag, 'name'));
  const viewer = lineage(parent).find(isViewer);
  const siblings = tags.filter((tag) => tag.parent === parent && takesLabel(tag) && !/light|grid|plane/.test(tag.name));
  const taken = siblings.map((tag) => parseFloat(read(tag, 'position') ?? '') || 0);
  // A preset viewer has its own object in the middle.
  if (parent && isViewer(parent) && parent.name !== 'scene-viewer') taken.push(0);
  let x = 0;
  while (taken.some((other) => Math.abs(other - x) < SPACING - 0.01)) x = x > 0 ? -x : SPACING - x;
  const number = tags.find((tag) => tag.name === 'scene-var' && Number.isFinite(Number(read(tag, 'value') ?? 0)));
  return {
    zUp: viewer?.name === 'scene-viewer' && read(viewer, 'up') === 'z',
    position: `${Number(x.toFixed(1))} 0 0`,
    variable: number && read(number, 'name'),
    part: parts.map(escaped).find((part) => !names.includes(part)) ?? '*',
    unusedName(...wanted) {
      const numbered = Array.from({ length: names.length + 1 }, (_, index) => `${wanted[0]}${index + 2}`);
      return [...wanted, ...numbered].find((name) => !names.includes(name))!;
    },
  };
}

/** The tag, with whatever it needs and the scene lacks. */
function markupIn(parent: SourceTag | undefined, name: string, setting: Setting): string {
  if (name.endsWith('-viewer')) return markupOf(name, setting);
  if (/control|value/.test(name)) {
    const variable = setting.variable ?? setting.unusedName('k', 'm', 'n');
    const markup = [...(setting.variable ? [] : ['scene-var']), name]
      .map((each) => markupOf(each, { ...setting, variable }))
      .join('\n');
    return parent ? markup : wrapped('p', markup);
  }
  const markup =
    name === 'scene-part' && !(parent && isMesh(parent))
      ? wrapped(
          `scene-mesh src="pulley.3mf" up="z" fit position="${setting.position}"`,
          markupOf(name, { ...setting, part: 'Pulley' }),
        )
      : markupOf(name, setting);
  return parent ? markup : wrapped(name === 'scene-view' ? 'scene-viewer view-buttons' : 'scene-viewer', markup);
}

/** Writes a tag where it works, as one step of the history, and selects it. */
export async function addTag(bench: Workbench, name: string): Promise<void> {
  const { view, numbers } = bench.editor;
  bench.flush();
  const meshes = name === 'scene-part' ? await bench.preview.ask('parts') : [];
  const { state } = view;
  const tags = sourceTags(state);
  const parent = parentFor(name, tags, state.field(selectedTag) && tagAtCursor(state, tags));
  const parts = meshes.find(({ source }) => source === numbers.sourceAt(parent?.from))?.names ?? [];
  const addition = appended(state, parent, markupIn(parent, name, settingOf(state, tags, parent, parts)));
  // A view is of no use without a way to it.
  const buttons: ChangeSpec = name === 'scene-view' && parent ? attributeChange(state, parent, 'view-buttons', '') : [];
  const changes = state.changes([buttons, addition]);
  const start = changes.mapPos(addition.to, 1) - addition.insert.length;
  view.dispatch({
    changes,
    selection: { anchor: start + addition.insert.search(`<${name}[ >]`) + name.length + 1 },
    scrollIntoView: true,
    annotations: isolateHistory.of('full'),
  });
  bench.flush();
}
