import type { CSSResult } from 'lit';

/** Returns the function that stops listening. */
export function listen<E extends Event>(
  target: EventTarget,
  type: string,
  listener: (event: E) => void,
  options?: AddEventListenerOptions,
): () => void {
  target.addEventListener(type, listener as EventListener, options);
  return () => target.removeEventListener(type, listener as EventListener, options);
}

export function emit(target: EventTarget, type: string, detail?: unknown, init?: EventInit): void {
  target.dispatchEvent(new CustomEvent(type, { detail, ...init }));
}

export const windowOf = (element: Element): Window & typeof globalThis => element.ownerDocument.defaultView ?? window;

/** Adds styles to a shadow root in a way that a content security policy allows. Returns the function that removes them. */
export function adoptStyles(root: ShadowRoot, ...styles: (CSSResult | string)[]): () => void {
  // Test environments such as jsdom have no such sheets, and show nothing.
  if (!root.adoptedStyleSheets) return () => {};
  const sheets = styles.map((style) => {
    // A sheet works only in the document whose window made it.
    const sheet = new (windowOf(root.host).CSSStyleSheet)();
    sheet.replaceSync(String(style));
    return sheet;
  });
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, ...sheets];
  return () => void (root.adoptedStyleSheets = root.adoptedStyleSheets.filter((sheet) => !sheets.includes(sheet)));
}

/** The parent element, or the host at the top of a shadow tree. */
export const parentOf = (node: Node): Element | undefined =>
  node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;

/** An element's shadow root. One that has none gets one that shows its children, and passes the focus on. */
export function slottedRoot(element: Element): ShadowRoot {
  if (!element.shadowRoot) element.attachShadow({ mode: 'open', delegatesFocus: true }).append(make('slot'));
  return element.shadowRoot!;
}

/** Attributes whose value is null or false are left out. */
export function setAttributes(element: Element, attributes: Record<string, string | number | boolean | null>): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === false) element.removeAttribute(name);
    else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, value === true ? '' : `${value}`);
  }
}

type ElementFor<Tag> = Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement;

export function make<Tag extends keyof HTMLElementTagNameMap | `scene-${string}`>(
  tag: Tag,
  attributes: Parameters<typeof setAttributes>[1] = {},
  ...children: (Node | string)[]
): ElementFor<Tag> {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element as ElementFor<Tag>;
}
