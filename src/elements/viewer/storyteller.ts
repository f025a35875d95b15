import type { Step } from '../tags/step/steps.js';

/** What the rest of a viewer needs of its steps. The code behind them loads with the first `<scene-step>`. */
export interface Storyteller {
  readonly steps: Step[];
  /** The present step, from 1. */
  readonly step: number;
  /** The same, gliding. */
  readonly position: number;
  readonly gliding: boolean;
  /** The variables and named points that the steps set. */
  readonly declarers: object[];
  update(): void;
  /** Called before each picture. True if it went through all the steps to frame them, which may take a whole frame. */
  prepare(): boolean;
  /** Values that `toHTML()` writes in place of a step's own: what the reader has changed within it. */
  markupOf(step: Step): object | undefined;
}
