import { clamp } from '../../../core/math.js';
import { runFor, type Sliced } from '../../../core/sliced.js';
import type { Content } from '../../content/content.js';
import type { Slot } from '../../content/slot.js';
import { nextTask } from '../../next-task.js';

/** A plot that takes no longer than this is made in one go. */
const HOLD_MS = 60;
/** A new plot gets this fraction of that, since its task also starts the figure. */
const FIRST_TRY = 0.6;
/** Once plots that change together have taken the first of these times, each further one gets the second. */
const [SHARED_MS, LEAST_MS] = [60, 2];
/** A plot of unknown cost gets a draft once it has taken this long. */
const PATIENCE_MS = 200;
/** A draft is sized to take the first of these times, and is given up after the second. */
const [DRAFT_MS, DRAFT_LIMIT_MS] = [25, 70];
const SLICE_MS = 16;
/** All the states of a survey share the first of these times. Past it, a state that needs more than the second is made coarser. */
const [SURVEY_MS, STATE_MS] = [100, 10];
/** A draft with this fraction of the samples shows what an unknown plot costs. */
const PROBE = 1e-3;
/** While `rendered()` waits, a plot is finished in one go after so many changes, or the wait might never end. */
const MOST_RESTARTS = 5;

/** What the plots that were started in the present task have taken. */
let heldMs = 0;

function noteHeld(milliseconds: number): void {
  if (!heldMs) setTimeout(() => (heldMs = 0));
  heldMs += milliseconds;
}

let lastTurn = Promise.resolve();

/** Plots take turns, so that the page's own tasks never wait behind a slice of each. */
const nextTurn = (): Promise<void> => (lastTurn = lastTurn.then(nextTask));

/** Starts the work on a fraction of the samples. */
export type Make<Result> = (fraction: number) => Sliced<Result>;
export type Outcome<Result> = { value: Result; isDraft?: boolean } | { error: unknown };

/** Makes a heavy plot in slices, with a coarse draft first. A new start drops the work that it makes stale. */
export class PlotJob<Result> {
  readonly #content: Content;
  readonly #slot: Slot<void>;
  #work?: Sliced<Result>;
  /** Set until the work in hand has had its draft. */
  #undrafted?: Make<Result>;
  #outcome?: Outcome<Result>;
  /** In milliseconds: what the work in hand has taken, and what a whole plot is expected to take. */
  #spent = 0;
  #cost?: number;
  #restarts = 0;
  #survey?: { of: object; spent: number; fraction: number };

  constructor(content: Content) {
    this.#content = content;
    this.#slot = content.slot();
    this.#slot.finishNow = () => {
      if (this.#work) this.#run(Infinity);
      this.#slot.retry();
    };
  }

  get isWorking(): boolean {
    return !!this.#work;
  }

  /** Whether a survey has left a plot that is coarser than was asked. */
  get isCoarsened(): boolean {
    return !!this.#survey && this.#survey.fraction < 1;
  }

  /** Says that the next plot may cost quite another time than the last. */
  forgetCost(): void {
    [this.#cost, this.#spent] = [undefined, 0];
  }

  /** `survey` stands for a run of states that are only being framed, all in one task. */
  start(make: Make<Result>, survey?: object): void {
    if (survey) return this.#runRoughly(make, survey);
    this.#survey = undefined;
    const [begun, allowed] = [performance.now(), clamp(SHARED_MS - heldMs, LEAST_MS, HOLD_MS)];
    const wasHeavy = this.#cost === undefined ? !!this.#work && this.#spent > 0 : this.#cost > allowed;
    this.#restarts = this.#content.stage?.loads.waits ? this.#restarts + Number(this.isWorking) : 0;
    [this.#work, this.#undrafted, this.#outcome, this.#spent] = [make(1), make, undefined, 0];
    if (this.#restarts >= MOST_RESTARTS) this.#run(Infinity);
    else if (wasHeavy) this.#draft(allowed);
    else this.#run(this.#cost === undefined ? allowed * FIRST_TRY : allowed);
    noteHeld(performance.now() - begun);
  }

  stop(): void {
    this.finishWith(undefined);
  }

  finishWith(outcome: Outcome<Result> | undefined): void {
    [this.#work, this.#outcome, this.#survey] = [undefined, outcome, undefined];
  }

  /** What is new since the last call. It also keeps unfinished work going. */
  take(): Outcome<Result> | undefined {
    this.#slot.want(this.#work, async (work, { signal }) => {
      await nextTurn();
      while (this.#work === work && !signal.aborted) {
        if (this.#undrafted && this.#spent > PATIENCE_MS) {
          this.#draft();
          this.#content.changed();
        } else this.#run(SLICE_MS);
        await nextTurn();
      }
    });
    const outcome = this.#outcome;
    this.#outcome = undefined;
    return outcome;
  }

  #run(milliseconds: number): void {
    const start = performance.now();
    let outcome: Outcome<Result> | undefined;
    try {
      outcome = runFor(this.#work!, milliseconds);
    } catch (error) {
      outcome = { error };
    }
    this.#spent += performance.now() - start;
    if (outcome) [this.#outcome, this.#work, this.#cost] = [outcome, undefined, this.#spent];
    else if (this.#spent > this.#cost! && this.#undrafted) this.#cost = undefined;
  }

  #runRoughly(make: Make<Result>, of: object): void {
    if (this.#survey?.of !== of) this.#survey = { of, spent: 0, fraction: 1 };
    const [survey, cost] = [this.#survey, this.#cost];
    for (; ; survey.fraction /= 8) {
      [this.#work, this.#undrafted, this.#outcome, this.#spent] = [make(survey.fraction), undefined, undefined, 0];
      this.#run(survey.fraction < PROBE ? Infinity : Math.max(SURVEY_MS - survey.spent, STATE_MS));
      survey.spent += this.#spent;
      noteHeld(this.#spent);
      if (!this.#work) break;
    }
    // A rough plot says nothing of what the whole one takes.
    this.#cost = cost;
  }

  #draft(allowed = HOLD_MS): void {
    const make = this.#undrafted!;
    this.#undrafted = undefined;
    if (this.#cost === undefined) this.#tryDraft(make, PROBE);
    this.#tryDraft(make, (DRAFT_MS * allowed) / HOLD_MS / Math.max(this.#cost!, allowed));
  }

  #tryDraft(make: Make<Result>, fraction: number): void {
    const start = performance.now();
    try {
      const draft = runFor(make(fraction), DRAFT_LIMIT_MS);
      if (draft) this.#outcome = { value: draft.value, isDraft: true };
    } catch {
      // The whole plot will meet the same fault, and report it.
    }
    this.#cost = Math.max(performance.now() - start, 0.1) / fraction;
  }
}
