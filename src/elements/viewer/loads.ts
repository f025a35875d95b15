import type { Stall } from '../../load/job.js';
import type { Slot, SlotOwner, SlotWatcher, Source } from '../content/slot.js';
import { emit } from '../dom.js';
import { setProblems, type Problem } from '../problems.js';

export interface LoadsHost extends Source {
  requestUpdate(): void;
}

/** Something that did not load, and that the Retry button asks for again. */
export interface Failure {
  readonly error?: Error;
  /** The attribute that named it, if it is a file. */
  readonly param?: string;
  retry(): void;
}

/** What a scene is waiting for or has failed to get, and the events that say so. */
export class Loads implements SlotWatcher {
  mayLoad = false;
  /** Whether the next complete picture is to be followed by `load`. */
  owesLoad = true;
  waits = 0;
  readonly pending = new Set<Slot<unknown>>();
  readonly failed = new Set<Failure>();
  readonly #viewer: LoadsHost;
  /** The files of the present round of loading, finished ones included, so that progress never runs backwards. */
  readonly #round = new Set<Slot<unknown>>();
  readonly #arrived = new WeakSet<SlotOwner>();
  /** Those that have just had a slot settle. */
  readonly #settled = new Set<SlotOwner>();
  readonly #waiters: (() => void)[] = [];
  #progressIsDue = false;

  constructor(viewer: LoadsHost) {
    this.#viewer = viewer;
  }

  /** In bytes; a file that several tags share counts for each. The total is 0 while any file's is unknown. */
  get progress(): { loaded: number; total: number } {
    const files = [...this.#round].filter((slot) => slot.loaded);
    const sum = (name: 'loaded' | 'total'): number => files.reduce((bytes, slot) => bytes + slot[name], 0);
    return { loaded: sum('loaded'), total: files.every((slot) => slot.total) ? sum('total') : 0 };
  }

  get busy(): boolean {
    return this.mayLoad && this.pending.size > 0 && (this.#round.size > 0 || this.isComputing);
  }

  /** Whether a heavy plot is still being made, so that the picture may show a draft of it. */
  get isComputing(): boolean {
    for (const slot of this.pending) if (slot.finishNow) return true;
    return false;
  }

  get stalls(): Stall[] {
    return [...new Set([...this.pending].flatMap((slot) => slot.stalls))];
  }

  allow(): void {
    if (this.mayLoad) return;
    this.mayLoad = true;
    for (const slot of this.pending) slot.owner.changed();
  }

  /** Asks again for all that has failed or gone silent. */
  retry(): void {
    for (const stall of this.stalls) stall.retry();
    for (const failure of [...this.failed]) failure.retry();
  }

  /** Shows that a chunk of code did not arrive, until the reader tries again or `withdraw` is called. */
  codeFailed(cause: unknown, retry: () => void): Failure {
    const error = new Error(`Part of meshlight did not load: ${(cause as Error).message}`, { cause });
    const failure = { error, retry: () => (this.withdraw(failure), retry()) };
    this.failed.add(failure);
    this.#viewer.requestUpdate();
    this.report('error', undefined, error.message);
    return failure;
  }

  withdraw(failure: Failure): void {
    if (this.failed.delete(failure)) this.#viewer.requestUpdate();
  }

  /** Resolves once the code is here, which may be only after the reader has pressed Retry. */
  async loadCode<Module>(load: () => Promise<Module>): Promise<Module> {
    for (;;) {
      try {
        return await load();
      } catch (error) {
        await new Promise<void>((retry) => this.codeFailed(error, retry));
      }
    }
  }

  /** Resolves at the next `wake()`, or once nothing is pending. */
  nextChange(): Promise<void> {
    return new Promise((resolve) => this.#waiters.push(resolve));
  }

  /** Called when the scene has been brought up to date. */
  wake(): void {
    if (!this.pending.size) this.#round.clear();
    this.#wakeWaiters();
  }

  #wakeWaiters(): void {
    for (const resolve of this.#waiters.splice(0)) resolve();
  }

  slotChanged(slot: Slot<unknown>): void {
    const wasPending = this.pending.has(slot);
    if (slot.pending || wasPending || this.failed.has(slot)) this.#viewer.requestUpdate();
    this.pending[slot.pending ? 'add' : 'delete'](slot);
    this.failed[slot.error ? 'add' : 'delete'](slot);
    if (slot.pending && slot.param) this.#round.add(slot);
    // A slot that no content owns brings no update of the scene when it settles.
    if (wasPending && !this.pending.size) this.#wakeWaiters();
  }

  slotSettled(slot: Slot<unknown>): void {
    const { owner, error, param } = slot;
    this.slotChanged(slot);
    if (error) return this.report('error', owner.tag, error.message);
    if (param) {
      this.owesLoad = true;
      this.#arrived.add(owner);
    }
    if (!this.#settled.size) queueMicrotask(() => this.#announceArrivals());
    this.#settled.add(owner);
  }

  /** The viewer's own `load` waits for the picture; a scene tag's, only for its files. */
  #announceArrivals(): void {
    const owners = [...this.#settled];
    this.#settled.clear();
    for (const owner of owners) {
      owner.flush();
      if (owner.slots.some((each) => each.pending || each.error) || !this.#arrived.delete(owner)) continue;
      if (owner.tag !== this.#viewer) emit(owner.tag, 'load');
    }
  }

  /** These events do not bubble, as an image's do not, so the viewer gets a copy of its tags'. */
  report(type: 'error' | 'warning', source: Source = this.#viewer, message: string, attribute?: string): void {
    if (type === 'warning') source.complain(message);
    for (const target of new Set([source, this.#viewer]))
      emit(target, type, { message, ...(attribute && { attribute }) });
  }

  /** Replaces a tag's warnings on one topic, and reports the new ones once the present update is over. */
  setWarnings(source: Source = this.#viewer, topic: unknown, warnings: Problem[]): void {
    for (const { message, attribute } of setProblems(source, topic, warnings))
      queueMicrotask(() => this.report('warning', source, message, attribute));
  }

  reportProgress({ owner, loaded, total }: Slot<unknown>): void {
    const viewer = this.#viewer;
    if (owner.tag !== viewer) emit(owner.tag, 'progress', { loaded, total });
    if (this.#progressIsDue) return;
    this.#progressIsDue = true;
    queueMicrotask(() => {
      this.#progressIsDue = false;
      viewer.requestUpdate();
      emit(viewer, 'progress', this.progress);
    });
  }
}
