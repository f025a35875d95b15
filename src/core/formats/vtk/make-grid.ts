import { CellCursor } from '../../cells/cell-cursor.js';
import { CELL_TYPES, nameOfType, POLYHEDRON } from '../../cells/cell-types.js';
import type { CellGrid, Cells, DataArray } from '../../geometry/cell-grid.js';
import { MAX_GRID_POINTS, MAX_POLYHEDRON_CORNERS, MAX_VTK_VALUES } from '../limits.js';
import { counted, indexOutOfRange, type ModelFile } from '../model-file.js';
import { concatenated, joinedCells, pointsInLattice, type Dataset } from './dataset.js';
import { sharedPoints } from './join-pieces.js';

const GHOSTS = 'vtkGhostType';
/** The bits of a cell that another piece has too, and of one that is blanked. */
const DUPLICATE_OR_HIDDEN = 1 | 32;
const HIDDEN_POINT = 2;

function pointsOf({ points, size, affine, planes }: Dataset): CellGrid['points'] {
  if (!affine && !planes)
    return points instanceof Float32Array || points instanceof Float64Array ? points : new Float64Array(points!);
  const all = new Float64Array(pointsInLattice(size!) * 3);
  for (let k = 0, at = 0; k < size![2]; k++) {
    for (let j = 0; j < size![1]; j++) {
      for (let i = 0; i < size![0]; i++) {
        for (let axis = 0; axis < 3; axis++) {
          all[at++] = affine
            ? affine[axis] * i + affine[4 + axis] * j + affine[8 + axis] * k + affine[12 + axis]
            : planes![axis][axis ? (axis === 1 ? j : k) : i];
        }
      }
    }
  }
  return all;
}

/** Refuses cells that are not what their type says, and gives each point its number in `numbers`, if any. */
function checkedCells(
  file: ModelFile,
  { types, offsets, connectivity }: Cells,
  points: number,
  numbers?: Uint32Array,
): Cells {
  const ids = connectivity instanceof Int32Array ? connectivity : new Int32Array(connectivity.length);
  const take = (start: number, end: number): void => {
    for (let at = start; at < end; at++) {
      const point = connectivity[at];
      if (point >>> 0 !== point || point >= points) throw file.error(indexOutOfRange(point, points, 'point', 'points'));
      ids[at] = numbers ? numbers[point] : point;
    }
  };
  const damaged = (cell: number, cause: string): Error => file.error(`it is damaged: cell ${cell} ${cause}`);
  const starts = new Int32Array(offsets);
  const unknown = new Map<number, number>();
  for (let cell = 0; cell < types.length; cell++) {
    const start = starts[cell];
    const end = starts[cell + 1];
    if (end !== offsets[cell + 1] || start < 0 || end < start || end > ids.length)
      throw damaged(cell, 'lies outside the list of cells');
    const type = CELL_TYPES[types[cell]];
    if (!type) unknown.set(types[cell], (unknown.get(types[cell]) ?? 0) + 1);
    else if (type.points && type.points !== end - start)
      throw damaged(cell, `has ${counted(end - start, 'point')}, but its type, ${types[cell]}, has ${type.points}`);
    else if (types[cell] !== POLYHEDRON) take(start, end);
    else {
      if (end - start > MAX_POLYHEDRON_CORNERS)
        throw file.error(
          `the faces of cell ${cell} have more than the limit of ${counted(MAX_POLYHEDRON_CORNERS, 'corner')}`,
        );
      let [at, faces] = [start + 1, 0];
      for (; at < end && (ids[at] = connectivity[at]) >= 3 && at + ids[at] < end; faces++)
        take(at + 1, (at += ids[at] + 1));
      if (at !== end || faces !== connectivity[start]) throw damaged(cell, 'is a polyhedron whose faces do not add up');
    }
  }
  const named = [...unknown]
    .map(([type, count]) => `${counted(count, 'cell')} of the type ${nameOfType(type)}`)
    .join(', ');
  if (named && types.every((type) => !CELL_TYPES[type]))
    throw file.error(`it has only cells that are not read: ${named}`);
  if (named) file.warn(`cells that are not read are left out: ${named}`);
  return { types, offsets: starts, connectivity: ids };
}

function listedCells(size: NonNullable<Dataset['size']>): Cells {
  const cursor = new CellCursor({ cells: size });
  const { count, end, ids } = cursor;
  const connectivity = new Int32Array(count * end);
  for (let cell = 0; cell < count; cell++) {
    cursor.moveTo(cell);
    connectivity.set(ids.subarray(0, end), cell * end);
  }
  const offsets = new Int32Array(count + 1).map((_, cell) => cell * end);
  return { types: new Uint8Array(count).fill(cursor.type), offsets, connectivity };
}

/** An array that some pieces lack has no value there. */
function joinedArrays(pieces: DataArray[][], counts: number[]): DataArray[] {
  if (pieces.length === 1) return pieces[0];
  const keyOf = ({ name, components }: DataArray): string => `${components} ${name}`;
  return [...new Map(pieces.flat().map((array) => [keyOf(array), array]))].map(([key, array]) => {
    const runs = pieces.map(
      (own, piece) =>
        own.find((each) => keyOf(each) === key)?.values ?? new Float32Array(counts[piece] * array.components).fill(NaN),
    );
    return { ...array, values: concatenated(runs) };
  });
}

function withoutGhosts(grid: CellGrid): CellGrid {
  const [ofPoints, ofCells] = [grid.pointData, grid.cellData].map(
    (arrays) => arrays.find(({ name }) => name === GHOSTS)?.values,
  );
  if (!ofPoints && !ofCells) return grid;
  const cursor = new CellCursor(grid);
  const hidden = new Uint8Array(cursor.count).map((_, cell) => {
    let flags = (ofCells?.[cell] ?? 0) & DUPLICATE_OR_HIDDEN;
    if (!ofPoints || !Array.isArray(grid.cells)) return flags;
    cursor.moveTo(cell);
    for (let at = 0; at < cursor.end; at++) flags |= ofPoints[cursor.ids[at]] & HIDDEN_POINT;
    return flags;
  });
  const [pointData, cellData] = [grid.pointData, grid.cellData].map((arrays) =>
    arrays.filter(({ name }) => name !== GHOSTS),
  );
  return { ...grid, pointData, cellData, hidden };
}

/** The pieces of a dataset as one grid, whose cells are all sound. */
export function makeGrid(file: ModelFile, all: Dataset[]): CellGrid {
  const countOf = ({ size, points }: Dataset): number => (size ? pointsInLattice(size) : points!.length / 3);
  const pieces = all.filter(countOf);
  const counts = pieces.map(countOf);
  const [first] = pieces;
  if (!first) throw file.error('the model is empty: it has no points');
  if (counts.reduce((sum, count) => sum + count) > MAX_GRID_POINTS)
    throw file.error(
      `it has more than the limit of ${counted(MAX_GRID_POINTS, 'point')}${first.affine ? '. Show it in <scene-volume>' : ''}`,
    );
  const arrays = pieces.flatMap(({ pointData, cellData }) => [...pointData, ...cellData]);
  if (
    [...new Map(arrays.map(({ name, components }) => [name, components])).values()].reduce(
      (sum, count) => sum + count,
      0,
    ) > MAX_VTK_VALUES
  )
    throw file.error(`its arrays have more than the limit of ${counted(MAX_VTK_VALUES, 'component')} in all`);
  if (pieces.length === 1) {
    const cells = first.size ?? checkedCells(file, first.cells!, counts[0]);
    return withoutGhosts({ points: pointsOf(first), cells, pointData: first.pointData, cellData: first.cellData });
  }
  const points = concatenated(pieces.map(pointsOf)) as CellGrid['points'];
  const pointData = joinedArrays(
    pieces.map((piece) => piece.pointData),
    counts,
  );
  const numbers = sharedPoints({ points, pointData: pointData.filter(({ name }) => name !== GHOSTS) }, counts);
  let start = 0;
  const lists = pieces.map(({ cells, size }, piece) =>
    checkedCells(file, cells ?? listedCells(size!), counts[piece], numbers.subarray(start, (start += counts[piece]))),
  );
  return withoutGhosts({
    points,
    cells: joinedCells(lists),
    pointData,
    cellData: joinedArrays(
      pieces.map(({ cellData }) => cellData),
      lists.map(({ types }) => types.length),
    ),
  });
}
