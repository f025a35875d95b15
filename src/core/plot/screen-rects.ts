/** In CSS pixels, with y down. */
export type Pair = [x: number, y: number];

/** A box on the screen. */
export interface Rect {
  centre: Pair;
  size: Pair;
}

/** Whether two boxes come nearer than `clearance`, across and down. */
export const overlap = (a: Rect, b: Rect, clearance: Pair): boolean =>
  Math.abs(a.centre[0] - b.centre[0]) < (a.size[0] + b.size[0]) / 2 + clearance[0] &&
  Math.abs(a.centre[1] - b.centre[1]) < (a.size[1] + b.size[1]) / 2 + clearance[1];
