import { attributeName } from '../../core/params/param.js';
import type { Job, Stall } from '../../load/job.js';
import { setProblems, type Problem } from '../problems.js';

/** An element that messages and events can come from. */
export interface Source extends EventTarget {
  complain(message: string): void;
}

/** Keeps account of a scene's slots. */
export interface SlotWatcher {
  /** Whether files may be fetched: `loading="lazy"` holds them back. */
  readonly mayLoad: boolean;
  /** How many callers wait for a complete picture. */
  readonly waits: number;
  slotChanged(slot: Slot<unknown>): void;
  slotSettled(slot: Slot<unknown>): void;
  reportProgress(slot: Slot<unknown>): void;
  report(type: 'error' | 'warning', source: Source | undefined, message: string, attribute?: string): void;
  setWarnings(source: Source | undefined, topic: unknown, warnings: Problem[]): void;
}

export interface SlotOwner {
  readonly tag: Source;
  readonly stage?: { readonly loads: SlotWatcher };
  readonly slots: Slot<unknown>[];
  changed(): void;
  flush(): void;
}

/** A scene of thousands of tags has a dozen slots for each, and nearly all of them stay empty. */
const NONE: never[] = [];

/** Something that a content waits for. The last one wanted wins, and the one before it shows until then. */
export class Slot<Value> {
  value?: Value;
  error?: Error;
  pending = false;
  loaded = 0;
  total = 0;
  stalls: Stall[] = NONE;
  /** Set where it waits for work on the page's own thread, which can be done at once if need be. */
  finishNow?: () => void;
  #problems: Problem[] = NONE;
  #key?: unknown;
  #abort?: AbortController;

  constructor(
    readonly owner: SlotOwner,
    readonly param?: string,
    /** The attribute that its warnings and errors are about. */
    readonly attribute = param && attributeName(param),
  ) {}

  /** Starts `run` if the key is new, and returns what there is so far. No key means that nothing is wanted. */
  want<Key>(key: Key | undefined, run: (key: Key, job: Job<Value>) => Promise<Value>): Value | undefined {
    const { owner } = this;
    const loads = owner.stage?.loads;
    if (key === undefined) this.value = undefined;
    if ((key === this.#key && (key !== undefined || !this.pending)) || !loads) return this.value;
    this.release();
    if (key === undefined) return undefined;
    this.pending = true;
    loads.slotChanged(this);
    if (this.param && !loads.mayLoad) return this.value;

    this.#key = key;
    const { signal } = (this.#abort = new AbortController());
    const whileWanted =
      <Args extends unknown[]>(hear: (...args: Args) => void) =>
      (...args: Args): void => {
        if (!signal.aborted) hear(...args);
      };
    const job: Job<Value> = {
      signal,
      warn: whileWanted((message) => {
        this.#addProblem('warning', message);
        loads.report('warning', owner.tag, message, this.attribute);
      }),
      progress: whileWanted((loaded, total) => {
        [this.loaded, this.total] = [loaded, total];
        loads.reportProgress(this);
      }),
      stalled: whileWanted((stalls) => {
        const fresh = stalls.filter((stall) => !this.stalls.includes(stall));
        this.stalls = [...stalls];
        loads.slotChanged(this);
        owner.changed();
        for (const { message } of fresh) loads.report('warning', owner.tag, message);
      }),
      preview: whileWanted((value) => {
        this.value = value;
        owner.changed();
      }),
    };
    const settle = whileWanted((value?: Value, error?: Error) => {
      [this.value, this.error, this.pending, this.stalls] = [value, error, false, []];
      if (error) this.#addProblem('error', error.message);
      owner.changed();
      loads.slotSettled(this);
    });
    run(key, job).then(settle, (error: Error) => settle(undefined, error));
    return this.value;
  }

  /** Lets go of the load, and aborts it if nobody else wants it. */
  release(): void {
    this.#abort?.abort();
    this.#key = this.#abort = this.error = undefined;
    this.pending = false;
    this.loaded = this.total = 0;
    this.stalls = NONE;
    if (this.#problems.length) setProblems(this.owner.tag, this, (this.#problems = []));
    this.owner.stage?.loads.slotChanged(this);
  }

  retry(): void {
    this.release();
    this.owner.changed();
  }

  #addProblem(severity: Problem['severity'], message: string): void {
    this.#problems = [...this.#problems, { severity, message, attribute: this.attribute }];
    setProblems(this.owner.tag, this, this.#problems);
  }
}
