import { axesOf } from '../../core/scene/camera.js';
import type { View } from '../../gl/frame.js';
import { prepareToDraw, warmUpDevice } from '../../gl/renderer.js';
import { uploadsSent } from '../../gl/upload-queue.js';
import { formulas, formulasLoading } from '../formulas/link.js';
import { nextTask } from '../next-task.js';
import type { CameraController } from './camera-controller.js';
import type { Scheduler, SchedulerHost } from './scheduler.js';
import type { Storyteller } from './storyteller.js';

export interface FinishHost extends SchedulerHost {
  readonly scheduler: Scheduler;
  readonly story?: Storyteller;
  readonly cameraController: Pick<CameraController, 'gliding' | 'director' | 'advance' | 'currentPose'>;
  readonly features: { readonly error?: Error; ready(): Promise<void>; lacksSome(): boolean; layOut(): void };
}

const SLICE_MS = 16;
/** A scene that keeps moving would never be in order. */
const MOST_SORTS = 2;

async function catchUp(viewer: FinishHost): Promise<void> {
  while (viewer.isConnected && !viewer.stage.simulate(viewer.playback.time, SLICE_MS))
    await new Promise((resolve) => setTimeout(resolve));
}

function sortForCamera({ stage, playback, cameraController }: FinishHost): Promise<unknown> | undefined {
  const list = stage.listAt(playback.time);
  if (!list.draws.some((draw) => 'sort' in draw)) return undefined;
  cameraController.advance(playback.time);
  return list.sort(axesOf(cameraController.currentPose()).back);
}

/** Waits for all that is pending, and draws at full resolution wherever the viewer is: a draft, or the final picture. */
export function finish(viewer: FinishHost, isFinal = false): Promise<View> {
  const { loads } = viewer.stage;
  loads.allow();
  loads.waits++;
  return waitAndDraw(viewer, isFinal).finally(() => loads.waits--);
}

async function waitAndDraw(viewer: FinishHost, isFinal: boolean): Promise<View> {
  const { stage, playback, features, surroundings, painter } = viewer;
  const warming = warmUpDevice();
  let [sorts, hasPaused] = [0, false];
  for (;;) {
    await viewer.updateComplete;
    await formulasLoading;
    await stage.settled();
    await warming;
    await features.ready();
    if (features.error) throw features.error;
    viewer.story?.update();
    while (viewer.story?.gliding || viewer.cameraController.director?.gliding)
      await new Promise((resolve) => setTimeout(resolve, SLICE_MS));
    if (viewer.story?.prepare() && !hasPaused) {
      hasPaused = true;
      await nextTask();
      continue;
    }
    playback.prepare();
    if (!stage.simulate(playback.time, 0)) await playback.holdDuring(() => catchUp(viewer));
    const loading = prepareToDraw(stage.listAt(playback.time));
    if (loading) await loading;
    if (loading || stage.loads.pending.size || formulasLoading || features.lacksSome()) continue;
    const mustSort = sorts < MOST_SORTS || stage.listAt(playback.time).draws.some((draw) => draw.lacksOrder?.());
    const sorting = mustSort ? sortForCamera(viewer) : undefined;
    if (!sorting) break;
    await sorting;
    sorts++;
  }
  formulas?.reportUnknown();
  const before = surroundings.size.join();
  surroundings.measure();
  features.layOut();
  const pixelRatio = surroundings.pixelRatio * (viewer.settings.renderScale ?? 1);
  const resized = before !== surroundings.size.join() || painter.view?.pixelRatio !== pixelRatio;
  viewer.scheduler.drawNow(resized || !!painter.error || sorts > 0, isFinal);
  if (painter.isUploading) return uploadsSent()!.then(() => waitAndDraw(viewer, isFinal));
  // Drawing has moved the clock on, and a heavy plot that follows it was only drafted.
  if (stage.loads.isComputing) return playback.holdDuring(() => waitAndDraw(viewer, isFinal));
  if (!viewer.isConnected) painter.renderer.release();
  await viewer.updateComplete;
  if (painter.error) throw painter.error;
  return painter.view!;
}
