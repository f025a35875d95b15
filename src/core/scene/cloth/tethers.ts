import type { ClothSheet } from './sheet.js';

/**
 * Keeps every vertex within its rest distance of an anchor. The weave alone passes a load on by a cell or two a
 * substep, so the cells beside a pin would stretch under the weight of all the rest.
 */
export class Tethers {
  /** For each vertex, its anchor's offset into the positions. */
  readonly #anchors: Int32Array;
  readonly #restSquared: Float64Array;
  readonly #sheet: ClothSheet;

  constructor(sheet: ClothSheet) {
    this.#sheet = sheet;
    this.#anchors = new Int32Array(sheet.count);
    this.#restSquared = new Float64Array(sheet.count);
  }

  tie(anchorOf: (vertex: number) => number): void {
    const { side, count } = this.#sheet;
    for (let vertex = 0; vertex < count; vertex++) {
      const anchor = anchorOf(vertex);
      const rows = Math.floor(vertex / side) - Math.floor(anchor / side);
      this.#anchors[vertex] = anchor * 3;
      this.#restSquared[vertex] = this.#sheet.restSquared((vertex % side) - (anchor % side), rows);
    }
  }

  /** `limit` is the longest that a tether may be, as a multiple of its rest length. */
  solve(limit: number, first = 0, end = this.#sheet.count): void {
    const anchors = this.#anchors;
    const restSquared = this.#restSquared;
    const p = this.#sheet.positions;
    const limitSquared = limit * limit;
    for (let vertex = first, i = first * 3; vertex < end; vertex++, i += 3) {
      const anchor = anchors[vertex];
      const x = p[i] - p[anchor];
      const y = p[i + 1] - p[anchor + 1];
      const z = p[i + 2] - p[anchor + 2];
      const squared = x * x + y * y + z * z;
      const allowed = restSquared[vertex] * limitSquared;
      if (squared <= allowed) continue;
      const excess = 1 - Math.sqrt(allowed / squared);
      p[i] -= x * excess;
      p[i + 1] -= y * excess;
      p[i + 2] -= z * excess;
    }
  }

  /** The longest tether, as a multiple of its rest length, among vertices whose mark is not zero. */
  longest(marks: Uint8Array): number {
    const anchors = this.#anchors;
    const restSquared = this.#restSquared;
    const p = this.#sheet.positions;
    let longest = 0;
    for (let vertex = 0, i = 0; vertex < marks.length; vertex++, i += 3) {
      if (!marks[vertex]) continue;
      const anchor = anchors[vertex];
      const squared = (p[i] - p[anchor]) ** 2 + (p[i + 1] - p[anchor + 1]) ** 2 + (p[i + 2] - p[anchor + 2]) ** 2;
      // Beside a pin that lies in a collider the ratio is huge, and says nothing about the cloth as a whole.
      longest = Math.max(longest, squared / Math.max(restSquared[vertex], (this.#sheet.size / 8) ** 2));
    }
    return Math.sqrt(longest);
  }
}
