// A surface from the rows of a table: a grid if they form one in x and y, and else a Delaunay triangulation.
import Delaunator from 'delaunator';
import { gather } from '../data/data-table.js';
import { markUsed } from '../geometry/bounds.js';
import { indexArray } from '../geometry/topology.js';
import type { Indices } from '../geometry/types.js';
import { addFaceNormals } from './lattice-surface.js';
import { extremesOf, MAX_SAMPLES, type Span } from './lattice.js';
import { normalizeAll, PlotMesh } from './plot-mesh.js';

/** The row at each crossing of a grid, with x varying fastest. Nothing unless there is just one row at each. */
function gridOf(
  x: Float64Array,
  y: Float64Array,
  rows?: Uint32Array,
): { width: number; rows: Uint32Array } | undefined {
  const own = [x, y].map((values) => gather(values, rows));
  const { length } = own[0];
  const places = own.map((values) => {
    const different = new Set<number>();
    for (let i = 0; i < length && different.size <= length / 2; i++)
      if (values[i] !== values[i - 1]) different.add(values[i]);
    return new Map([...Float64Array.from(different).sort()].map((value, place) => [value, place]));
  });
  const [{ size: width }, { size: height }] = places;
  if (width < 2 || height < 2 || width * height !== length || places.some((line) => line.has(NaN))) return undefined;
  const grid = new Uint32Array(length).fill(-1);
  for (let i = 0; i < length; i++) grid[places[0].get(own[0][i])! + width * places[1].get(own[1][i])!] = rows?.[i] ?? i;
  return grid.includes(2 ** 32 - 1) ? undefined : { width, rows: grid };
}

/** A cell that lacks one corner keeps the triangle of the other three. */
function cellsOf(width: number, grid: Uint32Array, isShown: Uint8Array): Indices {
  const indices = indexArray(grid.length * 6, grid.length);
  const around = [0, 1, width + 1, width];
  const corners = [0, 0, 0, 0];
  let length = 0;
  for (let first = 0; first + width < grid.length; first++) {
    if ((first + 1) % width === 0) continue;
    let count = 0;
    for (let i = 0; i < 4; i++) if (isShown[grid[first + around[i]]]) corners[count++] = first + around[i];
    for (let last = 2; last < count; last++) {
      indices[length++] = corners[0];
      indices[length++] = corners[last - 1];
      indices[length++] = corners[last];
    }
  }
  return indices.subarray(0, length);
}

/** In a square, since x and y may have unlike units. */
function triangulate(x: Float64Array, y: Float64Array): Indices {
  const flat = new Float64Array(x.length * 2);
  [x, y].forEach((values, axis) => {
    const [low, high] = extremesOf(values);
    values.forEach((value, i) => (flat[i * 2 + axis] = (value - low) / (high - low) || 0));
  });
  // Its triangles run clockwise.
  return new Delaunator(flat).triangles.toReversed();
}

/** Gives the surface, and the row of each of its vertices. `shown` are the rows to draw. */
export function surfaceThrough(
  axes: Float64Array[],
  shown: Uint32Array,
): { plot: PlotMesh; rows: Uint32Array; repeated: number } {
  if (shown.length > MAX_SAMPLES)
    throw new RangeError(
      `it has ${shown.length.toLocaleString('en')} points, and the limit for a surface is ${MAX_SAMPLES.toLocaleString('en')}`,
    );
  const grid =
    (axes[0].length <= MAX_SAMPLES ? gridOf(axes[0], axes[1]) : undefined) ?? gridOf(axes[0], axes[1], shown);
  const rows = grid?.rows ?? shown;
  const [x, y, z] = axes.map((values) => gather(values, rows));
  const isShown = new Uint8Array(axes[0].length);
  for (let i = 0; i < shown.length; i++) isShown[shown[i]] = 1;
  const indices = grid ? cellsOf(grid.width, rows, isShown) : triangulate(x, y);
  const used = markUsed(indices, rows.length);
  let unused = 0;
  for (let i = used.indexOf(0); i >= 0; i = used.indexOf(0, i + 1), unused++) x[i] = y[i] = z[i] = NaN;
  const plot = new PlotMesh({ x, y, z }, indices, !!grid);
  addFaceNormals(plot);
  normalizeAll(plot.normals);
  const { min, max } = plot.bounds;
  plot.mapTexture(
    [0, 1].map((axis) => ({ from: min[axis], to: max[axis] }) as Span),
    [x, y],
  );
  return { plot, rows, repeated: grid || !indices.length ? 0 : unused };
}
