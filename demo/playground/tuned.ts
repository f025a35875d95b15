import { isolateHistory } from '@codemirror/commands';
import type { ChangeSpec } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import { tagsByName } from '../allow-list.js';
import { TUNED, type Tuning } from '../tuning.js';
import { partsChange } from './part-tags.js';
import { attributeChange, sourceTags } from './source-tags.js';

/** Takes a reader's changes to a figure out of the address, so that a reload or a shared link does not repeat them. */
export function takeTunings(): string | null {
  const tunings = new URLSearchParams(location.search).get(TUNED);
  if (tunings !== null) history.replaceState(null, '', location.pathname + location.hash);
  return tunings;
}

/** Writes those changes into the text as one edit, so that Undo gives the figure as its author wrote it. */
export function applyTunings(view: EditorView, json: string): void {
  const { state } = view;
  const tags = sourceTags(state);
  function changesOf({ tag: name, index, attributes, parts }: Tuning): ChangeSpec {
    const tag = tags.filter((each) => each.name === name)[index];
    if (!tag) return [];
    // Anyone can write an address, so only the tag's own attributes are taken.
    const known = tagsByName.get(name)?.attributes.filter((each) => Object.hasOwn(attributes, each.name)) ?? [];
    return [
      known.map((each) => attributeChange(state, tag, each.name, attributes[each.name])),
      parts && tag.closed ? partsChange(state, tags, tag, parts) : [],
    ];
  }
  let changes: ChangeSpec;
  try {
    changes = (JSON.parse(json) as Tuning[]).map(changesOf);
  } catch (cause) {
    throw new Error('The changes to this figure were damaged in the link, so it is shown without them.', { cause });
  }
  view.dispatch({ changes, annotations: isolateHistory.of('full') });
}
