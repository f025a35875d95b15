import type { Content } from '../content/content.js';
import type { Slot } from '../content/slot.js';
import { emit } from '../dom.js';
import type { Stage } from './stage.js';

/** What a scene is waiting for or has failed to get, and the events that say so. */
export class Loads {
  /** Whether files may be fetched: `loading="lazy"` holds them back. */
  mayLoad = false;
  /** Whether the next complete picture is to be followed by `load`. */
  owesLoad = true;
  readonly pending = new Set<Slot<unknown>>();
  readonly failed = new Set<Slot<unknown>>();
  /** The files of the present round of loading, finished ones included, so that progress never runs backwards. */
  readonly #round = new Set<Slot<unknown>>();
  readonly #arrived = new WeakSet<Content>();
  readonly #waiters: (() => void)[] = [];
  #progressIsDue = false;

  constructor(private readonly stage: Stage) {}

  /** In bytes; a file that several tags share counts for each. The total is 0 while any file's is unknown. */
  get progress(): { loaded: number; total: number } {
    const files = [...this.#round].filter((slot) => slot.loaded);
    const sum = (name: 'loaded' | 'total'): number => files.reduce((bytes, slot) => bytes + slot[name], 0);
    return { loaded: sum('loaded'), total: files.every((slot) => slot.total) ? sum('total') : 0 };
  }

  get busy(): boolean {
    return this.mayLoad && this.pending.size > 0 && this.#round.size > 0;
  }

  allow(): void {
    if (this.mayLoad) return;
    this.mayLoad = true;
    for (const slot of this.pending) slot.content.changed();
  }

  /** Resolves when nothing is pending, whether or not all of it worked. */
  async settled(): Promise<void> {
    this.allow();
    for (this.stage.flush(); this.pending.size; this.stage.flush()) {
      await new Promise<void>((resolve) => this.#waiters.push(resolve));
    }
  }

  /** Called when the scene has been brought up to date. */
  wake(): void {
    if (!this.pending.size) this.#round.clear();
    for (const resolve of this.#waiters.splice(0)) resolve();
  }

  slotChanged(slot: Slot<unknown>): void {
    if (slot.pending || this.pending.has(slot) || this.failed.has(slot)) this.stage.viewer.requestUpdate();
    this.pending[slot.pending ? 'add' : 'delete'](slot);
    this.failed[slot.error ? 'add' : 'delete'](slot);
    if (slot.pending && slot.param) this.#round.add(slot);
  }

  slotSettled(slot: Slot<unknown>): void {
    const { content, error, param } = slot;
    this.slotChanged(slot);
    if (error) return this.report('error', content, error.message);
    if (param) {
      this.owesLoad = true;
      this.#arrived.add(content);
    }
    // The viewer's own `load` waits for the picture; a scene tag's, only for its files.
    queueMicrotask(() => {
      content.flush();
      if (content.slots.some((each) => each.pending || each.error) || !this.#arrived.delete(content)) return;
      if (content.host !== this.stage.viewer) emit(content.host, 'load');
    });
  }

  /** These events do not bubble, as an image's do not, so the viewer gets a copy of its tags'. */
  report(type: 'error' | 'warning', content: Content | undefined, message: string): void {
    const { viewer } = this.stage;
    const source = content?.host ?? viewer;
    if (type === 'warning') source.complain(message);
    for (const target of new Set([source, viewer])) emit(target, type, { message });
  }

  reportProgress({ content, loaded, total }: Slot<unknown>): void {
    const { viewer } = this.stage;
    if (content.host !== viewer) emit(content.host, 'progress', { loaded, total });
    if (this.#progressIsDue) return;
    this.#progressIsDue = true;
    queueMicrotask(() => {
      this.#progressIsDue = false;
      viewer.requestUpdate();
      emit(viewer, 'progress', this.progress);
    });
  }
}
