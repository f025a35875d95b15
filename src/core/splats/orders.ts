import type { Vec3 } from '../geometry/types.js';
import { distance } from '../math.js';
import { sortSplats } from './sort.js';

/** `towards` is the direction to the eye, in the space of the splats. */
export type Sort = (towards: Vec3) => Promise<Uint32Array>;

interface Order {
  towards: Vec3;
  indices: Uint32Array;
}

/** One for the screen, and one for an export that looks from elsewhere. */
const KEPT = 2;
const SAME = 1e-6;

/** The latest orders of one tag's splats. An order depends only on the direction of the view. */
export class Orders {
  #orders: Order[] = [];
  #sorting?: Promise<void>;
  readonly #positions: Float32Array;
  readonly #sort: Sort;

  constructor(positions: Float32Array, sort: Sort) {
    this.#positions = positions;
    this.#sort = sort;
  }

  get isEmpty(): boolean {
    return !this.#orders.length;
  }

  /** Returns a promise while the order for that direction is on its way. */
  prepare(towards: Vec3): Promise<void> | undefined {
    if (this.#orders.some((order) => distance(order.towards, towards) < SAME)) return undefined;
    if (this.#sorting) return this.#sorting.then(() => this.prepare(towards));
    return (this.#sorting = this.#sort(towards)
      .then((indices) => void (this.#orders = [{ towards, indices }, ...this.#orders].slice(0, KEPT)))
      .finally(() => (this.#sorting = undefined)));
  }

  /** The best that there is. Only printing, which cannot wait, comes here before the first sort has ended. */
  nearest(towards: Vec3): Uint32Array {
    if (this.isEmpty) this.#orders = [{ towards, indices: sortSplats(this.#positions, towards) }];
    const off = (order: Order): number => distance(order.towards, towards);
    return this.#orders.reduce((best, order) => (off(order) < off(best) ? order : best)).indices;
  }
}
