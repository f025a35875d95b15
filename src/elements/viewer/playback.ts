import type { ReactiveControllerHost } from 'lit';
import { Clock } from '../../core/scene/clock.js';
import { formulas, touchFormulas } from '../formulas/link.js';
import type { FormulaTag } from '../formulas/host.js';
import type { Settings } from './params.js';
import type { Stage } from './stage.js';

export interface PlaybackHost extends FormulaTag, ReactiveControllerHost {
  readonly settings: Settings;
  readonly stage: Stage;
  readonly surroundings: { readonly visible: boolean; readonly reducedMotion: boolean };
  readonly scheduler: { resume(): void };
}

/** One clock and the viewers that follow it. */
class Link {
  readonly clock = new Clock();
  readonly members = new Set<Playback>();
  readerPressedPlay = false;
}

const links = new Map<string, Link>();

/** Decides when a viewer's clock runs: from the first picture, while it is seen and nobody has stopped it. */
export class Playback {
  readonly #viewer: PlaybackHost;
  readonly #sliderEnds = new Map<object, number>();
  #link = new Link();
  #name?: string | null;
  #started = false;
  #stillChosen = false;
  #holds = 0;

  constructor(viewer: PlaybackHost) {
    this.#viewer = viewer;
    this.#link.members.add(this);
    viewer.addController(this);
  }

  hostConnected(): void {
    this.relink();
  }

  hostDisconnected(): void {
    this.relink();
  }

  get time(): number {
    const { time } = this.#link.clock;
    const { duration = Infinity, loop } = this.#span;
    return time <= duration ? time : loop ? time % duration : duration;
  }

  set time(time: number) {
    this.#link.clock.time = time;
    this.#tellAll();
  }

  /** Follows the `time` attribute. Without one, the figure starts again as it did when the page opened. */
  seek(time: number): void {
    if (!this.#viewer.hasAttribute('time')) this.#stillChosen = false;
    this.time = time;
  }

  /** Viewers with the same `time-link` have the same clock. */
  get clock(): Clock {
    return this.#link.clock;
  }

  get running(): boolean {
    return this.#link.clock.running;
  }

  get duration(): number | undefined {
    return this.#span.duration;
  }

  /** Whether the clock has stopped at its duration. */
  get ended(): boolean {
    return !this.#span.loop && this.time === this.duration;
  }

  /** False when paused or ended, or when the reader prefers no motion and has not asked for this one. */
  get playing(): boolean {
    return !this.#viewers.some(({ settings }) => settings.paused) && !this.#waitsForReader && !this.ended;
  }

  get #viewers(): PlaybackHost[] {
    return [...this.#link.members].map((member) => member.#viewer);
  }

  /** Those of the first linked viewer that has a duration. */
  get #span(): { duration?: number; loop?: boolean } {
    const { duration, loop } = this.#viewers.find(({ settings }) => settings.duration)?.settings ?? {};
    return { duration: duration ?? undefined, loop };
  }

  get #waitsForReader(): boolean {
    return this.#viewer.surroundings.reducedMotion && !this.#link.readerPressedPlay;
  }

  /** Whether anything that the viewer shows depends on the time. */
  moves(): boolean {
    const viewer = this.#viewer;
    const { autoRotate, rotateSpeed, timeline } = viewer.settings;
    return (
      (autoRotate && rotateSpeed !== 0) || viewer.stage.summarize().moves || timeline || !!formulas?.readsClock(viewer)
    );
  }

  /** The reader's play and pause button. */
  toggle(): void {
    const pause = this.playing;
    if (this.ended) this.time = 0;
    this.#viewer.edit('paused', pause);
    this.sharePaused();
  }

  sharePaused(): void {
    const { paused } = this.#viewer.settings;
    for (const other of this.#viewers) if (other.settings.paused !== paused) other.writeProperty('paused', paused);
  }

  /** A slider for the time has an end, where the clock starts again; it takes that back by giving none. */
  endAt(slider: object, end?: number | null): void {
    if (end && end > 0) this.#sliderEnds.set(slider, end);
    else this.#sliderEnds.delete(slider);
    this.update();
  }

  /** The reader has asked for this figure to move, whatever they prefer elsewhere. */
  allowMotion(): void {
    this.#link.readerPressedPlay = true;
    this.update();
  }

  relink(): void {
    const viewer = this.#viewer;
    const name = (viewer.isConnected && viewer.settings.timeLink) || null;
    if (name === (this.#name ?? null)) return;
    const [old, { time }] = [this.#link, this];
    old.members.delete(this);
    if (!old.members.size) links.delete(this.#name!);
    for (const member of old.members) member.update();
    const link = (name && links.get(name)) || new Link();
    if (name) links.set(name, link);
    [this.#link, this.#name] = [link, name];
    link.members.add(this);
    // A newcomer takes the others' time, unless it alone has one written on it.
    const timed = this.#viewers.filter((each) => each.hasAttribute('time'));
    if (link.members.size === 1 || (timed.length === 1 && timed[0] === viewer)) link.clock.time = time;
    this.update();
    this.#tellAll();
  }

  /** Called before each picture. */
  prepare(): void {
    const viewer = this.#viewer;
    if (viewer.stage.loads.pending.size) return;
    const { stillTime } = viewer.stage.summarize();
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

  /** Stops the clock while `work` runs, so that a slow simulation or a scrubber has it to itself. */
  async holdDuring<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#holds++;
    this.update();
    try {
      return await work();
    } finally {
      this.#holds--;
      this.update();
    }
  }

  update(): void {
    const { clock } = this.#link;
    const members = [...this.#link.members];
    const sliderEnd = Math.max(0, ...members.flatMap((member) => [...member.#sliderEnds.values()]));
    const { duration, loop } = this.#span;
    clock.limit(duration ?? (sliderEnd || Infinity), !duration || !!loop);
    const seen = members.some((member) => member.#started && member.#viewer.surroundings.visible);
    const stopped = members.some((member) => member.#holds || member.#viewer.settings.paused) || this.#waitsForReader;
    if (clock.running === (seen && !stopped)) return;
    clock.running = !clock.running;
    this.#tellAll();
  }

  #tellAll(): void {
    for (const viewer of this.#viewers) {
      if (formulas?.readsClock(viewer)) touchFormulas(viewer);
      viewer.notify();
      viewer.requestUpdate();
      viewer.scheduler.resume();
    }
  }
}
