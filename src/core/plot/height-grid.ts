import { indexArray } from '../geometry/topology.js';
import type { Indices } from '../geometry/types.js';
import { idOf, oncePer } from '../identity.js';
import type { Detail } from '../scene/drawables.js';
import type { Sliced } from '../sliced.js';
import type { Coloring } from './coloring.js';
import type { PlotMesh } from './plot-mesh.js';

/** In device pixels: the largest cell that may stand for several, and how far it may lie from the vertices that it skips. */
const [LARGEST_CELL, LARGEST_GAP] = [3, 0.25];
/** How far a part of a normal, and a level of the colour map, may then be from those at a skipped vertex. */
const [LARGEST_TILT, LARGEST_LEVEL] = [0.03, 1 / 256];

const ROWS_AT_A_TIME = 64;

/** 0, stride, 2 stride and so on, and the last. */
const linesOf = (count: number, stride: number): number[] =>
  Array.from({ length: Math.ceil((count - 1) / stride) + 1 }, (_, index) => Math.min(index * stride, count - 1));

/** Two triangles for each cell between those columns and rows of a grid. */
export function cellsBetween(width: number, height: number, stride = 1): Indices {
  const [columns, rows] = [linesOf(width, stride), linesOf(height, stride)];
  const indices = indexArray((columns.length - 1) * (rows.length - 1) * 6, width * height);
  for (let j = 1, at = 0; j < rows.length; j++) {
    const [below, above] = [rows[j - 1] * width, rows[j] * width];
    for (let i = 1; i < columns.length; i++, at += 6) {
      indices[at] = indices[at + 3] = below + columns[i - 1];
      indices[at + 1] = below + columns[i];
      indices[at + 2] = indices[at + 4] = above + columns[i];
      indices[at + 5] = above + columns[i - 1];
    }
  }
  return indices;
}

/** Coarse triangles by the fine ones, which the plots under a slider share. So the GPU keeps them too. */
const stridesOf = oncePer<Indices, Map<number, Indices>>(() => new Map());

/** The change of a number over two steps of `stride`, at the `index`-th of `count` even samples. Second order at the ends too. */
function changeAt(p: Float32Array, at: number, stride: number, index: number, count: number): number {
  if (index > 0 && index < count - 1) return p[at + stride] - p[at - stride];
  const inwards = index ? -stride : stride;
  const change = count > 2 ? 4 * p[at + inwards] - 3 * p[at] - p[at + 2 * inwards] : 2 * (p[at + inwards] - p[at]);
  return index ? -change : change;
}

/** The unit normals of a whole, even grid of heights, from the differences between each vertex's neighbours. */
export function* fillHeightNormals({ positions: p, normals }: PlotMesh, width: number): Sliced {
  const height = p.length / 3 / width;
  const across = (2 * (p[(width - 1) * 3] - p[0])) / (width - 1);
  const depth = (2 * (p[p.length - 2] - p[1])) / (height - 1);
  function fillRow(j: number): void {
    for (let i = 0, at = j * width * 3; i < width; i++, at += 3) {
      const x = -changeAt(p, at + 2, 3, i, width) * depth;
      const y = -changeAt(p, at + 2, width * 3, j, height) * across;
      const z = across * depth;
      const scale = 1 / Math.sqrt(x * x + y * y + z * z);
      normals[at] = x * scale || 0;
      normals[at + 1] = y * scale || 0;
      normals[at + 2] = z * scale || 0;
    }
  }
  for (let j = 0; j < height; j++) {
    fillRow(j);
    if (j % ROWS_AT_A_TIME === 0) yield;
  }
}

/**
 * A whole grid of heights, with x varying fastest. Where its cells are smaller than pixels, it is drawn from every few
 * vertices, but only if those give the same picture: one spike keeps all the cells.
 */
export class HeightGrid implements Detail {
  readonly #plot: PlotMesh;
  readonly #size: [width: number, height: number];
  readonly #errors = new WeakMap<object, Map<string, number>>();

  constructor(plot: PlotMesh, width: number) {
    this.#plot = plot;
    this.#size = [width, plot.positions.length / 3 / width];
  }

  indicesFor([x, y, z]: number[], coloring?: Coloring<object>): Indices | undefined {
    // Level lines show differences far smaller than any of the limits.
    if (coloring?.contourStep) return undefined;
    const { positions, normals, mesh } = this.#plot;
    const cell = Math.max((2 * x) / (this.#size[0] - 1), (2 * y) / (this.#size[1] - 1));
    for (let stride = 2 ** Math.floor(Math.log2(Math.min(LARGEST_CELL / cell, 64))); stride > 1; stride /= 2) {
      const isAlike =
        [0, 1, 2].every((axis) => this.#error(normals, stride, 3, axis, LARGEST_TILT) <= LARGEST_TILT) &&
        this.#error(positions, stride, 3, 2) * z <= LARGEST_GAP &&
        (!coloring ||
          this.#error(coloring, stride, 1, 0, levelGap(coloring), () => coloring.valuesOf(mesh)) <= levelGap(coloring));
      if (!isAlike) continue;
      const known = stridesOf(this.#plot.indices);
      if (!known.has(stride)) known.set(stride, cellsBetween(...this.#size, stride));
      return known.get(stride);
    }
    return undefined;
  }

  /** Stands for it in the key of a batch. */
  toJSON(): number {
    return idOf(this);
  }

  /**
   * The greatest difference between a vertex's value and what the coarser triangles give there. NaN if one is missing.
   * The search ends at the first that is over `enough`.
   */
  #error(
    owner: object,
    stride: number,
    step: number,
    offset: number,
    enough = Infinity,
    read = () => owner as ArrayLike<number>,
  ): number {
    const known = this.#errors.get(owner) ?? new Map<string, number>();
    const key = `${stride} ${offset}`;
    if (!known.has(key)) this.#errors.set(owner, known.set(key, this.#measure(read(), stride, step, offset, enough)));
    return known.get(key)!;
  }

  #measure(values: ArrayLike<number>, stride: number, step: number, offset: number, enough: number): number {
    const [width, height] = this.#size;
    const { positions } = this.#plot;
    const cellsAlong = (count: number, placeOf: (index: number) => number): [number, number, number][] =>
      Array.from({ length: count }, (_, index) => {
        const from = Math.floor(Math.min(index, count - 2) / stride) * stride;
        const to = Math.min(from + stride, count - 1);
        return [from, to, (placeOf(index) - placeOf(from)) / (placeOf(to) - placeOf(from))];
      });
    const columns = cellsAlong(width, (i) => positions[i * 3]);
    const rowStep = width * step;
    let greatest = 0;
    cellsAlong(height, (j) => positions[j * width * 3 + 1]).every(([from, to, v], j) => {
      const [below, above, own] = [from * rowStep + offset, to * rowStep + offset, j * rowStep + offset];
      let error = 0;
      for (let i = 0; i < width; i++) {
        const column = columns[i];
        const u = column[2];
        const first = values[below + column[0] * step];
        const last = values[above + column[1] * step];
        const corner = values[u > v ? below + column[1] * step : above + column[0] * step];
        const drawn = first + Math.max(u, v) * (corner - first) + Math.min(u, v) * (last - corner);
        error = Math.max(error, Math.abs(drawn - values[own + i * step]));
      }
      return (greatest = Math.max(greatest, error)) <= enough;
    });
    return greatest;
  }
}

const levelGap = ({ scale }: Coloring<object>): number => Math.abs(scale[1]) * LARGEST_LEVEL;
