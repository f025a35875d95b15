import { Clock } from '../../core/scene/clock.js';
import type { ViewerElement } from './viewer-element.js';

/** Decides when a viewer's clock runs: from the first picture, while it is seen and nobody has stopped it. */
export class Playback {
  readonly #clock = new Clock();
  #started = false;
  #readerPressedPlay = false;
  #stillChosen = false;
  #holds = 0;

  constructor(private readonly viewer: ViewerElement) {}

  get time(): number {
    return this.#clock.time;
  }

  set time(time: number) {
    this.#clock.time = time;
  }

  get running(): boolean {
    return this.#clock.running;
  }

  /** Whether anything in the picture depends on the time. */
  get moves(): boolean {
    const { autoRotate, rotateSpeed } = this.viewer.settings;
    return (autoRotate && rotateSpeed !== 0) || this.viewer.stage.summary.moves;
  }

  /** False when paused, or when the reader prefers no motion and has not asked for this one. */
  get playing(): boolean {
    return !this.viewer.settings.paused && !this.#waitsForReader;
  }

  get #waitsForReader(): boolean {
    return this.viewer.surroundings.reducedMotion && !this.#readerPressedPlay;
  }

  /** The reader's play and pause button. */
  toggle(): void {
    const pause = this.playing;
    if (!pause) this.#readerPressedPlay = true;
    this.viewer.edit('paused', pause);
    this.update();
    this.viewer.requestUpdate();
    this.viewer.picture.invalidate();
  }

  /** Called before each picture. */
  prepare(): void {
    const { viewer } = this;
    if (viewer.stage.loads.pending.size) return;
    const { stillTime } = viewer.stage.summary;
    if (stillTime && !this.#stillChosen && this.#waitsForReader && !viewer.hasAttribute('time')) {
      this.#stillChosen = true;
      this.time = Math.max(this.time, stillTime);
    }
  }

  /** Called after each complete picture. */
  start(): void {
    this.#started = true;
    this.update();
  }

  /** Stops the clock while `work` runs, so that a slow simulation can catch up with it. */
  async holdDuring(work: () => Promise<void>): Promise<void> {
    this.#holds++;
    this.update();
    try {
      await work();
    } finally {
      this.#holds--;
      this.update();
    }
  }

  update(): void {
    this.#clock.running = this.#started && !this.#holds && this.playing && this.viewer.surroundings.visible;
  }
}
