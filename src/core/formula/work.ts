import type { Sliced } from '../sliced.js';
import { FormulaError } from './tree.js';

/** The steps of arithmetic that one formula, plot or repeat may take. */
export const MAX_WORK = 50_000_000;

/** It ends the whole of a plot or a repeat, and not just one of its numbers. */
export class TooMuchWork extends FormulaError {
  constructor() {
    const limit = MAX_WORK.toLocaleString('en');
    super(`it needs more than the limit of ${limit} steps of work. Use fewer terms, levels, samples or copies.`);
  }
}

let left = Infinity;
let doubt: string | undefined;

export function spend(steps: number): void {
  if ((left -= steps) < 0) throw new TooMuchWork();
}

/** Gives NaN, and keeps the reason. It does not throw, since a choice may go on to pass the number over. */
export function noValue(reason: string): number {
  doubt ??= reason;
  return NaN;
}

/** The first reason for a NaN since this was last called. */
export function takeDoubt(): string | undefined {
  const reason = doubt;
  doubt = undefined;
  return reason;
}

/** Runs a job under the limit, which so many `copies` of it share. A job within another is part of that one. */
export function metered<Result>(job: () => Result, copies = 1): Result {
  if (left < Infinity) return job();
  left = MAX_WORK / copies;
  doubt = undefined;
  try {
    return job();
  } finally {
    left = Infinity;
  }
}

/** As `metered`, for work that pauses. Other formulas may run in the pauses, so it keeps an account of its own. */
export function* meteredSlices<Result>(work: Sliced<Result>, copies = 1): Sliced<[Result, doubt?: string]> {
  const account: { left: number; doubt?: string } = { left: MAX_WORK / copies };
  for (;;) {
    const outer = { left, doubt };
    ({ left, doubt } = account);
    try {
      const { done, value } = work.next();
      if (done) return [value, doubt];
      [account.left, account.doubt] = [left, doubt];
    } finally {
      ({ left, doubt } = outer);
    }
    yield;
  }
}
