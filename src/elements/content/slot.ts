import { attributeName } from '../../core/params/param.js';
import type { Job, Stall } from '../../load/job.js';
import { Load, type LoadHearer } from './load.js';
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
export class Slot<Value> implements LoadHearer<Value> {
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
  #load?: Load<Value>;

  constructor(
    readonly owner: SlotOwner,
    readonly param?: string,
    /** The attribute that its warnings and errors are about. */
    readonly attribute = param && attributeName(param),
  ) {}

  /**
   * Starts `run` if the key is new, and returns what there is so far. No key means that nothing is wanted. With `shared`,
   * the key says all about the result, so one run may serve many slots.
   */
  want<Key>(
    key: Key | undefined,
    run: (key: Key, job: Job<Value>) => Promise<Value>,
    shared = false,
  ): Value | undefined {
    if (key === undefined) this.value = undefined;
    if (key === this.#key && (key !== undefined || !this.pending)) return this.value;
    const loads = this.owner.stage?.loads;
    if (!loads) return this.value;
    if (this.#key !== undefined || key === undefined) this.release();
    if (key === undefined) return undefined;
    this.pending = true;
    loads.slotChanged(this);
    if (this.param && !loads.mayLoad) return this.value;

    this.#key = key;
    const joined = shared && Load.join(key, this);
    this.#load = joined || new Load(this);
    if (!joined) this.#load.start((job) => run(key, job), shared ? key : undefined);
    return this.value;
  }

  warned(message: string): void {
    this.#addProblem('warning', message);
    this.owner.stage?.loads.report('warning', this.owner.tag, message, this.attribute);
  }

  progressed(loaded: number, total: number): void {
    this.loaded = loaded;
    this.total = total;
    this.owner.stage?.loads.reportProgress(this);
  }

  stalled(stalls: Stall[]): void {
    const { owner } = this;
    const fresh = stalls.filter((stall) => !this.stalls.includes(stall));
    this.stalls = [...stalls];
    owner.stage?.loads.slotChanged(this);
    owner.changed();
    for (const { message } of fresh) owner.stage?.loads.report('warning', owner.tag, message);
  }

  previewed(value: Value): void {
    this.value = value;
    this.owner.changed();
  }

  settled(value?: Value, error?: Error): void {
    this.value = value;
    this.error = error;
    this.pending = false;
    this.stalls = NONE;
    if (error) this.#addProblem('error', error.message);
    this.owner.changed();
    this.owner.stage?.loads.slotSettled(this);
  }

  /** Lets go of the load, and aborts it if nobody else wants it. */
  release(): void {
    this.#load?.leave(this);
    this.#key = this.#load = this.error = undefined;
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
