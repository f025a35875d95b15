import { GrowingArray } from '../formats/growing-array.js';
import type { CellGrid } from '../geometry/cell-grid.js';
import { CellCursor } from './cell-cursor.js';

/** An open face is a run of numbers: its lowest point and the lower of that one's neighbours, its place, and a link. */
const [LOWEST, NEIGHBOUR, CELL, FACE, NEXT, RUN] = [0, 1, 2, 3, 4, 5];

type Visit = (cell: number, face: number) => void;

function visitSidesOfLattice(size: number[], visit: Visit): void {
  const [columns, rows, layers] = size.map((count) => count - 1);
  for (let k = 0; k < layers; k++) {
    for (let j = 0; j < rows; j++) {
      const first = (k * rows + j) * columns;
      visit(first, 0);
      visit(first + columns - 1, 1);
      [j === 0, j === rows - 1, k === 0, k === layers - 1].forEach((isOuter, side) => {
        for (let i = 0; isOuter && i < columns; i++) visit(first + i, side + 2);
      });
    }
  }
}

/**
 * Visits the faces that only one solid cell has. A face is known by its lowest point and the two beside it. It waits in
 * a table until its twin comes, so only the front between the cells seen and those to come takes memory.
 */
export function visitOuterFaces(grid: CellGrid, visit: Visit): void {
  if (Array.isArray(grid.cells) && !grid.hidden) return visitSidesOfLattice(grid.cells, visit);
  const cursor = new CellCursor(grid);
  const { ids } = cursor;
  // By the sum of the three points, which keeps neighbours near each other in memory.
  const heads = new Int32Array(grid.points.length);
  const open = new GrowingArray(Int32Array);
  open.add(RUN);
  let { values } = open;
  let free = 0;
  for (let cell = 0; cell < cursor.count; cell++) {
    if (cursor.moveTo(cell) < 3) continue;
    const { faces, start } = cursor;
    for (let face = 0; face < faces.length; face++) {
      const { corners } = faces[face];
      let lowest: number, before: number, after: number;
      if (corners.length === 3) {
        const a = ids[start + corners[0]];
        const b = ids[start + corners[1]];
        const c = ids[start + corners[2]];
        lowest = Math.min(a, b, c);
        after = Math.max(a, b, c);
        before = a + b + c - lowest - after;
        if (before === lowest) continue;
      } else {
        const size = corners.length;
        let place = 0;
        for (let i = 1; i < size; i++) if (ids[start + corners[i]] < ids[start + corners[place]]) place = i;
        lowest = before = after = ids[start + corners[place]];
        for (let i = 1; i < size && after === lowest; i++) after = ids[start + corners[(place + i) % size]];
        for (let i = 1; i < size && before === lowest; i++) before = ids[start + corners[(place + size - i) % size]];
      }
      // It has collapsed to a line.
      if (before === after) continue;
      const sum = lowest + before + after;
      const neighbour = Math.min(before, after);
      let last = 0;
      let at = heads[sum];
      for (; at && (values[at + LOWEST] !== lowest || values[at + NEIGHBOUR] !== neighbour); at = values[at + NEXT])
        last = at;
      if (at) {
        if (last) values[last + NEXT] = values[at + NEXT];
        else heads[sum] = values[at + NEXT];
        values[at + CELL] = -1;
        values[at + NEXT] = free;
        free = at;
        continue;
      }
      at = free || open.add(RUN);
      values = open.values;
      free = values[at + NEXT];
      values[at + LOWEST] = lowest;
      values[at + NEIGHBOUR] = neighbour;
      values[at + CELL] = cell;
      values[at + FACE] = face;
      values[at + NEXT] = heads[sum];
      heads[sum] = at;
    }
  }
  for (let at = RUN; at < open.length; at += RUN)
    if (values[at + CELL] >= 0) visit(values[at + CELL], values[at + FACE]);
}
