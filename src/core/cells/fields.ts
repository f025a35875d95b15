import type { CellGrid, DataArray } from '../geometry/cell-grid.js';
import type { Values } from '../geometry/values.js';
import { oncePer } from '../identity.js';

/** One value of a grid: an array of single numbers, a part of a vector, or a vector's length. */
export interface Field {
  isOfCells: boolean;
  /** At a point or a cell. */
  at(index: number): number;
  /** An array that holds its numbers in full. */
  Type: new (length: number) => Values;
}

function lengthsOf({ values, components }: DataArray): Field['at'] {
  return (index) => {
    let sum = 0;
    for (let at = index * components, end = at + components; at < end; at++) sum += values[at] * values[at];
    return Math.sqrt(sum);
  };
}

/** By name: U is a vector's length, and its parts are U.x, U.y and U.z or, past three, U.0, U.1 and so on. */
export const fieldsOf = oncePer(({ pointData, cellData }: Pick<CellGrid, 'pointData' | 'cellData'>) => {
  const fields = new Map<string, Field>();
  for (const [arrays, isOfCells] of [
    [pointData, false],
    [cellData, true],
  ] as const) {
    for (const array of arrays) {
      const { values, components } = array;
      const stem = isOfCells && fields.has(array.name) ? `${array.name} (cells)` : array.name;
      let name = stem;
      for (let copy = 2; fields.has(name); copy++) name = `${stem} (${copy})`;
      const Type = values instanceof Float32Array || values.BYTES_PER_ELEMENT < 4 ? Float32Array : Float64Array;
      fields.set(name, { isOfCells, Type, at: components === 1 ? (index) => values[index] : lengthsOf(array) });
      for (let part = 0; components > 1 && part < components; part++) {
        const at = (index: number): number => values[index * components + part];
        fields.set(`${name}.${components > 3 ? part : 'xyz'[part]}`, { isOfCells, Type, at });
      }
    }
  }
  return fields;
});

/** A field at these points or cells. */
export function gathered({ at, Type }: Field, indices: ArrayLike<number>): Values {
  const values = new Type(indices.length);
  for (let i = 0; i < values.length; i++) values[i] = at(indices[i]);
  return values;
}
