import { fetchBytes, type Divert, type Fetched, type Sink } from './fetch-bytes.js';
import { shortUrl, type Job, type Stall } from './job.js';
import { sendRequest, type SentRequest } from './request.js';

const STALL_SECONDS = 20;

/** The requests of one load: their progress as one sum, and those of them that have gone silent. */
export class Downloads {
  readonly #job: Pick<Job, 'signal' | 'progress' | 'stalled'>;
  readonly #stalls = new Set<Stall>();
  #loaded = 0;
  #total = 0;
  /** How many running requests are of unknown length. */
  #unknown = 0;
  /** The steps of a series that come later are no part of the progress. */
  #isFinished = false;

  constructor(job: Pick<Job, 'signal' | 'progress' | 'stalled'>) {
    this.#job = job;
  }

  /** Waits for as long as it takes. `from` is a URL, or a request for one that is on its way already. */
  async fetch<Taker extends Sink>(from: string | SentRequest, divert?: Divert<Taker>): Promise<Fetched<Taker>> {
    const { signal } = this.#job;
    signal.throwIfAborted();
    const request = typeof from === 'string' ? sendRequest(from, signal) : from;
    try {
      return await this.#attempt(request, divert);
    } catch (error) {
      // A reader who presses Retry aborts a request that has gone silent.
      if (request.controller.signal.aborted) return this.fetch(request.url, divert);
      throw error;
    }
  }

  /** Reports the whole as done. Until then it never is, since a file that has come may name others. */
  finish(): void {
    this.#isFinished = true;
    this.#job.progress(this.#loaded, this.#loaded);
  }

  async #attempt<Taker extends Sink>(request: SentRequest, divert?: Divert<Taker>): Promise<Fetched<Taker>> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let stall: Stall | undefined;
    const stopWatching = (): void => {
      clearTimeout(timer);
      if (stall && this.#stalls.delete(stall)) this.#job.stalled([...this.#stalls]);
    };
    const watch = (): void => {
      stopWatching();
      timer = setTimeout(() => {
        const message = `Still waiting for ${shortUrl(request.url)}: its server has sent nothing for ${STALL_SECONDS} seconds.`;
        this.#stalls.add((stall = { message, retry: () => request.controller.abort() }));
        this.#job.stalled([...this.#stalls]);
      }, STALL_SECONDS * 1000);
    };
    let counted = { loaded: 0, total: 0, unknown: 0 };
    const count = (loaded: number, total: number, unknown: number): void => {
      this.#loaded += loaded - counted.loaded;
      this.#total += total - counted.total;
      this.#unknown += unknown - counted.unknown;
      counted = { loaded, total, unknown };
      if (!this.#loaded || this.#isFinished) return;
      if (this.#unknown) this.#job.progress(this.#loaded, 0);
      else if (this.#loaded < this.#total) this.#job.progress(this.#loaded, this.#total);
    };

    let size = 0;
    try {
      watch();
      count(0, 0, 1);
      const progress = (loaded: number, total: number): void => {
        watch();
        count(loaded, total, total ? 0 : 1);
      };
      const fetched = await fetchBytes(request, progress, divert);
      ({ size } = fetched);
      return fetched;
    } finally {
      stopWatching();
      count(size, size, 0);
    }
  }
}
