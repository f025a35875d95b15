import type { ClothSheet } from './sheet.js';

/** Vertices along a side of a patch. */
const SIDE = 8;

/** Six numbers: the least x, y and z, and then the greatest. */
export type Box = Float64Array;

export const newBox = (): Box => new Float64Array(6);

export const emptyBox = (box: Box): Box => box.fill(Infinity, 0, 3).fill(-Infinity, 3);

const overlap = (a: Box, b: Box): boolean =>
  a[0] <= b[3] && b[0] <= a[3] && a[1] <= b[4] && b[1] <= a[4] && a[2] <= b[5] && b[2] <= a[5];

function enclose(outer: Box, inner: Box): void {
  for (let axis = 0; axis < 3; axis++) {
    outer[axis] = Math.min(outer[axis], inner[axis]);
    outer[3 + axis] = Math.max(outer[3 + axis], inner[3 + axis]);
  }
}

/** A square of the cloth's vertices. */
export interface Patch<Item> {
  box: Box;
  /** The first vertex of each of its rows. */
  starts: number[];
  width: number;
  /** What may touch it. */
  near: Item[];
}

/** The cloth in patches, so that a collider is tried only on the vertices that are near it. */
export class Patches<Item> {
  readonly all: Patch<Item>[];
  readonly #bands: { box: Box; patches: Patch<Item>[] }[];
  readonly #whole = newBox();
  readonly #sheet: ClothSheet;

  constructor(sheet: ClothSheet) {
    this.#sheet = sheet;
    const { side } = sheet;
    const firsts = Array.from({ length: Math.ceil(side / SIDE) }, (_, index) => index * SIDE);
    this.#bands = firsts.map((row) => ({
      box: newBox(),
      patches: firsts.map((column) => ({
        box: newBox(),
        starts: Array.from({ length: Math.min(SIDE, side - row) }, (_, down) => (row + down) * side + column),
        width: Math.min(SIDE, side - column),
        near: [],
      })),
    }));
    this.all = this.#bands.flatMap(({ patches }) => patches);
  }

  /** Puts each box round where its vertices are and were, and forgets what was near. */
  fit(): void {
    emptyBox(this.#whole);
    for (const { box, patches } of this.#bands) {
      emptyBox(box);
      for (const patch of patches) {
        this.#fitPatch(patch);
        enclose(box, patch.box);
      }
      enclose(this.#whole, box);
    }
  }

  /** Lists an item with the patches that its box meets. True if there is one. */
  add(item: Item, reach: Box): boolean {
    if (!overlap(this.#whole, reach)) return false;
    let isNear = false;
    for (const { box, patches } of this.#bands) {
      if (!overlap(box, reach)) continue;
      for (const patch of patches) if (overlap(patch.box, reach)) isNear = patch.near.push(item) > 0;
    }
    return isNear;
  }

  #fitPatch({ box, starts, width, near }: Patch<Item>): void {
    const { positions, previous } = this.#sheet;
    near.length = 0;
    for (let axis = 0; axis < 3; axis++) {
      let [low, high] = [Infinity, -Infinity];
      for (const start of starts) {
        for (let i = start * 3 + axis, end = i + width * 3; i < end; i += 3) {
          const now = positions[i];
          const before = previous[i];
          if (now < low) low = now;
          if (now > high) high = now;
          if (before < low) low = before;
          if (before > high) high = before;
        }
      }
      box[axis] = low;
      box[3 + axis] = high;
    }
  }
}
