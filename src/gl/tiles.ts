import { multiply } from '../core/math.js';
import type { Camera } from '../core/scene/camera.js';
import { Batch } from '../core/scene/draw-list.js';
import { Device } from './device.js';
import type { View } from './frame.js';
import { needsRefining, type Renderer } from './renderer.js';

/** Of the copy of the whole picture that glass and occlusion read. */
const MOST_REFINED_PIXELS = 8_000_000;

/** A run of pixels along one side of a picture. */
type Span = [start: number, length: number];

/** The camera of a part of the picture: `scale` and `offset` are those of `View.tile`. */
function cropCamera(camera: Camera, [width, height]: number[], [x, y]: number[]): Camera {
  const zoom = [1 / width, 0, 0, 0, 0, 1 / height, 0, 0, 0, 0, 1, 0, -x / width, -y / height, 0, 1];
  const [left, top] = [(1 + x - width) / 2, (1 - y - height) / 2];
  const cropped: Pick<Camera, keyof Camera> = {
    ...camera,
    clip: multiply(zoom, camera.clip),
    focal: camera.focal / height,
    depthOf: (point) => camera.depthOf(point),
    project(point) {
      const at = camera.project(point);
      return at && [(at[0] - left) / width, (at[1] - top) / height];
    },
    unproject: (across, down, depth) => camera.unproject(left + across * width, top + down * height, depth),
  };
  return cropped as Camera;
}

function tileOf(view: View, whole: View, [left, width]: Span, [top, height]: Span): View {
  const scale = [width / view.width, height / view.height];
  const offset = [(2 * left + width) / view.width - 1, 1 - (2 * top + height) / view.height];
  return { ...view, width, height, camera: cropCamera(view.camera, scale, offset), tile: { whole, scale, offset } };
}

function shrunkTo(view: View, longest: number): View {
  const fraction = Math.min(longest / Math.max(view.width, view.height), 1);
  const [width, height] = [view.width, view.height].map((side) => Math.max(Math.round(side * fraction), 1));
  return { ...view, width, height, pixelRatio: view.pixelRatio * fraction };
}

/** A point is dropped whole when its middle leaves the viewport, and eye-dome lighting looks one more point away. */
function marginOf({ list, pixelRatio }: View): number {
  const widest = list.draws.reduce(
    (most, draw) => Math.max(most, (draw instanceof Batch && draw.kind === 'surface' && draw.drawable.width) || 0),
    0,
  );
  return Math.ceil(widest * pixelRatio * 1.5);
}

/** Cuts a side into what each tile keeps, and what it draws in order to have that right. */
function cut(side: number, longest: number, margin: number): { kept: Span; drawn: Span }[] {
  const step = side <= longest ? side : longest - 2 * margin;
  return Array.from({ length: Math.ceil(side / step) }, (_, index) => {
    const [start, end] = [index * step, Math.min((index + 1) * step, side)];
    const from = Math.max(start - margin, 0);
    return { kept: [start, end - start], drawn: [from, Math.min(end + margin, side) - from] };
  });
}

/** Draws the final picture of a view of any size onto `target`, which keeps what it holds and its way of compositing. */
export function drawInTiles(renderer: Renderer, view: View, target: CanvasRenderingContext2D): void {
  const { maxSide } = Device.get();
  // With multisampling, a buffer of the largest size would take gigabytes. A refined picture takes several buffers.
  const isRefined = needsRefining(view);
  const longest = maxSide / (isRefined ? 4 : 2);
  const margin = Math.min(marginOf(view), longest / 4);
  const [columns, rows] = [view.width, view.height].map((side) => cut(side, longest, margin));
  const withinArea = Math.max(view.width, view.height) * Math.sqrt(MOST_REFINED_PIXELS / (view.width * view.height));
  const shrunk = shrunkTo(view, isRefined ? Math.min(maxSide, withinArea) : maxSide);
  const whole = { ...shrunk, sample: { index: 0, count: 1, owner: renderer } };
  const copy = document.createElement('canvas').getContext('2d')!;
  for (const row of rows) {
    for (const column of columns) {
      renderer.refine(columns.length * rows.length > 1 ? tileOf(view, whole, column.drawn, row.drawn) : view, copy);
      const [[x, width], [y, height]] = [column.kept, row.kept];
      target.drawImage(copy.canvas, x - column.drawn[0], y - row.drawn[0], width, height, x, y, width, height);
    }
  }
  // Frees its memory now: a video makes one for each frame.
  copy.canvas.width = 0;
}
