/** Keeps the last result of some work, for as long as all that it was worked out from stays the same. */
export class Memo<Result> {
  #inputs?: unknown[];
  #result?: Result;

  of(inputs: unknown[], work: () => Result): Result {
    const isSame = this.#inputs?.length === inputs.length && inputs.every((input, at) => input === this.#inputs![at]);
    if (!isSame) [this.#result, this.#inputs] = [work(), inputs];
    return this.#result!;
  }
}

/** The result of some work or, for a `RangeError` whose message is a clause, that clause with a full stop. */
export function attempt<Result>(work: () => Result): Result | string {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return `${error.message}.`;
  }
}
