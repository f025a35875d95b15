import type { Cells, DataArray, Numbers } from '../../geometry/cell-grid.js';
import type { Vec3 } from '../../geometry/types.js';
import type { Mat4 } from '../../math.js';
import { counted, quote, type ModelFile } from '../model-file.js';

/** What a VTK file holds, or one piece of it. */
export interface Dataset {
  points?: Numbers;
  cells?: Cells;
  /** Of a lattice: its points along i, j and k. */
  size?: Vec3;
  /** Of image data: from the index of a point to the world. */
  affine?: Mat4;
  /** Of a rectilinear grid: the places of its planes along x, y and z. */
  planes?: Numbers[];
  /** The active scalars come first. */
  pointData: DataArray[];
  cellData: DataArray[];
}

export const pointsInLattice = ([i, j, k]: number[]): number => i * j * k;
export const cellsInLattice = (size: number[]): number =>
  size.reduce((product, count) => product * (count > 1 ? count - 1 : count), 1);

/** `direction` is by rows, and `first` is the index at which the extent starts. */
export function affineOf(
  origin: number[],
  spacing: number[],
  direction = [1, 0, 0, 0, 1, 0, 0, 0, 1],
  first = [0, 0, 0],
): Mat4 {
  const axes = spacing.map((step, axis) => [0, 1, 2].map((row) => direction[row * 3 + axis] * step));
  const corner = origin.map((start, row) => axes.reduce((sum, axis, index) => sum + axis[row] * first[index], start));
  return [...axes.flatMap((axis) => [...axis, 0]), ...corner, 1];
}

export function checkLength(file: ModelFile, name: string, { length }: Numbers, needed: number): void {
  if (length === needed) return;
  throw file.error(
    `the array ${quote(name)} has ${counted(length, 'number')}, but needs ${needed.toLocaleString('en-US')}`,
  );
}

/** Arrays end to end, in a type that holds them all. */
export function concatenated(arrays: Numbers[]): Numbers {
  const isAlike = arrays.every(({ constructor }) => constructor === arrays[0].constructor);
  const Type = (isAlike ? arrays[0].constructor : Float64Array) as new (length: number) => Numbers;
  const all = new Type(arrays.reduce((sum, { length }) => sum + length, 0));
  arrays.reduce((at, array) => (all.set(array, at), at + array.length), 0);
  return all;
}

export function joinedCells(lists: Cells[]): Cells {
  if (lists.length === 1) return lists[0];
  const types = new Uint8Array(lists.reduce((sum, each) => sum + each.types.length, 0));
  const offsets = new Float64Array(types.length + 1);
  let [cell, start] = [0, 0];
  for (const list of lists) {
    types.set(list.types, cell);
    for (let i = 1; i <= list.types.length; i++) offsets[++cell] = start + list.offsets[i];
    start += list.connectivity.length;
  }
  const connectivity = lists.length ? concatenated(lists.map((each) => each.connectivity)) : new Int32Array();
  return { types, offsets, connectivity };
}

/** The type of the cells in each list of polygonal data, in the order that their cell data has. */
export const POLY_TYPES = { Verts: 2, Lines: 4, Polys: 7, Strips: 6 };

/** A number that is no type must not wrap round to one that is. */
export function asCellTypes(file: ModelFile, types: Numbers): Uint8Array {
  const bytes = new Uint8Array(types);
  for (let i = 0; i < types.length; i++) {
    if (bytes[i] !== types[i]) throw file.error(`it is damaged: ${types[i]} is no type of cell`);
  }
  return bytes;
}
