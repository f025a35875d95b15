/** The `<scene-part>` tags that the panel has put in, each with the name that it gave it. */
export const addedParts = new WeakMap<Element, string>();

/** Removes those of a mesh tag whose pattern passes the test. True if there were any. */
export function removeAddedParts(meshTag: Element, test: (pattern: string) => boolean = () => true): boolean {
  if (!meshTag.firstElementChild) return false;
  // A page may have given one of them another use since.
  const own = [...meshTag.children].filter((tag) => addedParts.get(tag) === tag.getAttribute('name'));
  const gone = own.filter((tag) => test(addedParts.get(tag)!));
  for (const tag of gone) tag.remove();
  return gone.length > 0;
}
