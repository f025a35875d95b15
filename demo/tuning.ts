// What a reader has changed in a figure of the site, on its way to the playground.
import type { PartsEdit } from './messages.js';

/** The name of the query parameter that holds a list of `Tuning` as JSON. */
export const TUNED = 'tuned';

export interface Tuning {
  /** The tag's name, and how many tags of that name come before it. */
  tag: string;
  index: number;
  /** Null removes the attribute. */
  attributes: Record<string, string | null>;
  parts?: PartsEdit['parts'];
}

/** The `<scene-part>` tags of a mesh tag that only hide or show, which are the ones that the panel's list writes. */
export const plainParts = (mesh: Element): PartsEdit['parts'] =>
  [...mesh.querySelectorAll(':scope > scene-part[name][hidden]:empty')]
    .filter((part) => part.getAttributeNames().filter((name) => !name.startsWith('data-')).length === 2)
    .map((part) => ({ name: part.getAttribute('name')!, hidden: part.getAttribute('hidden')! }));
