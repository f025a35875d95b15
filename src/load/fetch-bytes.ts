import { MAX_FILE_BYTES, TOO_LARGE } from '../core/formats/limits.js';
import { shortUrl } from './job.js';
import type { SentRequest } from './request.js';

/** Takes a file's bytes as they come, and the memory that they lie in. */
export interface Sink {
  add(bytes: Uint8Array<ArrayBuffer>): void;
  /** The rest will not come. */
  cancel(): void;
}

/** Is asked once whether it will take a file that has turned out to be large. `length` is the declared one, or 0. */
export type Divert<Taker extends Sink> = (length: number, head: Uint8Array) => Promise<Taker | undefined>;

/** From this many bytes on, a file is large. */
const LARGE = 2 ** 20;

export interface Fetched<Taker = never> {
  /** None, if a `sink` has taken them. */
  bytes: Uint8Array<ArrayBuffer>;
  sink?: Taker;
  size: number;
  /** After redirects: side files lie beside this. */
  url: string;
  type: string;
}

export class FetchError extends Error {
  constructor(
    url: string,
    /** The cause alone, as a clause. */
    readonly reason: string,
    readonly status?: number,
  ) {
    super(`Could not load ${shortUrl(url)}: ${reason}.`);
  }
}

function whyUnreachable(url: string): string {
  let address: URL;
  try {
    address = new URL(url, location.href);
  } catch {
    return 'that is not a valid URL';
  }
  if (address.protocol === 'file:')
    return 'a page opened from disk may not read other files. Serve it, or use a data: URL';
  const foreign = /^https?:/.test(url) && address.origin !== location.origin;
  return `the network request failed${foreign ? ', or that server does not allow it from this page (CORS)' : ''}`;
}

/** Rejects with a `FetchError`. `progress` hears of the headers and of each chunk; `total` is 0 while it is unknown. */
export async function fetchBytes<Taker extends Sink>(
  { url, response: reply }: Pick<SentRequest, 'url' | 'response'>,
  progress: (loaded: number, total: number) => void,
  divert?: Divert<Taker>,
): Promise<Fetched<Taker>> {
  const response = await reply.catch(() => {
    throw new FetchError(url, whyUnreachable(url));
  });
  const { status, statusText, headers } = response;
  const reader = response.body?.getReader();
  let sink: Taker | undefined;
  const refuse = (reason: string): never => {
    sink?.cancel();
    reader?.cancel().catch(() => {});
    throw new FetchError(url, reason, status);
  };
  if (!response.ok) refuse(`the server answered ${status} ${statusText}`.trim());
  const declared = Number(headers.get('content-length')) || 0;
  if (declared > MAX_FILE_BYTES) refuse(TOO_LARGE);
  // The declared length counts compressed bytes, and we get them unpacked. Another origin may hide that it compresses.
  const expected = /^(identity)?$/.test(headers.get('content-encoding') ?? '') ? declared : 0;

  let bytes = new Uint8Array(declared);
  let loaded = 0;
  while (reader) {
    progress(loaded, loaded > expected ? 0 : expected);
    const { value } = await reader.read().catch(() => {
      sink?.cancel();
      throw new FetchError(url, `the network connection broke after ${loaded} bytes`);
    });
    if (!value) break;
    if (loaded + value.length > MAX_FILE_BYTES) refuse(TOO_LARGE);
    const before = loaded;
    loaded += value.length;
    if (sink) {
      sink.add(value.length === value.buffer.byteLength ? value : value.slice());
      continue;
    }
    if (loaded > bytes.length) {
      const larger = new Uint8Array(Math.min(loaded * 2, MAX_FILE_BYTES));
      larger.set(bytes);
      bytes = larger;
    }
    bytes.set(value, before);
    if (before < LARGE && loaded >= LARGE && (sink = await divert?.(declared, bytes))) {
      sink.add(bytes.slice(0, loaded));
      bytes = new Uint8Array();
    }
  }
  const type = headers.get('content-type') ?? '';
  return { bytes: bytes.subarray(0, loaded), sink, size: loaded, url: response.url || url, type };
}
