// The manual's search box. Its results are plain links, so that Tab, screen readers and "open in a new tab" all work.
import { type Finder, loadFinder } from './finder.js';
import { resultRow } from './result.js';

const MOST_RESULTS = 8;

const form = document.querySelector<HTMLFormElement>('.search')!;
const input = form.querySelector('input')!;
const status = form.querySelector('[role=status]')!;
const list = form.querySelector('ul')!;
let finder: Promise<Finder | undefined> | undefined;

/** A failure is not kept, so that the next key tries again. */
const load = (): Promise<Finder | undefined> => (finder ??= loadFinder().catch(() => (finder = undefined)));

function show(message: string, rows: HTMLElement[] = []): void {
  status.textContent = message;
  list.replaceChildren(...rows);
}

function summary(count: number): string {
  if (count > MOST_RESULTS) return `The best ${MOST_RESULTS} of ${count} results`;
  return ['Nothing found. Try fewer words.', '1 result'][count] ?? `${count} results`;
}

/** Reads the box after the wait, since the reader may have typed on while the index loaded. */
async function search(): Promise<void> {
  if (input.value.trim() && !status.textContent) show('Searching…');
  const find = await load();
  if (!input.value.trim() || !form.contains(document.activeElement)) return show('');
  if (!find) return show('The index could not be loaded. Check your connection, and type again.');
  const matches = find(input.value);
  show(summary(matches.length), matches.slice(0, MOST_RESULTS).map(resultRow));
}

function moveFocus(by: number): void {
  const stops = [input, ...list.querySelectorAll('a')];
  stops.at((stops.findIndex((stop) => stop === document.activeElement) + by) % stops.length)!.focus();
}

input.addEventListener('focus', () => void search());
input.addEventListener('input', () => void search());
form.addEventListener('submit', (event) => {
  event.preventDefault();
  void search().then(() => list.querySelector('a')?.click());
});
form.addEventListener('keydown', (event) => {
  if (event.isComposing) return;
  if (event.key === 'Escape') {
    input.value = '';
    input.focus();
    show('');
  } else if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
    event.preventDefault();
    moveFocus(event.key === 'ArrowDown' ? 1 : -1);
  }
});
// A result on this very page loads nothing, and would leave the list open over it.
list.addEventListener('click', (event) => {
  if (!event.ctrlKey && !event.metaKey) setTimeout(() => show(''));
});
// Safari gives a clicked link no focus, so losing the focus cannot be what closes the list.
for (const type of ['focusin', 'pointerdown'])
  document.addEventListener(type, ({ target }) => form.contains(target as Node) || show(''));
