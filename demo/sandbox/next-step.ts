// What a new `<scene-step>` must say to give the picture that a viewer shows now.
import { attributeName } from '../../src/core/params/param.js';
import { printEntry } from '../../src/core/steps/entries.js';
import { keptCamera } from '../cameras.js';
import type { NextStep } from '../messages.js';
import { VIEWERS, type Viewer } from '../viewers.js';
import { sourceOf } from './problems.js';

interface Tag extends Element {
  readonly declared?: string;
  readonly table: Record<string, { kind: string }>;
  readonly unedited?: ReadonlyMap<string, string | null>;
}

interface Change {
  element: Tag;
  name: string;
  text: string;
}

type Storied = Viewer & { story?: { step: number; steps: Element[]; edits(): Change[] } };

/** What a reader does to a viewer that is no part of its story. */
const NOT_STEPPED = ['step', 'paused', 'time'];
const CAMERA = ['view', 'cameraPosition', 'cameraTarget'];

/** The edits that have gone into the markup. A step takes them over, so each attribute gets its old text back. */
function editsIn(stage: Element, viewer: Element): (Change & { before: string | null })[] {
  const tags = [...stage.querySelectorAll<Tag>('*')].filter((tag) => (tag.closest(VIEWERS) ?? viewer) === viewer);
  return tags.flatMap((element) =>
    [...(element.unedited ?? [])].flatMap(([name, before]) => {
      const now = element.getAttribute(attributeName(name));
      if (now === before || (element === viewer && NOT_STEPPED.includes(name))) return [];
      const text = element.table[name].kind === 'boolean' ? now || `${now !== null}` : (now ?? '');
      return { element, name, text, before };
    }),
  );
}

export function nextStep(stage: Element, viewer: Storied): NextStep {
  const { story } = viewer;
  const edits = editsIn(stage, viewer);
  const changes = [...edits, ...(story?.edits() ?? [])];
  const isCamera = ({ element, name }: Change): boolean => (element as Element) === viewer && CAMERA.includes(name);
  const ids = new Map<Element, string>();
  function idOf(element: Element): string {
    const stem = (element.getAttribute('name') ?? '').toLowerCase().replace(/\W+/g, '') || element.localName.slice(6);
    const isTaken = (id: string): boolean => !!document.getElementById(id) || [...ids.values()].includes(id);
    let id = element.id || ids.get(element);
    for (let count = 1; !id; count++) id = [count > 1 ? stem + count : stem].find((each) => !isTaken(each));
    if (!element.id) ids.set(element, id);
    return id;
  }
  const entries = changes
    .filter((change) => !isCamera(change))
    .map(({ element, name, text: value }) => {
      const variable = name === element.declared && element.getAttribute('name')?.split('(')[0].trim();
      const id = variable || (element as Element) === viewer ? undefined : idOf(element);
      return printEntry({ id, name: variable || attributeName(name), value });
    });
  const view = !viewer.cameraController.moved && viewer.view;
  const camera = view ? { view } : keptCamera(viewer, true).attributes;
  const present = story?.steps[story.step - 1];
  return {
    viewer: sourceOf(viewer),
    after: present && sourceOf(present),
    attributes: { for: present?.getAttribute('for') ?? null, set: entries.join('; ') || null, ...camera },
    edits: [
      ...edits.map(({ element, name, before }): NextStep['edits'][0] => [
        sourceOf(element),
        attributeName(name),
        before,
      ]),
      ...[...ids].map(([element, id]): NextStep['edits'][0] => [sourceOf(element), 'id', id]),
    ],
  };
}

/** The tag whose camera attributes are in force: the present step, if there are steps. */
export const cameraHolderOf = (viewer: Storied): Element => viewer.story?.steps[viewer.story.step - 1] ?? viewer;

/** Shows a step of its viewer, as when the editor's cursor is in it. */
export async function showStep(stage: Element, step: Element): Promise<void> {
  await Promise.allSettled(
    [...stage.querySelectorAll<Storied>(VIEWERS)].map(async (viewer) => {
      await viewer.rendered();
      const number = (viewer.story?.steps.indexOf(step) ?? -1) + 1;
      if (number) viewer.setAttribute('step', `${number}`);
    }),
  );
}
