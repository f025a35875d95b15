import type { CameraPose } from '../../core/scene/camera.js';
import type { Clock } from '../../core/scene/clock.js';
import type { View } from '../../gl/frame.js';
import { Renderer } from '../../gl/renderer.js';
import { nextTask } from '../next-task.js';
import { finish } from '../viewer/finish.js';
import type { Size } from '../viewer/surroundings.js';
import { pageBackground, readBackground } from './background.js';
import { makeCanvas } from './canvas.js';
import { drawFigure, loadOverlay, sortFor, type Figure } from './draw-figure.js';
import { NO_ENCODER, startEncoder, type Encoder } from './encoder.js';
import type { ExportHost } from './host.js';
import { layoutOf, type Layout } from './layout.js';
import type { VideoOptions } from './options.js';
import type { Tour } from './tour.js';
import { checkVideoOptions, planVideo, type VideoPlan } from './video-plan.js';

const LONGEST_SIDE = 4096;

/** A recording sets the clock, so viewers that share a clock take turns. */
const lastRecordings = new WeakMap<Clock, Promise<unknown>>();

function unlessAborted<Value>(promise: Promise<Value>, signal?: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal!.reason as Error);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    void promise.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

/** Gives the pose of each frame in turn. A reader who drags the figure meanwhile does not move it. */
function cameraPath({ cameraController }: ExportHost, aspect: number, turnRate: number): (time: number) => CameraPose {
  let base = cameraController.poseFor(aspect);
  return (time) => {
    // Formulas may move a camera, but `auto-rotate` follows the clock only as far as that loops or ends.
    if (!cameraController.moved && (!turnRate || !time)) base = cameraController.poseFor(aspect);
    return { ...base, yaw: base.yaw + turnRate * time };
  };
}

async function addFrames(
  viewer: ExportHost,
  { frames, step, turnRate }: VideoPlan,
  figure: Figure,
  { canvas, encoder }: { canvas: HTMLCanvasElement; encoder: Encoder },
  { signal, onProgress }: VideoOptions,
  tour?: Tour,
): Promise<void> {
  const { playback, cameraController } = viewer;
  const before = playback.time;
  cameraController.advance(before);
  const poseAt = cameraPath(viewer, figure.layout.aspect, turnRate);
  try {
    for (let index = 0; index < frames; index++) {
      playback.time = index * step;
      tour?.seek(index / frames);
      await unlessAborted(finish(viewer), signal);
      const pose = poseAt(index * step);
      const sorting = sortFor(viewer, pose);
      if (sorting) await unlessAborted(sorting, signal);
      if (!viewer.isConnected) throw new Error('The viewer left the page while its video was being recorded.');
      drawFigure(viewer, canvas, figure, pose);
      tour?.paintCaption(canvas, [canvas.width, canvas.height - figure.layout.pixels[1]]);
      await encoder.addFrame(index);
      onProgress?.((index + 1) / frames);
      await nextTask();
    }
  } finally {
    figure.renderer.release();
    playback.time = before;
    cameraController.advance(before);
  }
}

/** The layout of the picture above a band of captions, and the size of both together. */
function withBand(viewer: ExportHost, shown: View, options: VideoOptions, band: number): [Layout, Size] {
  const height = shown.height + band * shown.pixelRatio;
  const whole = layoutOf(viewer, { ...shown, height }, options, LONGEST_SIDE, 2);
  const pixels: Size = [whole.pixels[0], Math.round((whole.pixels[1] * shown.height) / height)];
  return [band ? { ...whole, pixels, aspect: pixels[0] / pixels[1] } : whole, whole.pixels];
}

async function recordTour(viewer: ExportHost, options: VideoOptions): Promise<Blob> {
  const tour = viewer.story && new (await import('./tour.js')).Tour(viewer, options.labels ?? true);
  try {
    return await record(viewer, { ...options, duration: options.duration ?? tour?.seconds }, tour);
  } finally {
    tour?.end();
  }
}

async function record(viewer: ExportHost, options: VideoOptions, tour?: Tour): Promise<Blob> {
  const { signal } = options;
  const paintOverlay = await loadOverlay(viewer, options.labels);
  const [layout, size] = withBand(viewer, await unlessAborted(finish(viewer), signal), options, tour?.bandHeight ?? 0);
  const plan = planVideo(viewer, options);
  const page = pageBackground(viewer);
  const backgrounds = options.background ? [readBackground(viewer, options.background), page] : [page];
  const figure = { layout, backgrounds, paintOverlay, renderer: new Renderer() };
  const canvas = makeCanvas(size);
  const encoder = await startEncoder(canvas, plan.fps);
  try {
    await viewer.playback.holdDuring(() => addFrames(viewer, plan, figure, { canvas, encoder }, options, tour));
    signal?.throwIfAborted();
  } catch (error) {
    await encoder.cancel();
    throw error;
  }
  return encoder.finish();
}

export async function exportVideo(viewer: ExportHost, options: VideoOptions = {}): Promise<Blob> {
  checkVideoOptions(options);
  if (typeof VideoEncoder === 'undefined')
    throw new Error(`${NO_ENCODER} (WebCodecs)${isSecureContext ? '' : ' for a page that is not on HTTPS'}.`);
  // A viewer that waits for its files keeps no other from being recorded.
  await unlessAborted(finish(viewer), options.signal);
  const { clock } = viewer.playback;
  const earlier = lastRecordings.get(clock) ?? Promise.resolve();
  const recording = unlessAborted(earlier, options.signal).then(() => recordTour(viewer, options));
  lastRecordings.set(
    clock,
    Promise.allSettled([earlier, recording]).then(() => {}),
  );
  return recording;
}
