import { atOnce } from '../../src/core/sliced.ts';

/** A function that gives work in slices, as one that gives its result. */
export const whole =
  (start) =>
  (...given) =>
    atOnce(start(...given));
