import { distance, type BoundingSphere } from '../math.js';

/** Why a scene has changed, which decides whether the camera follows. */
export type Cause =
  /** The author has set an attribute. */
  | 'attribute'
  /** A variable or the clock has changed a formula's result. */
  | 'variable'
  /** A reader has taken hold of something, or has let go of it. */
  | 'drag'
  | 'release'
  /** The same things have a new extent that is meant to stay, as after an explosion. */
  | 'arrangement'
  /** Other things are shown. */
  | 'content';

/** False once the content has mostly left a picture of `held`, or dwindled in it. */
const suits = (held: BoundingSphere, extent: BoundingSphere): boolean =>
  distance(held.centre, extent.centre) + extent.radius < held.radius * 2.5 && extent.radius > held.radius / 12;

/**
 * Chooses what the camera frames. A camera that followed every change would hide it: a sphere would never seem to grow
 * or move. So it holds the first extent while that suits, and returns to it when it suits again.
 */
export class Framing {
  /** Encloses the content at every step, where the viewer has steps. */
  toured?: BoundingSphere;
  watcher?: (cause: Cause) => void;
  #isDragged = false;
  #isPinned = false;
  #holdsDraft = false;
  #swept?: BoundingSphere;
  #held?: BoundingSphere;
  #shown?: BoundingSphere;

  /** True once a variable has changed the content: a figure's camera follows its sliders only to keep it in sight. */
  get isPinned(): boolean {
    return this.#isPinned;
  }

  /** Encloses all that formulas do as the clock runs, once that has been worked out. */
  get swept(): BoundingSphere | undefined {
    return this.#swept;
  }

  changed(cause: Cause): void {
    this.watcher?.(cause);
    if (cause === 'drag' || cause === 'release') return void (this.#isDragged = cause === 'drag');
    this.#isPinned = cause === 'variable';
    if (cause === 'arrangement' || cause === 'content') this.#held = undefined;
    if (cause === 'content') this.#swept = undefined;
  }

  /** Takes the result of running the clock through its range. */
  clockSwept(extent: BoundingSphere): void {
    this.changed('arrangement');
    this.#swept = extent;
  }

  /** `isInSight` says whether a camera that frames `framed` shows any of `extent`. The extent of a draft is not held for good. */
  follow(extent: BoundingSphere, isInSight: (framed: BoundingSphere) => boolean, isDraft = false): BoundingSphere {
    if (this.#shown && this.#isDragged) return this.#shown;
    if (this.#shown && this.#isPinned && this.#held) {
      if (this.#shown !== this.#held && suits(this.#held, extent) && isInSight(this.#held)) this.#shown = this.#held;
      return isInSight(this.#shown) ? this.#shown : (this.#shown = extent);
    }
    if (!this.#held || this.#holdsDraft) [this.#held, this.#holdsDraft] = [extent, isDraft];
    return (this.#shown = suits(this.#held, extent) ? this.#held : extent);
  }
}
