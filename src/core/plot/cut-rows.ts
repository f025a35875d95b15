// Cuts the triangles between a table's rows back to where a condition holds.
import type { Indices } from '../geometry/types.js';

/** Vertices that lie between two rows, at a fraction of the way from the first to the second. */
export interface Between {
  from: number[];
  to: number[];
  fractions: Float64Array;
}

const BISECTIONS = 16;

/** A column's values at such vertices. Text is that of the nearer row. */
export const valuesBetween = (
  values: ArrayLike<number>,
  { from, to, fractions }: Between,
  isText = false,
): Float64Array =>
  fractions.map(
    (fraction, i) => values[from[i]] + (values[to[i]] - values[from[i]]) * (isText ? Math.round(fraction) : fraction),
  );

/** `rows` has the row of each vertex. The vertices on the rim are numbered after those. */
export function cutTriangles(
  indices: Indices,
  rows: Uint32Array,
  isShown: Uint8Array,
  holds: (places: Between) => Float64Array,
): { indices: Uint32Array; rim: Between } {
  const kept: number[] = [];
  const [from, to]: number[][] = [[], []];
  const onEdge = new Map<number, number>();
  const crossing = (inner: number, outer: number): number => {
    const key = inner * rows.length + outer;
    if (!onEdge.has(key)) {
      onEdge.set(key, rows.length + from.length);
      from.push(rows[inner]);
      to.push(rows[outer]);
    }
    return onEdge.get(key)!;
  };
  for (let first = 0; first < indices.length; first += 3) {
    const polygon: number[] = [];
    for (let corner = 0; corner < 3; corner++) {
      const [a, b] = [indices[first + corner], indices[first + ((corner + 1) % 3)]];
      if (isShown[rows[a]]) polygon.push(a);
      if (isShown[rows[a]] !== isShown[rows[b]]) polygon.push(isShown[rows[a]] ? crossing(a, b) : crossing(b, a));
    }
    for (let last = 2; last < polygon.length; last++) kept.push(polygon[0], polygon[last - 1], polygon[last]);
  }
  const rim = { from, to, fractions: new Float64Array(from.length).fill(0.5) };
  for (let round = 2; from.length && round < BISECTIONS + 2; round++) {
    const results = holds(rim);
    rim.fractions = rim.fractions.map((fraction, i) => fraction + (results[i] ? 1 : -1) / 2 ** round);
  }
  return { indices: Uint32Array.from(kept), rim };
}
