import type { DataArray, Numbers } from '../../geometry/cell-grid.js';
import type { Vec3 } from '../../geometry/types.js';
import { multiply, translation } from '../../math.js';
import { cellsInLattice, pointsInLattice, type Dataset } from './dataset.js';

/** The pieces of a lattice as one, if they fill a box and have the same arrays. `firsts` are where their extents start. */
export function joinLattices(pieces: Dataset[], firsts: number[][]): Dataset[] {
  const [first] = pieces;
  const low = [0, 1, 2].map((axis) => firsts.reduce((least, each) => Math.min(least, each[axis]), Infinity));
  const starts = firsts.map((each) => each.map((index, axis) => index - low[axis]));
  const size = [0, 1, 2].map((axis) =>
    pieces.reduce((most, piece, index) => Math.max(most, starts[index][axis] + piece.size![axis]), 0),
  ) as Vec3;
  const layoutOf = ({ pointData, cellData }: Dataset): string =>
    JSON.stringify([pointData, cellData].map((arrays) => arrays.map(({ name, components }) => [name, components])));
  const cells = pieces.reduce((sum, piece) => sum + cellsInLattice(piece.size!), 0);
  if (cells < cellsInLattice(size) || pieces.some((piece) => layoutOf(piece) !== layoutOf(first))) return pieces;

  /** `shape` gives the counts of an array's items from those of the points. */
  function pasted(
    arrayOf: (piece: Dataset) => Numbers,
    width: number,
    shape: (size: number[]) => number[],
    from = starts,
  ): Numbers {
    const whole = shape(size);
    const all = new (arrayOf(first).constructor as new (length: number) => Numbers)(pointsInLattice(whole) * width);
    pieces.forEach((piece, index) => {
      const [[columns, rows, layers], [i, j, k]] = [shape(piece.size!), from[index]];
      for (let row = 0; row < rows * layers; row++) {
        const run = arrayOf(piece).subarray(row * columns * width, (row + 1) * columns * width);
        const at = (((k + Math.floor(row / rows)) * whole[1] + j + (row % rows)) * whole[0] + i) * width;
        if (at + run.length <= all.length) all.set(run, at);
      }
    });
    return all;
  }
  const ofPoints = (counts: number[]): number[] => counts;
  const ofCells = (counts: number[]): number[] => counts.map((count) => Math.max(count - 1, 1));
  const joined = (kind: 'pointData' | 'cellData', shape: typeof ofPoints): DataArray[] =>
    first[kind].map((array, index) => ({
      ...array,
      values: pasted((piece) => piece[kind][index].values, array.components, shape),
    }));
  const planesAlong = (axis: number): Numbers =>
    pasted(
      (piece) => piece.planes![axis],
      1,
      (counts) => [counts[axis], 1, 1],
      starts.map((start) => [start[axis], 0, 0]),
    );
  return [
    {
      size,
      points: first.points && pasted((piece) => piece.points!, 3, ofPoints),
      planes: first.planes && [0, 1, 2].map(planesAlong),
      affine: first.affine && multiply(first.affine, translation(starts[0].map((index) => -index) as Vec3)),
      pointData: joined('pointData', ofPoints),
      cellData: joined('cellData', ofCells),
    },
  ];
}
