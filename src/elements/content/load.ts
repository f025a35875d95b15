import type { Job, Stall } from '../../load/job.js';

export interface LoadHearer<Value> {
  warned(message: string): void;
  progressed(loaded: number, total: number): void;
  stalled(stalls: Stall[]): void;
  previewed(value: Value): void;
  settled(value?: Value, error?: Error): void;
}

/** By their keys, the shared loads that have had no news yet, so that whoever joins has missed nothing. */
const joinable = new Map<unknown, Load<never>>();

/** One run of a load, which tells all who wait for it. Thousands of tags may name one file. */
export class Load<Value> {
  readonly #hearers: Set<LoadHearer<Value>>;
  readonly #abort = new AbortController();
  #key?: unknown;

  constructor(hearer: LoadHearer<Value>) {
    this.#hearers = new Set([hearer]);
  }

  static join<Value>(key: unknown, hearer: LoadHearer<Value>): Load<Value> | undefined {
    const load = joinable.get(key) as Load<Value> | undefined;
    if (load) load.#hearers.add(hearer);
    return load;
  }

  /** With a key, others may join it. */
  start(run: (job: Job<Value>) => Promise<Value>, key?: unknown): void {
    if (key !== undefined) joinable.set((this.#key = key), this);
    run({
      signal: this.#abort.signal,
      warn: (message) => this.#tell((hearer) => hearer.warned(message)),
      progress: (loaded, total) => this.#tell((hearer) => hearer.progressed(loaded, total)),
      stalled: (stalls) => this.#tell((hearer) => hearer.stalled(stalls)),
      preview: (value) => this.#tell((hearer) => hearer.previewed(value)),
    }).then(
      (value) => this.#tell((hearer) => hearer.settled(value)),
      (error: Error) => this.#tell((hearer) => hearer.settled(undefined, error)),
    );
  }

  /** The last to leave aborts it. */
  leave(hearer: LoadHearer<Value>): void {
    this.#hearers.delete(hearer);
    if (this.#hearers.size) return;
    this.#close();
    this.#abort.abort();
  }

  #tell(tell: (hearer: LoadHearer<Value>) => void): void {
    this.#close();
    for (const hearer of this.#hearers) tell(hearer);
  }

  #close(): void {
    joinable.delete(this.#key);
    this.#key = undefined;
  }
}
