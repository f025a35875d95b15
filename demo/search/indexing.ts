import type { Options } from 'minisearch';

/** The text under one heading of the manual. `id` is its address, from the manual's folder. */
export interface Section {
  id: string;
  page: string;
  heading: string;
  text: string;
}

/** A name such as `color-by` is one word. */
export const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+(?:[-_][\p{L}\p{N}]+)*/gu) ?? [];

/** The manual writes "colour" and the attributes write `color`, and a reader may type either. */
export const normalized = (word: string): string => word.toLowerCase().replaceAll('colour', 'color');

/** The build makes the index with these options, and the page must load it with the same. */
export const INDEXING: Options<Section> = {
  fields: ['page', 'heading', 'text'],
  storeFields: ['page', 'heading', 'text'],
  // Each part of a hyphenated name finds it too.
  tokenize: (text) => wordsOf(text).flatMap((word) => (/[-_]/.test(word) ? [word, ...word.split(/[-_]/)] : word)),
  processTerm: normalized,
};
