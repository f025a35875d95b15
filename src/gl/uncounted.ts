import type { Draw } from '../core/scene/draw-list.js';
import type { Frame } from './frame.js';
import { registry } from './registry.js';

/** The drawer for a pass that draws again what another has drawn, and so adds nothing to the statistics. */
export function drawUncounted(frame: Frame, draw: Draw): void {
  const { triangles, lines, points } = frame.stats;
  registry.drawers[draw.kind](frame, draw as never);
  Object.assign(frame.stats, { triangles, lines, points });
}
