import type { View } from '../../gl/frame.js';
import { prepareToDraw, warmUpDevice } from '../../gl/renderer.js';
import { formulas, formulasLoading } from '../formulas/link.js';
import type { CameraController } from './camera-controller.js';
import type { Scheduler, SchedulerHost } from './scheduler.js';
import type { Storyteller } from './storyteller.js';

export interface FinishHost extends SchedulerHost {
  readonly scheduler: Scheduler;
  readonly story?: Storyteller;
  readonly cameraController: Pick<CameraController, 'gliding' | 'director'>;
  readonly features: { readonly error?: Error; ready(): Promise<void>; layOut(): void };
}

const SLICE_MS = 16;

async function catchUp(viewer: FinishHost): Promise<void> {
  while (viewer.isConnected && !viewer.stage.simulate(viewer.playback.time, SLICE_MS))
    await new Promise((resolve) => setTimeout(resolve));
}

/** Waits for all that is pending, and draws at full resolution wherever the viewer is: a draft, or the final picture. */
export async function finish(viewer: FinishHost, isFinal = false): Promise<View> {
  const { stage, playback, features, surroundings, painter } = viewer;
  const warming = warmUpDevice();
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
    viewer.story?.prepare();
    playback.prepare();
    if (!stage.simulate(playback.time, 0)) await playback.holdDuring(() => catchUp(viewer));
    const loading = prepareToDraw(stage.listAt(playback.time));
    if (loading) await loading;
    else if (!stage.loads.pending.size && !formulasLoading) break;
  }
  formulas?.reportUnknown();
  const before = surroundings.size.join();
  surroundings.measure();
  features.layOut();
  const pixelRatio = surroundings.pixelRatio * (viewer.settings.renderScale ?? 1);
  const resized = before !== surroundings.size.join() || painter.view?.pixelRatio !== pixelRatio;
  viewer.scheduler.drawNow(resized || !!painter.error, isFinal);
  if (!viewer.isConnected) painter.renderer.release();
  await viewer.updateComplete;
  if (painter.error) throw painter.error;
  return painter.view!;
}
