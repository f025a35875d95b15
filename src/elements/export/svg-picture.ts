import type { CameraPose } from '../../core/scene/camera.js';
import { setAttributes } from '../dom.js';
import { encodeCanvas, makeCanvas } from './canvas.js';
import { inkedBox } from './crop.js';
import { drawFigure, viewFor, type Figure } from './draw-figure.js';
import type { ExportHost } from './host.js';
import type { PictureOptions } from './options.js';
import { rectanglePath } from './overlay/paper.js';
import { SvgSheet } from './overlay/svg-sheet.js';

/** Unless a size is given, the image has this many pixels for each CSS pixel, which is about 300 to the inch. */
const PRINT_RATIO = 3;
const LONGEST_SIDE = 4096;

const dataUrlOf = (blob: Blob): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error!);
    reader.readAsDataURL(blob);
  });

/** The 3D picture as an image, under its text and shapes. Unless a size is given, it has the viewer's own. */
export async function drawSvg(
  viewer: ExportHost,
  figure: Figure,
  pose: CameraPose,
  options: PictureOptions,
): Promise<Blob> {
  const { layout, backgrounds, paintOverlay } = figure;
  const { pixels, pixelRatio, aspect } = layout;
  const isSized = (options.width ?? options.height) !== undefined;
  const finer = isSized ? 1 : Math.max(Math.min(PRINT_RATIO / pixelRatio, LONGEST_SIDE / Math.max(...pixels)), 1);
  const fine = {
    aspect,
    pixels: pixels.map((side) => Math.round(side * finer)) as typeof pixels,
    pixelRatio: pixelRatio * finer,
  };
  const image = makeCanvas(fine.pixels);
  drawFigure(viewer, image, { ...figure, layout: fine, backgrounds: [], paintOverlay: undefined }, pose);

  const view = viewFor(viewer, layout, pose);
  const whole = new DOMRect(0, 0, ...pixels);
  let box = whole;
  if (options.crop) {
    const all = makeCanvas(pixels);
    paintOverlay?.(viewer, all.getContext('2d')!, view, aspect);
    all.getContext('2d')!.drawImage(image, 0, 0, ...pixels);
    box = inkedBox(all);
  }
  const sheet = new SvgSheet();
  for (const color of backgrounds) sheet.fill(rectanglePath(box.x, box.y, box.width, box.height), color);
  const setImage = sheet.reserveImage(whole);
  paintOverlay?.(viewer, sheet, view, aspect);
  setImage(await dataUrlOf(await encodeCanvas(image, 'image/png')));

  const [width, height] = [box.width, box.height].map((side) => side / (isSized ? 1 : pixelRatio));
  setAttributes(sheet.root, { width, height, viewBox: [box.x, box.y, box.width, box.height].join(' ') });
  return new Blob([new XMLSerializer().serializeToString(sheet.root)], { type: 'image/svg+xml' });
}
