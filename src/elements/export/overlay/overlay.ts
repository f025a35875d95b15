import type { View } from '../../../gl/frame.js';
import type { Size } from '../../viewer/surroundings.js';
import type { ExportHost } from '../host.js';
import { CanvasSheet } from './canvas-sheet.js';
import { paintElement } from './element.js';
import type { Sheet } from './paper.js';

/** A label that is still fading would be caught halfway. */
function endTransitions(viewer: Element): void {
  for (const animation of viewer.getAnimations({ subtree: true }))
    if (animation instanceof CSSTransition) animation.finish();
}

/** Has all that lies over the picture take its place for this view, at this size. */
function layOut(viewer: ExportHost, view: View, size: Size): void {
  const { painter, surroundings } = viewer;
  [painter.view, surroundings.size] = [view, size];
  for (const watcher of painter.watchers) watcher(view);
  endTransitions(viewer);
}

/**
 * Paints labels, ticks, dimensions and legends as the page would show them over `view`, with no panel. The page lays
 * them out for that, and back again, within one task, so its reader sees nothing of it. The units of `onto` are the view's pixels.
 */
export function paintOverlay(
  viewer: ExportHost,
  onto: CanvasRenderingContext2D | Sheet,
  view: View,
  aspect: number,
): void {
  const sheet = 'keepsText' in onto ? onto : new CanvasSheet(onto);
  const { painter, surroundings } = viewer;
  const before = { view: painter.view!, room: painter.room, size: surroundings.size };
  if (!before.size.every(Boolean)) return;
  const size: Size = [before.size[1] * aspect, before.size[1]];
  const frame = viewer.shadowRoot!.querySelector<HTMLElement>('.frame')!;
  viewer.features.layOut();
  const { cssText } = frame.style;
  frame.style.cssText = `width:${size[0]}px`;
  painter.room = undefined;
  try {
    layOut(viewer, view, size);
    const box = frame.getBoundingClientRect();
    // Slides are often scaled as a whole.
    const scale = box.height / size[1] || 1;
    const place = ({ x, y, width, height }: DOMRect): DOMRect =>
      new DOMRect((x - box.x) / scale, (y - box.y) / scale, width / scale, height / scale);
    const layers = frame.querySelectorAll('#canvas + .layer, #features > .layer');
    const transform = new DOMMatrix().scale(view.width / size[0], view.height / size[1]);
    sheet.group({ transform }, () => layers.forEach((layer) => paintElement({ sheet, place }, layer)));
  } finally {
    frame.style.cssText = cssText;
    painter.room = before.room;
    layOut(viewer, before.view, before.size);
  }
}
