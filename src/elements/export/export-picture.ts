import { Renderer } from '../../gl/renderer.js';
import { finish } from '../viewer/finish.js';
import { pageBackground, readBackground } from './background.js';
import { encodeCanvas, makeCanvas } from './canvas.js';
import { cutOut, inkedBox } from './crop.js';
import { drawFigure, fillBehind, loadOverlay, sortFor, type Figure } from './draw-figure.js';
import type { ExportHost } from './host.js';
import { layoutOf } from './layout.js';
import type { PictureOptions } from './options.js';

/** The largest canvas that all engines make. */
const LONGEST_SIDE = 16384;
const TYPES = ['image/png', 'image/jpeg', 'image/svg+xml'];

export async function exportPicture(viewer: ExportHost, options: PictureOptions = {}): Promise<Blob> {
  const { type = 'image/png', crop, labels, width, height } = options;
  if (!TYPES.includes(type)) throw new TypeError(`A picture's type must be ${TYPES.join(' or ')}, and not "${type}".`);
  const svg = type === 'image/svg+xml' ? await import('./svg-picture.js') : undefined;
  const isAsShown = (): boolean => !svg && !viewer.painter.room && (width ?? height) === undefined;
  await finish(viewer, isAsShown());
  const paintOverlay = await loadOverlay(viewer, labels);
  const layout = layoutOf(viewer, await finish(viewer, isAsShown()), options, LONGEST_SIDE);
  const backgrounds = options.background ? [readBackground(viewer, options.background)] : [];
  // A JPEG has no transparency, and would be black there.
  if (type === 'image/jpeg') backgrounds.push(pageBackground(viewer));

  const renderer = new Renderer();
  const pose = viewer.cameraController.poseFor(layout.aspect);
  const figure: Figure = {
    layout,
    backgrounds,
    paintOverlay,
    renderer,
    drawn: isAsShown() ? viewer.canvas : undefined,
  };
  try {
    const sorting = figure.drawn ? undefined : sortFor(viewer, pose);
    if (sorting) await sorting;
    if (svg) return await svg.drawSvg(viewer, figure, pose, options);
    let canvas = makeCanvas(layout.pixels);
    drawFigure(viewer, canvas, { ...figure, backgrounds: [] }, pose);
    if (crop) canvas = cutOut(canvas, inkedBox(canvas));
    fillBehind(canvas, backgrounds);
    return await encodeCanvas(canvas, type);
  } finally {
    renderer.release();
  }
}
