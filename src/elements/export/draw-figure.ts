import { axesOf, type CameraPose } from '../../core/scene/camera.js';
import type { View } from '../../gl/frame.js';
import type { Renderer } from '../../gl/renderer.js';
import { drawInTiles } from '../../gl/tiles.js';
import { composeView } from '../viewer/compose-view.js';
import type { ExportHost } from './host.js';
import type { Layout } from './layout.js';
import type { paintOverlay } from './overlay/overlay.js';

/** What all the pictures of one export have in common. */
export interface Figure {
  layout: Layout;
  /** Colours, each behind the one before. */
  backgrounds: string[];
  paintOverlay?: typeof paintOverlay;
  renderer: Renderer;
  /** The scene, where it has been drawn just so already. */
  drawn?: HTMLCanvasElement;
}

const hasOverlay = ({ children, shadowRoot }: Element): boolean =>
  children.length > 0 || !!shadowRoot!.querySelector('#features > .layer');

export const loadOverlay = async (viewer: ExportHost, labels = true): Promise<Figure['paintOverlay']> =>
  labels && hasOverlay(viewer) ? (await import('./overlay/overlay.js')).paintOverlay : undefined;

/** The scene as the viewer last drew it, at the size of an export. */
export const viewFor = (viewer: ExportHost, layout: Layout, pose: CameraPose): View =>
  composeView(viewer, { ...layout, pose, time: viewer.painter.time });

/** Returns a promise while splats are being sorted for an export's pose. */
export const sortFor = ({ stage, painter }: ExportHost, pose: CameraPose): Promise<unknown> | undefined =>
  stage.listAt(painter.time).sort(axesOf(pose).back);

/** Fills all that is still transparent with the colours, each behind the one before. */
export function fillBehind(canvas: HTMLCanvasElement, colors: string[]): void {
  const context = canvas.getContext('2d')!;
  context.globalCompositeOperation = 'destination-over';
  for (const color of colors) {
    context.fillStyle = color;
    context.fillRect(0, 0, canvas.width, canvas.height);
  }
}

/** Draws the scene as the viewer last drew it, all in one task, so that nothing moves between tiles. */
export function drawFigure(viewer: ExportHost, canvas: HTMLCanvasElement, figure: Figure, pose: CameraPose): void {
  const { layout, backgrounds, paintOverlay, renderer, drawn } = figure;
  const view = viewFor(viewer, layout, pose);
  const context = canvas.getContext('2d')!;
  context.reset();
  // From front to back: asking what hides a label waits for the GPU, so that comes before the large picture.
  paintOverlay?.(viewer, context, view, layout.aspect);
  context.globalCompositeOperation = 'destination-over';
  if (drawn) context.drawImage(drawn, 0, 0);
  else drawInTiles(renderer, view, context);
  fillBehind(canvas, backgrounds);
}
