/** What a running load can hear and say. */
export interface Job {
  signal: AbortSignal;
  /** `total` is 0 when the server does not give it. */
  progress(loaded: number, total: number): void;
  warn(message: string): void;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** A URL, short enough to stand in a message. */
export const shortUrl = (url: string): string => (/^data:/.test(url) ? `${url.slice(0, 40)}…` : url);
