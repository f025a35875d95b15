import { checkSpellingSoon } from './spelling/schedule.js';

/** Defines a tag. Does nothing on a server, or when another copy of the script got there first. */
export function register(tag: string, element: CustomElementConstructor): void {
  if (typeof document === 'undefined' || customElements.get(tag)) return;
  customElements.define(tag, element);
  checkSpellingSoon(document);
}
