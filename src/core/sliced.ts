/** Work that can be paused wherever it yields, so that it need not hold the page. */
export type Sliced<Result = void> = Generator<void, Result, void>;

/** Items whose work is light are taken this many at a time, between two chances to pause. */
export const BATCH = 1024;

export function atOnce<Result>(work: Sliced<Result>): Result {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

/** Goes on with the work for about this long. Gives its result, in a box, if it has ended. */
export function runFor<Result>(work: Sliced<Result>, milliseconds: number): { value: Result } | undefined {
  const end = performance.now() + milliseconds;
  do {
    const step = work.next();
    if (step.done) return step;
  } while (performance.now() < end);
  return undefined;
}

export function* mapSliced<Item, Result>(
  items: ArrayLike<Item>,
  make: (item: Item, index: number) => Result,
): Sliced<Result[]> {
  const results: Result[] = [];
  yield* forEachSliced(items, (item, index) => void results.push(make(item, index)));
  return results;
}

export function* forEachSliced<Item>(items: ArrayLike<Item>, visit: (item: Item, index: number) => void): Sliced {
  for (let start = 0; start < items.length; start += BATCH) {
    for (let i = start, end = Math.min(start + BATCH, items.length); i < end; i++) visit(items[i], i);
    yield;
  }
}
