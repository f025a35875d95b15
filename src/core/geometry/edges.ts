import type { ModelMesh } from './types.js';

/** Calls `visit` with the corners of every triangle, and its place in the indices. */
export function forEachTriangle(
  { indices, parts }: ModelMesh,
  visit: (a: number, b: number, c: number, at: number) => void,
): void {
  for (const { primitive, start, count } of parts) {
    if (primitive !== 'triangles') continue;
    for (let i = start; i < start + count; i += 3) visit(indices[i], indices[i + 1], indices[i + 2], i);
  }
}

/**
 * Calls `visit` once for each edge, with how many more triangles run along it from `low` to `high` than back.
 * `welded` maps each vertex to the one that stands for it. Linear in time, however many edges meet at a vertex.
 * `diagonals` marks the sides to leave out, as `diagonalsOf` gives them.
 */
export function forEachEdge(
  data: ModelMesh,
  welded: Uint32Array | undefined,
  visit: (low: number, high: number, imbalance: number) => void,
  diagonals?: Uint8Array,
): void {
  const vertexCount = data.streams.positions.length / 3;
  const forEachSide = (side: (from: number, to: number) => void): void =>
    forEachTriangle(data, (a, b, c, at) => {
      if (welded) {
        a = welded[a];
        b = welded[b];
        c = welded[c];
      }
      if (a === b || b === c || c === a) return;
      const skipped = diagonals ? diagonals[(at / 3) | 0] : 0;
      if (!(skipped & 1)) side(a, b);
      if (!(skipped & 2)) side(b, c);
      if (!(skipped & 4)) side(c, a);
    });

  // A counting sort files each side under its lower vertex; the low bit of an entry holds its direction.
  const ends = new Uint32Array(vertexCount + 1);
  forEachSide((from, to) => ends[Math.min(from, to) + 1]++);
  for (let vertex = 0; vertex < vertexCount; vertex++) ends[vertex + 1] += ends[vertex];
  const sides = new Uint32Array(ends[vertexCount]);
  forEachSide((from, to) => (from < to ? (sides[ends[from]++] = to * 2) : (sides[ends[to]++] = from * 2 + 1)));

  const imbalance = new Int32Array(vertexCount);
  const visitedFrom = new Int32Array(vertexCount).fill(-1);
  for (let low = 0, start = 0; low < vertexCount; start = ends[low++]) {
    for (let i = start; i < ends[low]; i++) imbalance[sides[i] >>> 1] += sides[i] & 1 ? -1 : 1;
    for (let i = start; i < ends[low]; i++) {
      const high = sides[i] >>> 1;
      if (visitedFrom[high] === low) continue;
      visitedFrom[high] = low;
      visit(low, high, imbalance[high]);
      imbalance[high] = 0;
    }
  }
}
