/** A tag, as far as a job looks at it. */
export interface JobTag {
  readonly localName: string;
  readonly values: Record<string, unknown>;
}

/**
 * The code for one kind of figure. Each piece would be fetched anyway once the figure got that far, but that would take
 * a round trip for each. The build also makes its chunks along these lines.
 */
export interface Job {
  isFor(tag: JobTag): unknown;
  load(): Promise<unknown>[];
}
