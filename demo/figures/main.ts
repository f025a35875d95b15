// Makes each "Open in playground" link carry what the reader has changed in its figure.
import { keptCamera } from '../cameras.js';
import { plainParts, TUNED, type Tuning } from '../tuning.js';
import { VIEWERS, type Viewer } from '../viewers.js';

function follow(link: HTMLAnchorElement, figure: Element): void {
  /** The figure's tags as they were written, before the panel added or removed any. */
  let written: Element[] | undefined;
  const writtenTags = (): Element[] => (written ??= [...figure.querySelectorAll('*')]);
  const edited = new Map<Element, Set<string>>();

  function noteEdit({ target, detail }: CustomEvent<{ name?: string } | undefined>): void {
    if (detail?.name)
      edited.set(target as Element, (edited.get(target as Element) ?? new Set<string>()).add(detail.name));
  }

  function tuningOf(element: Element): Tuning | [] {
    const names = [...(edited.get(element) ?? [])];
    const texts = names.filter((name) => name !== 'parts').map((name) => [name, element.getAttribute(name)]);
    const isTurned = element.matches(VIEWERS) && (element as Viewer).cameraController?.moved;
    if (!names.length && !isTurned) return [];
    const sameTags = writtenTags().filter(({ localName }) => localName === element.localName);
    return {
      tag: element.localName,
      index: sameTags.indexOf(element),
      attributes: { ...Object.fromEntries(texts), ...(isTurned && keptCamera(element as Viewer).attributes) },
      parts: names.includes('parts') ? plainParts(element) : undefined,
    };
  }

  function updateLink(): void {
    const tunings = (written ?? [...figure.querySelectorAll('*')]).flatMap(tuningOf);
    link.search = tunings.length ? String(new URLSearchParams({ [TUNED]: JSON.stringify(tunings) })) : '';
  }

  for (const type of ['pointerdown', 'keydown'])
    figure.addEventListener(type, () => figure.querySelector('template') ?? writtenTags(), true);
  for (const type of ['input', 'change']) figure.addEventListener(type, noteEdit as EventListener);
  // Before the click too, since a link can be copied or opened in another tab.
  for (const type of ['pointerdown', 'focus', 'click']) link.addEventListener(type, updateLink);
}

for (const link of document.querySelectorAll<HTMLAnchorElement>('a[href*="playground.html#"]')) {
  const figure =
    link.closest('details.markup')?.previousElementSibling ??
    link.closest('.job, .card, .example')?.querySelector('.stage');
  if (figure) follow(link, figure);
}
