import type { Texels } from './texels.js';

/** A ray leaps over at most this many bricks at a time. */
const LONGEST_GAP = 8;

/** For each brick, how many bricks away the nearest one lies in which some value `shows`: 0 for such a brick itself. */
export function gapsOf({ size, extremes }: Texels['bricks'], shows: (value: number) => boolean): Uint8Array {
  let gaps = new Uint8Array(extremes.length / 2).map((_, at) =>
    shows(extremes[at * 2]) || shows(extremes[at * 2 + 1]) ? 0 : LONGEST_GAP,
  );
  // The distance is the greatest along any axis, so it can be found one axis at a time.
  [1, size[0], size[0] * size[1]].forEach((stride, axis) => {
    gaps = gaps.map((gap, at, before) => {
      const index = Math.floor(at / stride) % size[axis];
      for (let away = 1; away < gap; away++) {
        if (index >= away) gap = Math.min(gap, Math.max(away, before[at - away * stride]));
        if (index + away < size[axis]) gap = Math.min(gap, Math.max(away, before[at + away * stride]));
      }
      return gap;
    });
  });
  return gaps;
}
