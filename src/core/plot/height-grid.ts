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

/** The change of a number over two steps of `stride`, at the first or the last of `count` even samples, to second order. */
function changeAtEnd(p: Float32Array, at: number, stride: number, index: number, count: number): number {
  const inwards = index ? -stride : stride;
  const change = count > 2 ? 4 * p[at + inwards] - 3 * p[at] - p[at + 2 * inwards] : 2 * (p[at + inwards] - p[at]);
  return index ? -change : change;
}

/** The unit normals of a whole, even grid of heights, from the differences between each vertex's neighbours. */
export function* fillHeightNormals({ positions: p, normals }: PlotMesh, width: number): Sliced {
  const height = p.length / 3 / width;
  const across = (2 * (p[(width - 1) * 3] - p[0])) / (width - 1);
  const depth = (2 * (p[p.length - 2] - p[1])) / (height - 1);
  const z = across * depth;
  function fillRow(j: number): void {
    const rowStep = width * 3;
    const isInner = j > 0 && j < height - 1;
    for (let i = 0, at = j * rowStep; i < width; i++, at += 3) {
      const x = -depth * (i > 0 && i < width - 1 ? p[at + 5] - p[at - 1] : changeAtEnd(p, at + 2, 3, i, width));
      const y =
        -across * (isInner ? p[at + 2 + rowStep] - p[at + 2 - rowStep] : changeAtEnd(p, at + 2, rowStep, j, height));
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
  readonly #errors = new WeakMap<object, Map<number, number>>();

  constructor(plot: PlotMesh, width: number) {
    this.#plot = plot;
    this.#size = [width, plot.positions.length / 3 / width];
  }

  indicesFor([x, y, z]: number[], coloring?: Coloring<object>): Indices | undefined {
    // Level lines show differences far smaller than any of the limits.
    if (coloring?.contourStep) return undefined;
    const { positions, normals, mesh, columns, halfSize } = this.#plot;
    const cell = Math.max((2 * x) / (this.#size[0] - 1), (2 * y) / (this.#size[1] - 1));
    for (let stride = 2 ** Math.floor(Math.log2(Math.min(LARGEST_CELL / cell, 64))); stride > 1; stride /= 2) {
      if (!(this.#error(normals, stride, LARGEST_TILT) <= LARGEST_TILT)) continue;
      const gap = this.#error(positions, stride);
      if (!(gap * z <= LARGEST_GAP)) continue;
      const values = coloring?.valuesOf(mesh);
      const colorGap = values && (values === columns.z ? gap * halfSize[2] : this.#error(values, stride));
      if (coloring && !(colorGap! <= levelGap(coloring))) continue;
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
   * The greatest difference between a vertex's numbers and what the coarser triangles give there. NaN if one is missing.
   * The search ends at the first row that is over `enough`.
   */
  #error(values: ArrayLike<number>, stride: number, enough = Infinity): number {
    const known = this.#errors.get(values) ?? new Map<number, number>();
    if (!known.has(stride)) this.#errors.set(values, known.set(stride, this.#measure(values, stride, enough)));
    return known.get(stride)!;
  }

  #measure(values: ArrayLike<number>, stride: number, enough: number): number {
    const [width, height] = this.#size;
    const { positions } = this.#plot;
    const step = values.length / (width * height);
    // Of a position, only the height can differ.
    const firstPart = values === positions ? 2 : 0;
    const across = fractionsAlong(width, stride, (i) => positions[i * 3]);
    const along = fractionsAlong(height, stride, (j) => positions[j * width * 3 + 1]);
    const rowStep = width * step;
    let greatest = 0;
    for (let row = 0; row < height && greatest <= enough; row++) {
      const from = cellStart(row, height, stride);
      const to = Math.min(from + stride, height - 1);
      for (let part = firstPart; part < step; part++) {
        const [below, own, above] = [from * rowStep + part, row * rowStep + part, to * rowStep + part];
        greatest = Math.max(greatest, errorOfRow(values, step, below, own, above, along[row], across, stride));
      }
    }
    return greatest;
  }
}

/** A row starts at `own`, and lies the fraction `v` of the way between the coarse rows that start at `below` and `above`. */
function errorOfRow(
  values: ArrayLike<number>,
  step: number,
  below: number,
  own: number,
  above: number,
  v: number,
  across: Float64Array,
  stride: number,
): number {
  const last = across.length - 1;
  let error = 0;
  let sum = 0;
  let lowLeft = values[below];
  let highLeft = values[above];
  for (let left = 0, i = 0; left < last; left += stride) {
    const right = Math.min(left + stride, last);
    const lowRight = values[below + right * step];
    const highRight = values[above + right * step];
    for (const end = right === last ? last + 1 : right; i < end; i++) {
      const u = across[i];
      const drawn =
        u > v
          ? lowLeft + u * (lowRight - lowLeft) + v * (highRight - lowRight)
          : lowLeft + v * (highLeft - lowLeft) + u * (highRight - highLeft);
      const difference = Math.abs(drawn - values[own + i * step]);
      if (difference > error) error = difference;
      sum += difference;
    }
    lowLeft = lowRight;
    highLeft = highRight;
  }
  return Number.isNaN(sum) ? NaN : error;
}

/** The first of `count` lines of the coarse cell that a line is in. */
const cellStart = (index: number, count: number, stride: number): number =>
  Math.floor(Math.min(index, count - 2) / stride) * stride;

/** How far each line lies across its coarse cell. */
const fractionsAlong = (count: number, stride: number, placeOf: (index: number) => number): Float64Array =>
  new Float64Array(count).map((_, index) => {
    const from = cellStart(index, count, stride);
    return (placeOf(index) - placeOf(from)) / (placeOf(Math.min(from + stride, count - 1)) - placeOf(from));
  });

const levelGap = ({ scale }: Coloring<object>): number => Math.abs(scale[1]) * LARGEST_LEVEL;
