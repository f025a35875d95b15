import { overlap, type Pair, type Rect } from './screen-rects.js';

/** The side of a cell of the grid, in CSS pixels. */
const CELL = 48;
/** A box stays where it is until it touches another, but moves only to where it has room. So it does not jump to and fro. */
const [STAYING, MOVING]: Pair[] = [
  [-0.5, -0.5],
  [4, 2],
];
const COLUMNS = [0, 1, -1, 2, -2];
const ROWS = [0, -1, 1, -2, 2, -3, 3, -4, 4, -6, 6, -8, 8];
/** The places that a box may move to, in halves of its own size, nearest first. Text is about three times as wide as high. */
const SLOTS = COLUMNS.flatMap((column) => ROWS.map((row): Pair => [column, row])).sort(
  (a, b) => Math.hypot(a[0] * 3, a[1]) - Math.hypot(b[0] * 3, b[1]),
);

/** A box that would like to stand at `centre`. */
export interface Wish extends Rect {
  /** The point that it labels, which it must not move onto. */
  anchor: Pair;
  /** The place that it had in the last picture: 0 is its own, and −1 none. */
  slot: number;
}

/** How far a box moves to stand in a slot. */
export const moveTo = (slot: number, [width, height]: Pair): Pair => [
  SLOTS[slot][0] * (width / 2 + MOVING[0]),
  SLOTS[slot][1] * (height / 2 + MOVING[1]),
];

/** The boxes that have been placed in a picture, in a grid, so that each new one is compared only with its neighbours. */
export class Declutterer {
  readonly #picture: Pair;
  readonly #columns: number;
  readonly #cells: Rect[][] = [];

  constructor(picture: Pair, taken: Rect[]) {
    this.#picture = picture;
    this.#columns = Math.floor(picture[0] / CELL) + 1;
    for (const rect of taken) this.#take(rect);
  }

  /** Finds a box a slot that is clear of all before it, or −1 if there is none. */
  place({ centre, size, anchor, slot: last }: Wish): number {
    const fits = (slot: number): boolean => {
      const [x, y] = moveTo(slot, size);
      const rect: Rect = { centre: [centre[0] + x, centre[1] + y], size };
      if (slot && (this.#sticksOut(rect) || overlap(rect, { centre: anchor, size: [0, 0] }, MOVING))) return false;
      const clearance = slot === last ? STAYING : MOVING;
      if (this.#someCell(rect, (cell) => this.#cells[cell]?.some((other) => overlap(rect, other, clearance))))
        return false;
      this.#take(rect);
      return true;
    };
    if (fits(0)) return 0;
    if (last > 0 && fits(last)) return last;
    return SLOTS.findIndex((_, slot) => slot > 0 && fits(slot));
  }

  #sticksOut({ centre, size }: Rect): boolean {
    return centre.some((at, axis) => at < size[axis] / 2 || at > this.#picture[axis] - size[axis] / 2);
  }

  #take(rect: Rect): void {
    this.#someCell(rect, (cell) => void (this.#cells[cell] ??= []).push(rect));
  }

  #someCell({ centre, size }: Rect, test: (cell: number) => unknown): boolean {
    const cellAt = (axis: number, side: number): number =>
      Math.floor(
        Math.min(Math.max(centre[axis] + side * (size[axis] / 2 + MOVING[axis]), 0), this.#picture[axis]) / CELL,
      );
    for (let row = cellAt(1, -1), bottom = cellAt(1, 1); row <= bottom; row++) {
      for (let column = cellAt(0, -1), right = cellAt(0, 1); column <= right; column++) {
        if (test(row * this.#columns + column)) return true;
      }
    }
    return false;
  }
}
