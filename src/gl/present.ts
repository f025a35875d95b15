// Takes a picture from the device's canvas to another.
import { Device } from './device.js';
import type { Frame } from './frame.js';
import { pictureBox } from './run-graph.js';

export type Screen = CanvasRenderingContext2D | ImageBitmapRenderingContext;

let cutter: OffscreenCanvasRenderingContext2D | undefined;

/** The quickest way onto a canvas that only shows pictures. A canvas keeps the kind of context that it was first given. */
export function screenOf(canvas: HTMLCanvasElement): Screen {
  const handsOver = 'transferToImageBitmap' in Device.get().canvas;
  return (!handsOver && canvas.getContext('2d')) || (canvas.getContext('bitmaprenderer') ?? canvas.getContext('2d')!);
}

function resize(canvas: { width: number; height: number }, { view: { width, height } }: Frame): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

function copy(frame: Frame, target: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D): void {
  const { device, view } = frame;
  const box = pictureBox(frame);
  const top = device.gl.drawingBufferHeight - box.height;
  target.clearRect(0, 0, view.width, view.height);
  target.drawImage(device.canvas, 0, top, box.width, box.height, 0, 0, view.width, view.height);
}

function bitmapOf(frame: Frame): ImageBitmap {
  const { canvas, gl } = frame.device;
  const fills = gl.drawingBufferWidth === frame.view.width && gl.drawingBufferHeight === frame.view.height;
  if (fills && 'transferToImageBitmap' in canvas) return canvas.transferToImageBitmap();
  cutter ??= new OffscreenCanvas(1, 1).getContext('2d')!;
  resize(cutter.canvas, frame);
  copy(frame, cutter);
  return cutter.canvas.transferToImageBitmap();
}

/** Must run in the task that drew the frame, before the browser can clear it. */
export function present(frame: Frame, screen: Screen): void {
  resize(screen.canvas, frame);
  if ('drawImage' in screen) copy(frame, screen);
  // A lost context has no picture to give, and its viewers will draw again.
  else if (!frame.device.gl.isContextLost()) screen.transferFromImageBitmap(bitmapOf(frame));
}
