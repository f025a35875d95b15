import { oncePer } from '../identity.js';
import { continuesFan } from './topology.js';
import type { Indices, ModelMesh } from './types.js';
import { weldByPosition } from './weld.js';

/** Marks each side that two of the triangles from `start` to `end` share. `placeOf` welds what a crease has split. */
function markShared(indices: Indices, placeOf: Uint32Array, start: number, end: number, diagonals: Uint8Array): void {
  const from = (corner: number): number => placeOf[indices[corner]];
  const to = (corner: number): number => from((corner - start) % 3 === 2 ? corner - 2 : corner + 1);
  const mark = (corner: number): void => {
    const side = (corner - start) % 3;
    diagonals[((corner - side) / 3) | 0] |= 1 << side;
  };
  // Nearly all polygons are quads, for which a search is quicker than a table.
  if (end - start === 6) {
    for (let first = start; first < start + 3; first++) {
      for (let second = start + 3; second < end; second++) {
        if (from(first) === to(second) && to(first) === from(second)) [first, second].forEach(mark);
      }
    }
    return;
  }
  const sides = new Set<number>();
  for (let corner = start; corner < end; corner++) sides.add(from(corner) * placeOf.length + to(corner));
  for (let corner = start; corner < end; corner++)
    if (sides.has(to(corner) * placeOf.length + from(corner))) mark(corner);
}

/**
 * The sides that only cut a polygon into triangles: for each triangle, at a third of its place in the indices, a bit for
 * each side. Nothing if the mesh has no polygons.
 */
export const diagonalsOf = oncePer(
  ({ indices, parts, streams, polygons, fanned }: ModelMesh): Uint8Array | undefined => {
    if (!polygons && !fanned) return undefined;
    const continues = (at: number): unknown => (polygons ? polygons[(at / 3) | 0] : continuesFan(indices, at));
    const placeOf = weldByPosition(streams.positions);
    const diagonals = new Uint8Array(Math.ceil(indices.length / 3));
    for (const { primitive, start, count } of parts) {
      for (let first = start, end; primitive === 'triangles' && first < start + count; first = end) {
        for (end = first + 3; end < start + count && continues(end);) end += 3;
        if (end - first > 3) markShared(indices, placeOf, first, end, diagonals);
      }
    }
    return diagonals;
  },
);
