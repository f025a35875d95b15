// A surface from the rows of a table: a grid if they form one in x and y, and else a Delaunay triangulation.
import Delaunator from 'delaunator';
import { gather } from '../data/data-table.js';
import { markUsed } from '../geometry/bounds.js';
import { indexArray } from '../geometry/topology.js';
import type { Indices } from '../geometry/types.js';
import { oncePer } from '../identity.js';
import { cutTriangles, valuesBetween, type Between } from './cut-rows.js';
import { cellsBetween, HeightGrid } from './height-grid.js';
import { addFaceNormals } from './lattice-surface.js';
import { extremesOf, MAX_SAMPLES, type Span } from './lattice.js';
import { normalizeAll, PlotMesh, texCoordsOver } from './plot-mesh.js';

/** The width of the grid, if the rows already run through a whole one with x rising fastest, as a matrix's do. */
function widthInOrder(x: Float64Array, y: Float64Array): number | undefined {
  let width = 1;
  while (x[width] > x[width - 1] && y[width] === y[0]) width++;
  if (width < 2 || width === x.length || x.length % width) return undefined;
  for (let at = width; at < x.length; at++) {
    if (x[at] !== x[at - width] || (at % width ? y[at] !== y[at - 1] : !(y[at] > y[at - 1]))) return undefined;
  }
  return width;
}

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

export interface RowSurface {
  plot: PlotMesh;
  /** A column's value at each vertex. */
  atVertices: (values: Float64Array, isText?: boolean) => Float64Array;
  /** How many rows are left out because another has the same x and y. */
  repeated: number;
}

function marking(rows: Uint32Array, length: number): Uint8Array {
  const marks = new Uint8Array(length);
  for (let i = 0; i < rows.length; i++) marks[rows[i]] = 1;
  return marks;
}

interface Triangulation {
  /** The row of each vertex. Left out, each row is the vertex of its number. */
  rows?: Uint32Array;
  indices: Indices;
  /** Of the grid, if the rows form one. */
  width?: number;
  repeated: number;
}

function triangulationOf([x, y]: Float64Array[], own: Uint32Array): Triangulation {
  const width = own.length === x.length ? widthInOrder(x, y) : undefined;
  if (width) return { indices: cellsBetween(width, x.length / width), width, repeated: 0 };
  const grid = (x.length <= MAX_SAMPLES ? gridOf(x, y) : undefined) ?? gridOf(x, y, own);
  if (grid) return { ...grid, indices: cellsOf(grid.width, grid.rows, marking(own, x.length)), repeated: 0 };
  const indices = triangulate(gather(x, own), gather(y, own));
  const used = markUsed(indices, own.length).reduce((sum, mark) => sum + mark, 0);
  return { rows: own, indices, repeated: used && own.length - used };
}

/** For each list of the rows that have a place, since a slider in `where` cuts one sheet again and again. */
const wholeSheet = oncePer((placed: Uint32Array, axes: Float64Array[]) => triangulationOf(axes, placed));

/** `placed` are the rows that have a place, `shown` those to draw, and `holds` says what is to be drawn between the two. */
export function surfaceThrough(
  axes: Float64Array[],
  placed: Uint32Array,
  shown = placed,
  holds?: (places: Between) => Float64Array,
): RowSurface {
  const limit = MAX_SAMPLES.toLocaleString('en');
  if (shown.length > MAX_SAMPLES)
    throw new RangeError(`it has ${shown.length.toLocaleString('en')} points, and the limit for a surface is ${limit}`);
  const whole = placed.length <= MAX_SAMPLES ? wholeSheet(placed, axes) : undefined;
  // Where the rows are several surfaces over the same x and y, as for several years, the condition chooses one.
  const isCut = shown !== placed && !!whole && !whole.repeated && !!holds;
  const {
    rows,
    width,
    repeated,
    indices: all,
  } = whole && (isCut || shown === placed) ? whole : triangulationOf(axes, shown);
  const { indices, rim } = isCut
    ? cutTriangles(all, rows ?? placed, marking(shown, axes[0].length), holds)
    : { indices: all, rim: undefined };
  const atVertices: RowSurface['atVertices'] = (values, isText) => {
    const own = gather(values, rows);
    if (!rim) return own;
    const joined = new Float64Array(own.length + rim.from.length);
    joined.set(own);
    joined.set(valuesBetween(values, rim, isText), own.length);
    return joined;
  };
  let [x, y, z] = axes.map((values) => atVertices(values));
  const isWhole = !!width && !rim && indices.length === (width - 1) * (x.length / width - 1) * 6;
  if (!isWhole) {
    const used = markUsed(indices, x.length);
    [x, y, z] = [x, y, z].map((values) => values.slice());
    for (let i = used.indexOf(0); i >= 0; i = used.indexOf(0, i + 1)) x[i] = y[i] = z[i] = NaN;
  }
  const plot = new PlotMesh({ x, y, z }, indices, !!width);
  if (isWhole) plot.detail = new HeightGrid(plot, width);
  addFaceNormals(plot);
  normalizeAll(plot.normals);
  const { min, max } = plot.bounds;
  plot.texCoords = texCoordsOver(
    [0, 1].map((axis) => ({ from: min[axis], to: max[axis] }) as Span),
    [x, y],
  );
  return { plot, atVertices, repeated };
}
