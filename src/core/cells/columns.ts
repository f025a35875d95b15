import type { CellGrid } from '../geometry/cell-grid.js';
import { counting } from '../geometry/topology.js';
import type { Values } from '../geometry/values.js';
import { oncePer } from '../identity.js';
import { CellCursor } from './cell-cursor.js';
import { fieldsOf, gathered } from './fields.js';

const MOST_KEPT = 6;

/** The values at all the points of a grid, or at all its cells, which its surface has only some of. */
export class GridColumns {
  readonly #grid: CellGrid;
  readonly #isOfCells: boolean;
  readonly #kept = new Map<string, Values>();

  constructor(grid: CellGrid, isOfCells: boolean) {
    [this.#grid, this.#isOfCells] = [grid, isOfCells];
  }

  has(name: string): boolean {
    const field = fieldsOf(this.#grid).get(name);
    return field ? field.isOfCells === this.#isOfCells : !this.#isOfCells && /^[xyz]$/.test(name);
  }

  /** NaN for a value that it lacks. */
  column(name: string): Values {
    if (this.#kept.has(name)) return this.#kept.get(name)!;
    const grid = this.#grid;
    const count = this.#isOfCells ? new CellCursor(grid).count : grid.points.length / 3;
    if (!this.has(name)) return new Float32Array(count).fill(NaN);
    const axis = 'xyz'.indexOf(name);
    const coordinate = { isOfCells: false, Type: Float64Array, at: (point: number) => grid.points[point * 3 + axis] };
    const values = gathered(fieldsOf(grid).get(name) ?? coordinate, counting(count));
    if (this.#kept.size === MOST_KEPT) this.#kept.delete(this.#kept.keys().next().value!);
    this.#kept.set(name, values);
    return values;
  }
}

/** Those of the points, and those of the cells. */
export const columnsOf = oncePer((grid: CellGrid) => [new GridColumns(grid, false), new GridColumns(grid, true)]);
