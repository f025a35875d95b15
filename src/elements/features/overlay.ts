import type { CSSResult } from 'lit';
import { adoptStyles } from '../dom.js';
import type { ViewerElement } from '../viewer/viewer-element.js';

/** A feature's own element and styles in a viewer's shadow root. */
export function addOverlay(
  viewer: ViewerElement,
  ...styles: (CSSResult | string)[]
): { element: HTMLElement; remove: () => void } {
  const root = viewer.shadowRoot!;
  const element = root.getElementById('features')!.appendChild(viewer.ownerDocument.createElement('div'));
  const removeStyles = adoptStyles(root, ...styles);
  return {
    element,
    remove() {
      element.remove();
      removeStyles();
    },
  };
}
