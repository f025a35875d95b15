import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';

const PIECE_BYTES = 16_384;

/** A link whose rate all its answers share. Time that is lost is not made up, as on a real one. */
export class SlowLink {
  #due = 0;

  /** `latency` is the round trip, in milliseconds, that comes before each answer. */
  constructor({ bitsPerSecond, latency = 0 }) {
    Object.assign(this, { bitsPerSecond, latency });
  }

  async send(response, bytes, headers) {
    await sleep(this.latency);
    response.writeHead(200, { 'content-length': bytes.length, ...headers });
    await pipeline(Readable.from(this.#paced(bytes)), response).catch(() => {});
  }

  async *#paced(bytes) {
    for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
      const piece = bytes.subarray(start, start + PIECE_BYTES);
      // A timer that fires late must not slow the link, but a link that has been idle has saved nothing up.
      this.#due =
        Math.max(this.#due, performance.now() - (start ? 20 : 0)) + (8000 * piece.length) / this.bitsPerSecond;
      await sleep(Math.max(this.#due - performance.now(), 0));
      yield piece;
    }
  }
}
