import { Renderer } from '../../gl/renderer.js';
import { runInWorker } from '../../load/worker-pool.js';
import { finish } from '../viewer/finish.js';
import { readBackground } from './background.js';
import { makeCanvas } from './canvas.js';
import { drawFigure, loadOverlay } from './draw-figure.js';
import type { ExportHost } from './host.js';
import { layoutOf } from './layout.js';
import type { PictureOptions } from './options.js';

/** The largest canvas that all engines make. */
const LONGEST_SIDE = 16384;

export async function exportPicture(viewer: ExportHost, options: PictureOptions = {}): Promise<Blob> {
  const isAsShown = !viewer.painter.viewport && (options.width ?? options.height) === undefined;
  await finish(viewer, isAsShown);
  const paintOverlay = await loadOverlay(viewer, options.labels);
  const layout = layoutOf(viewer, await finish(viewer, isAsShown), options, LONGEST_SIDE);
  const backgrounds = options.background ? [readBackground(viewer, options.background)] : [];
  const canvas = makeCanvas(layout.pixels);
  const renderer = new Renderer();
  const pose = viewer.cameraController.poseFor(layout.aspect);
  const drawn = isAsShown && !viewer.painter.viewport ? viewer.canvas : undefined;
  try {
    drawFigure(viewer, canvas, { layout, backgrounds, paintOverlay, renderer, drawn }, pose);
  } finally {
    renderer.release();
  }
  // Reading the pixels waits for the GPU, which may be seconds behind after a large load. A worker can afford that.
  const picture = await createImageBitmap(canvas);
  canvas.width = 0;
  return runInWorker({ kind: 'png', picture }, new AbortController().signal);
}
