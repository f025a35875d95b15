import { percentDecoded } from '../core/formats/percent-decoded.js';

/** A request that has been silent for too long, and is still waited for. */
export interface Stall {
  /** A sentence for the reader, which names the file. */
  message: string;
  /** Gives that request up, and makes it again. */
  retry(): void;
}

/** What a running load can hear and say. */
export interface Job<Value = never> {
  signal: AbortSignal;
  /** `total` is 0 when the server does not give it. */
  progress(loaded: number, total: number): void;
  warn(message: string): void;
  /** All of its requests that are silent just now: none, once bytes flow again. */
  stalled(stalls: Stall[]): void;
  /** Something to show while the rest is on its way. */
  preview(value: Value): void;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** A URL, short enough to stand in a message. */
export function shortUrl(url: string): string {
  if (/^data:/.test(url)) return `${url.slice(0, 40)}…`;
  // A page with no origin has no server of its own. Its script hands over its files, which may be from the reader's disk.
  const folder = globalThis.origin === 'null' && URL.canParse('.', location.href) && new URL('.', location.href).href;
  return folder && url.startsWith(folder) ? percentDecoded(url.slice(folder.length)) : url;
}
