import type { Match } from './finder.js';
import { normalized } from './indexing.js';

const WORDS_BEFORE = 6;
const WORDS_SHOWN = 24;

function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** The text round the first word that matched, with each such word marked. */
function excerpt({ text, terms }: Match): (Node | string)[] {
  const words = text.split(' ');
  const isMatch = (word: string): boolean =>
    terms.some((term) => new RegExp(`(?<!\\p{L})${term}(?!\\p{L})`, 'u').test(normalized(word)));
  const start = Math.max(0, words.findIndex(isMatch) - WORDS_BEFORE);
  const shown = words
    .slice(start, start + WORDS_SHOWN)
    .flatMap((word) => [isMatch(word) ? element('mark', word) : word, ' ']);
  return [start ? '… ' : '', ...shown, start + WORDS_SHOWN < words.length ? '…' : ''];
}

export function resultRow(match: Match): HTMLElement {
  const title = match.heading === match.page ? match.page : `${match.page} › ${match.heading}`;
  const link = element('a', element('b', title), ' ', element('span', ...excerpt(match)));
  link.setAttribute('href', match.id);
  return element('li', link);
}
