import type { ReactiveControllerHost } from 'lit';
import { clamp } from '../../core/math.js';
import { cancelFrame, requestFrame } from '../../gl/frame-loop.js';
import { prepareToDraw, warmUpDevice } from '../../gl/renderer.js';
import type { Flight } from './key-input.js';
import type { Painter } from './painter.js';
import type { Settings } from './params.js';
import type { Playback } from './playback.js';
import type { Stage } from './stage.js';
import type { Surroundings } from './surroundings.js';

export interface SchedulerHost extends Element, ReactiveControllerHost {
  readonly settings: Settings;
  readonly stage: Stage;
  readonly surroundings: Surroundings;
  readonly playback: Playback;
  readonly painter: Painter;
  readonly cameraController: { readonly gliding: boolean };
  readonly keys: { readonly flight?: Flight };
  notify(): void;
  rendered(): Promise<void>;
}

const PRELOAD_MS = 100;
/** A picture is at rest once it has not changed for this long. A dragged slider often skips a frame or two. */
const REST_MS = 150;

/** Loaded once some viewer holds its files back. */
let printing: typeof import('./print.js') | undefined;

/** Decides when a viewer draws: only when something has changed and somebody may see it. */
export class Scheduler {
  readonly #viewer: SchedulerHost;
  #stale = true;
  #sharp = true;
  #paintedAt = 0;
  #preloadIsDue = false;
  #restTimer?: ReturnType<typeof setTimeout>;

  constructor(viewer: SchedulerHost) {
    this.#viewer = viewer;
    viewer.addController(this);
  }

  hostUpdated(): void {
    const { stage, surroundings } = this.#viewer;
    if (stage.loads.mayLoad) void warmUpDevice();
    else if (surroundings.far && stage.loads.pending.size && !printing)
      import('./print.js').then(
        (module) => (printing = module),
        () => {},
      );
  }

  hostDisconnected(): void {
    cancelFrame(this.#onFrame);
    clearTimeout(this.#restTimer);
    this.#viewer.painter.renderer.release();
    this.#stale = true;
  }

  get #wanted(): boolean {
    const { surroundings, stage, settings, isConnected } = this.#viewer;
    const expected =
      stage.loads.owesLoad && !stage.loads.pending.size && (surroundings.near || settings.loading === 'eager');
    return isConnected && (surroundings.visible || (expected && this.#stale));
  }

  invalidate(): void {
    this.#stale = true;
    this.resume();
    if (this.#viewer.painter.view || this.#preloadIsDue) return;
    this.#preloadIsDue = true;
    setTimeout(this.#preload, PRELOAD_MS);
  }

  /** Asks for a frame if there is anything to draw. */
  resume(): void {
    if (this.#wanted && (this.#isBehind() || this.#isRefining())) requestFrame(this.#onFrame);
  }

  /** Draws before the page is painted, or the old picture would show stretched for a frame. */
  resized(): void {
    this.invalidate();
    if (this.#viewer.painter.view) this.#onFrame(1);
    this.#viewer.notify();
  }

  drawForPrint(): void {
    const { stage } = this.#viewer;
    if (!stage.loads.mayLoad && stage.loads.pending.size) printing?.prepareToPrint(this.#viewer);
    stage.loads.allow();
    stage.finishPlots();
    if (this.#stale || !this.#sharp) this.#paint(1, true);
    else if (this.#isRefining()) this.#viewer.painter.refine(Infinity);
  }

  /** Brings the picture up to date at full resolution, wherever the viewer is. */
  drawNow(force: boolean, isFinal: boolean): void {
    if (force || this.#isBehind()) this.#paint(1, isFinal, Infinity);
    else if (isFinal && this.#isRefining()) this.#viewer.painter.refine(Infinity);
  }

  #isRefining(): boolean {
    const { renderer, error } = this.#viewer.painter;
    return renderer.isRefining && !error;
  }

  #isMoving(): boolean {
    const { playback, painter, cameraController, keys } = this.#viewer;
    // A clock that has just stopped, or been set, still wants the picture of that time.
    const ticking = (playback.running && !playback.ended) || playback.time !== painter.time;
    return (ticking && playback.moves()) || cameraController.gliding || !!keys.flight?.flying;
  }

  #isBehind(): boolean {
    return this.#stale || !this.#sharp || this.#isMoving();
  }

  #paint(scale: number, isFinal = false, budgetMs = clamp((performance.now() - this.#paintedAt) / 2, 8, 30)): void {
    const { stage, painter, settings } = this.#viewer;
    this.#paintedAt = performance.now();
    // First, since it makes the picture stale; what does so during the drawing wants another.
    stage.flush();
    this.#stale = false;
    if (!painter.paint(scale, budgetMs, isFinal)) return void (this.#stale = true);
    this.#sharp = scale === 1 || settings.renderScale !== null;
    if (this.#isMoving()) this.resume();
    clearTimeout(this.#restTimer);
    this.#restTimer = this.#isRefining() ? setTimeout(this.#rest, REST_MS) : undefined;
  }

  readonly #rest = (): void => {
    this.#restTimer = undefined;
    this.resume();
  };

  // Printing cannot wait, so a viewer far down the page fetches the code for its passes ahead of need.
  readonly #preload = (): void => {
    const { painter, stage, isConnected } = this.#viewer;
    this.#preloadIsDue = false;
    if (painter.view || !isConnected) return;
    // What fails here is asked for again, and reported, when the viewer is drawn.
    prepareToDraw(stage.listAt(0))?.then(this.#preload, () => {});
  };

  readonly #onFrame = (scale: number): boolean => {
    const { surroundings, painter } = this.#viewer;
    if (!this.#wanted || !surroundings.size.every(Boolean)) return false;
    const refines = (): boolean => !this.#restTimer && this.#isRefining();
    if (this.#isBehind()) this.#paint(scale);
    else if (refines()) painter.refine(1);
    return !painter.error && surroundings.visible && (this.#isMoving() || refines());
  };
}
