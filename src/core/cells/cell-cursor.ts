import type { CellGrid, Cells, Numbers } from '../geometry/cell-grid.js';
import { CELL_TYPES, POLYHEDRON, VOXEL, type Face } from './cell-types.js';

/** A vertex, a line, a pixel and a voxel: the cells of a lattice of each dimension. */
const LATTICE_TYPES = [1, 3, 8, VOXEL];
const NO_FACES: Face[] = [];
const FACES = Array.from({ length: 256 }, (_, type) => CELL_TYPES[type]?.faces ?? NO_FACES);
const DIMENSIONS = Int8Array.from({ length: 256 }, (_, type) => CELL_TYPES[type]?.dimension ?? -1);

/** Stands on one cell of a grid at a time. The cell's points are `ids` from `start` to `end`. */
export class CellCursor {
  readonly count: number;
  readonly ids: Numbers;
  type = 0;
  start = 0;
  end = 0;
  readonly #list?: Cells;
  readonly #hidden?: Uint8Array;
  /** Of a lattice: its cells along i and j, the steps between points along j and k, and those to a cell's corners. */
  readonly #lattice = { columns: 1, rows: 1, row: 1, layer: 1, corners: [0], type: 0 };

  constructor({ cells, hidden }: Pick<CellGrid, 'cells' | 'hidden'>) {
    this.#hidden = hidden;
    if (!Array.isArray(cells)) {
      [this.#list, this.ids, this.count] = [cells, cells.connectivity, cells.types.length];
      return;
    }
    const [columns, rows, layers] = cells.map((count) => Math.max(count - 1, 1));
    const [, row, layer] = [1, cells[0], cells[0] * cells[1]];
    const steps = [1, row, layer].filter((_, axis) => cells[axis] > 1);
    const corners = steps.reduce((all, step) => [...all, ...all.map((corner) => corner + step)], [0]);
    this.#lattice = { columns, rows, row, layer, corners, type: LATTICE_TYPES[steps.length] };
    [this.ids, this.count, this.end] = [new Int32Array(8), columns * rows * layers, corners.length];
  }

  /** Returns the cell's dimension, or -1 if it is empty or hidden. */
  moveTo(cell: number): number {
    if (this.#hidden?.[cell]) return -1;
    const list = this.#list;
    if (list) {
      this.type = list.types[cell];
      this.start = list.offsets[cell];
      this.end = list.offsets[cell + 1];
    } else {
      const { columns, rows, row, layer, corners, type } = this.#lattice;
      const line = (cell / columns) | 0;
      const first = (cell % columns) + (line % rows) * row + ((line / rows) | 0) * layer;
      for (let i = 0; i < corners.length; i++) this.ids[i] = first + corners[i];
      this.type = type;
    }
    return DIMENSIONS[this.type];
  }

  /** As places from `start`. */
  get faces(): Face[] {
    if (this.type !== POLYHEDRON) return FACES[this.type];
    const faces: Face[] = [];
    for (let at = 1; this.start + at < this.end;) {
      const corners: number[] = [];
      for (let left = this.ids[this.start + at++]; left; left--) corners.push(at++);
      faces.push({ corners, ring: corners });
    }
    return faces;
  }

  /** The points at these places. A collapsed cell names one point twice running, and it counts once. */
  pointsAt(places: number[]): number[] {
    const points = places.map((place) => this.ids[this.start + place]);
    return points.filter((point, at) => point !== points[(at + 1) % points.length]);
  }
}
