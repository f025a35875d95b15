import { axesOf, type CameraPose, type Viewport } from '../../core/scene/camera.js';
import type { DrawList } from '../../core/scene/draw-list.js';
import { Device } from '../../gl/device.js';
import { discountFrame, isHurried } from '../../gl/frame-loop.js';
import { noStats, type Stats, type View } from '../../gl/frame.js';
import { screenOf, type Screen } from '../../gl/present.js';
import { prepareToDraw, Renderer } from '../../gl/renderer.js';
import { uploadingInParts, uploadsSent } from '../../gl/upload-queue.js';
import { emit } from '../dom.js';
import type { FormulaTag } from '../formulas/host.js';
import { formulas, formulasLoading } from '../formulas/link.js';
import type { CameraController } from './camera-controller.js';
import { composeView, type ViewSource } from './compose-view.js';
import type { Flight } from './key-input.js';
import type { Playback } from './playback.js';
import type { Room } from './room.js';
import type { Storyteller } from './storyteller.js';
import type { Size, Surroundings } from './surroundings.js';

export interface PainterHost extends ViewSource, FormulaTag {
  readonly story?: Storyteller;
  readonly canvas?: HTMLCanvasElement;
  readonly surroundings: Surroundings;
  readonly playback: Playback;
  readonly cameraController: CameraController;
  readonly features: { readonly awaited: boolean };
  readonly keys: { readonly flight?: Flight };
  redraw(): void;
  requestUpdate(): void;
}

/** For a viewer that is asked for a picture while it has no size. */
const FALLBACK_SIZE: Size = [480, 400];
/** A scene that keeps changing might never be sent whole. */
const MOST_PUT_OFF = 4;
const RETRY_MS = [250, 1000, 4000];

/** Draws one picture on a viewer's canvas, and knows what the last one showed. */
export class Painter {
  readonly renderer = new Renderer();
  stats = noStats();
  view?: View;
  /** The time of the last picture. */
  time = 0;
  /** Whether there is a picture worth showing in place of the poster. */
  presentable = false;
  /** Why drawing is impossible. */
  error?: Error;
  /** Called after each picture. */
  watchers = new Set<(view: View) => void>();
  readonly #viewer: PainterHost;
  #room?: Room;
  #retries = 0;
  #sorting?: Promise<unknown>;
  /** How many pictures in a row have been put off while their buffers went to the GPU. */
  #putOff = 0;

  constructor(viewer: PainterHost) {
    this.#viewer = viewer;
  }

  /** Whether a panel may have moved the figure aside on the screen. */
  get makesRoom(): boolean {
    return !!this.#room;
  }

  /** No panel is printed. */
  get room(): Room | undefined {
    return this.#viewer.surroundings.printing ? undefined : this.#room;
  }

  set room(room: Room | undefined) {
    if (JSON.stringify(room) !== JSON.stringify(this.#room)) this.#viewer.redraw();
    this.#room = room;
  }

  /** Whether the next picture waits for its data to reach the GPU. */
  get isUploading(): boolean {
    return this.#putOff > 0 && !!uploadsSent();
  }

  get viewport(): Viewport | undefined {
    return this.room?.viewport;
  }

  get aspect(): number {
    const { size } = this.#viewer.surroundings;
    const [width, height] = size.every(Boolean) ? size : FALLBACK_SIZE;
    return width / height;
  }

  /** At a fraction of full resolution, giving simulations about `budgetMs`. False if there is no new picture. */
  paint(scale: number, budgetMs: number, isFinal: boolean): boolean {
    return this.#attempt(() => this.#paint(scale, budgetMs, isFinal));
  }

  /** Takes the last picture that many samples nearer to its final form. */
  refine(samples: number): void {
    this.#attempt(() => !!(this.stats = this.renderer.refine(this.view!, this.#screen, samples)));
  }

  get #screen(): Screen {
    return screenOf(this.#viewer.canvas!);
  }

  #attempt(draw: () => boolean): boolean {
    try {
      return draw();
    } catch (error) {
      this.#fail(error as Error);
      return false;
    }
  }

  #paint(scale: number, budgetMs: number, isFinal: boolean): boolean {
    const viewer = this.#viewer;
    const { stage, playback, cameraController, surroundings, settings } = viewer;
    if (this.isUploading && !surroundings.printing) return this.#redrawOnceSent();
    // Half a scene would flash, and be framed wrongly.
    if (formulasLoading) void formulasLoading.then(() => viewer.redraw());
    if (stage.summarize().isHeld || (!this.view && (formulasLoading || viewer.features.awaited))) return false;
    const canWait = !this.view && !isFinal && budgetMs < Infinity;
    // A first picture compiles its shaders, which is enough for one task.
    if (viewer.story?.prepare() && canWait) {
      viewer.redraw();
      return false;
    }
    playback.prepare();
    const { time } = playback;
    formulas?.tick(viewer, time);
    if (surroundings.printing) stage.finishPlots();
    const arrived = stage.simulate(time, budgetMs);
    const loading = prepareToDraw(stage.listAt(time));
    loading?.then(
      () => viewer.redraw(),
      (error: Error) => this.#fail(error),
    );
    if (loading) return false;

    viewer.keys.flight?.fly();
    cameraController.advance(time);
    const pose = cameraController.currentPose();
    const list = stage.listAt(time);
    this.#sort(list, pose);
    if (!isFinal && list.draws.some((draw) => draw.lacksOrder?.())) return false;
    const full = surroundings.size.every(Boolean) ? surroundings.pixels : FALLBACK_SIZE;
    const fraction = Math.min(settings.renderScale ?? scale, Device.get().maxSide / Math.max(...full));
    const view = composeView(viewer, {
      pose,
      time,
      pixels: full.map((side) => Math.max(1, Math.round(side * fraction))) as Size,
      aspect: this.aspect,
      pixelRatio: surroundings.pixelRatio * fraction,
      viewport: this.viewport,
    });
    view.hurried = isHurried();
    const draw = (): Stats => this.renderer[isFinal ? 'refine' : 'draw'](view, this.#screen);
    const mayWait = !surroundings.printing && this.#putOff < MOST_PUT_OFF;
    const stats = mayWait ? uploadingInParts(Device.get().gl, draw, stage.framing.isPinned) : draw();
    this.#putOff = stats ? 0 : this.#putOff + 1;
    if (!stats) {
      discountFrame();
      return this.#redrawOnceSent();
    }
    [this.stats, this.view, this.time] = [stats, view, time];
    this.#retries = 0;
    if (!arrived) viewer.redraw();
    if (this.error) viewer.requestUpdate();
    this.error = undefined;

    cameraController.announce(pose);
    for (const watcher of this.watchers) watcher(view);
    this.#present();
    return true;
  }

  #redrawOnceSent(): false {
    void uploadsSent()!.then(() => this.#viewer.redraw());
    return false;
  }

  /** Until a worker has the order for this pose, the picture is drawn in the last one. */
  #sort(list: DrawList, pose: CameraPose): void {
    if (this.#sorting) return;
    this.#sorting = list
      .sort(axesOf(pose).back)
      ?.finally(() => (this.#sorting = undefined))
      .then(
        () => this.#viewer.redraw(),
        (error: Error) => this.#fail(error),
      );
  }

  #present(): void {
    const viewer = this.#viewer;
    const { loads } = viewer.stage;
    const complete = !loads.pending.size;
    if (complete) viewer.playback.start();
    const hasGaps = !complete || loads.failed.size > 0;
    // What has arrived is better than a poster, once the rest has failed or gone silent.
    if (hasGaps && !(this.stats.drawCalls && (complete || loads.stalls.length))) return;
    if (!this.presentable) viewer.requestUpdate();
    this.presentable = true;
    if (hasGaps || !loads.owesLoad) return;
    loads.owesLoad = false;
    emit(viewer, 'load');
  }

  #fail(error: Error): void {
    const viewer = this.#viewer;
    // Just after a crash, the browser may refuse a new context for a moment.
    const delay = this.view && RETRY_MS[this.#retries++];
    if (delay) setTimeout(() => viewer.redraw(), delay);
    const isNew = error.message !== this.error?.message;
    this.error = error;
    viewer.requestUpdate();
    if (isNew) viewer.stage.loads.report('error', undefined, error.message);
  }
}
