import type { Viewport } from '../core/scene/camera.js';
import type { Panel } from './panel.js';

/** Under this width the panel opens as a sheet along the bottom. */
const NARROW = 500;
/** Under these it starts closed. */
const [ROOMY_WIDTH, ROOMY_HEIGHT] = [560, 240];
const MARGIN = 8;

export interface Placement {
  /** What the panel leaves for the object. */
  viewport?: Viewport;
  /** What it takes from messages, buttons and legends, in CSS pixels. */
  insets: [top: number, right: number, bottom: number];
}

/** Docks the panel to suit the viewer's size. */
export function placePanel(panel: Panel, [width, height]: [number, number]): Placement {
  panel.suggestOpen(width >= ROOMY_WIDTH && height >= ROOMY_HEIGHT);
  const { element, open } = panel;
  const sheet = open && width < NARROW && width < height * 1.5;
  element.classList.toggle('closed', !open);
  element.classList.toggle('sheet', sheet);
  const { offsetWidth, offsetHeight } = element;
  if (!open) return { insets: [offsetHeight + MARGIN, 0, 0] };
  if (sheet) return { viewport: [1, 1 - offsetHeight / height], insets: [0, 0, offsetHeight] };
  const insets: Placement['insets'] = [0, offsetWidth + MARGIN, 0];
  // In a wide viewer the object, which fills a square in the middle, is clear of the panel already.
  const beside = Math.max(width - offsetWidth - MARGIN, width / 4);
  if (beside >= (width + height) / 2) return { insets };
  return { viewport: [Math.max(beside, 2 * beside - height) / width, 1], insets };
}
