import type { Viewport } from '../../core/scene/camera.js';

/** What a panel leaves of a viewer. */
export interface Room {
  /** The part that the view is fitted into, where an open panel would cover it. */
  viewport?: Viewport;
  /** What the panel takes at the top, the right and the bottom, in CSS pixels. */
  insets: [top: number, right: number, bottom: number];
}
