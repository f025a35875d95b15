import type { CellGrid } from '../../geometry/cell-grid.js';
import { weldByPosition } from '../../geometry/weld.js';

/**
 * For each point, the same point of an earlier piece, or else itself. Points count as the same if their places and all
 * their values are. Those within one piece stay apart, since they may be the two sides of a crack.
 */
export function sharedPoints(
  { points, pointData }: Pick<CellGrid, 'points' | 'pointData'>,
  counts: number[],
): Uint32Array {
  const near = new Float32Array(points.length);
  for (let at = 0; at < near.length; at++) near[at] = points[at] - points[at % 3];
  const first = weldByPosition(near);
  const arrays = [{ values: points, components: 3 }, ...pointData];
  const isSame = (a: number, b: number): boolean =>
    arrays.every(({ values, components }) => {
      for (let part = 0; part < components; part++) {
        const [one, other] = [values[a * components + part], values[b * components + part]];
        if (one !== other && !Object.is(one, other)) return false;
      }
      return true;
    });
  let start = 0;
  for (const count of counts) {
    for (let point = start; point < start + count; point++)
      if (first[point] >= start || !isSame(point, first[point])) first[point] = point;
    start += count;
  }
  return first;
}
