import { MAX_FILE_BYTES } from '../core/formats/limits.js';
import { shortUrl, type Job } from './job.js';

export interface Fetched {
  bytes: Uint8Array<ArrayBuffer>;
  /** After redirects: side files lie beside this. */
  url: string;
  type: string;
}

function whyUnreachable(url: string): string {
  if (url.startsWith('file:')) return 'a page opened from disk may not read other files. Serve it, or use a data: URL';
  const foreign = /^https?:/.test(url) && new URL(url).origin !== location.origin;
  return `the network request failed${foreign ? ', or that server does not allow it from this page (CORS)' : ''}`;
}

/** Rejects with the URL and the cause. */
export async function fetchBytes(
  url: string,
  { signal, progress }: Pick<Job, 'signal'> & Partial<Job>,
): Promise<Fetched> {
  const failure = (cause: string): Error => new Error(`Could not load ${shortUrl(url)}: ${cause}.`);
  const response = await fetch(url, { signal }).catch(() => {
    throw failure(whyUnreachable(url));
  });
  const reader = response.body?.getReader();
  const refuse = (cause: string): never => {
    void reader?.cancel();
    throw failure(cause);
  };
  const checkSize = (size: number): void => {
    if (size > MAX_FILE_BYTES) refuse(`it is larger than the limit of ${MAX_FILE_BYTES / 2 ** 30} GiB`);
  };
  if (!response.ok) refuse(`the server answered ${response.status} ${response.statusText}`.trim());
  const declared = Number(response.headers.get('content-length')) || 0;
  checkSize(declared);

  // The declared length is only a guess: it counts the compressed bytes, if the server compresses.
  let bytes = new Uint8Array(declared);
  let loaded = 0;
  while (reader) {
    const { value } = await reader.read().catch(() => {
      throw failure(`the network connection broke after ${loaded} bytes`);
    });
    if (!value) break;
    checkSize(loaded + value.length);
    if (loaded + value.length > bytes.length) {
      const larger = new Uint8Array(Math.min((loaded + value.length) * 2, MAX_FILE_BYTES));
      larger.set(bytes);
      bytes = larger;
    }
    bytes.set(value, loaded);
    loaded += value.length;
    progress?.(loaded, loaded > declared ? 0 : declared);
  }
  if (loaded !== declared) progress?.(loaded, loaded);
  return {
    bytes: bytes.subarray(0, loaded),
    url: response.url || url,
    type: response.headers.get('content-type') ?? '',
  };
}
