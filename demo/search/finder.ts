import MiniSearch, { type SearchOptions } from 'minisearch';
import { INDEXING, type Section, wordsOf } from './indexing.js';

/** A section, with the words of it that matched. */
export type Match = Section & { terms: string[] };
export type Finder = (query: string) => Match[];

const AS_TYPED: SearchOptions = { tokenize: wordsOf, prefix: true, combineWith: 'AND', boost: { heading: 4, page: 2 } };

/** Fetches the index that the build has put beside the manual's pages. */
export async function loadFinder(): Promise<Finder> {
  const response = await fetch('search.json');
  if (!response.ok) throw new Error(`The index answered with ${response.status}.`);
  const index = MiniSearch.loadJSON(await response.text(), INDEXING);
  return (query) => {
    const exact = index.search(query, AS_TYPED);
    // Near misses would crowd out true matches, so they count only where there is none.
    return (exact.length ? exact : index.search(query, { ...AS_TYPED, fuzzy: 0.25 })) as unknown as Match[];
  };
}
