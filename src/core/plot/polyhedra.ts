export interface Face {
  /** Its vertices, anticlockwise from outside. */
  ring: number[];
  /** What made it. The pieces of a face keep this. */
  source: number;
}

/**
 * Cuts a closed polyhedron between its vertices that are true and those that are false, and gives the false part and the
 * true part. What it does to a face depends on that face alone, so neighbours agree and no cracks open.
 * `rootOn` gives the vertex on an edge that runs from a true vertex to a false one. The new faces get `source`.
 */
export function cutPolyhedron(
  faces: Face[],
  truths: ArrayLike<number>,
  rootOn: (from: number, to: number) => number,
  source: number,
): [Face[], Face[]] {
  const [falsePart, truePart]: Face[][] = [[], []];
  const next = new Map<number, number>();
  for (const face of faces) {
    const { ring } = face;
    const start = ring.findIndex((vertex) => !truths[vertex]);
    if (start < 0 || !ring.some((vertex) => truths[vertex])) {
      (start < 0 ? truePart : falsePart).push(face);
      continue;
    }
    // Each run of true vertices is cut off on its own, and the rest stays one face.
    const rest: number[] = [];
    let run: number[] = [];
    for (let i = start; i < start + ring.length; i++) {
      const [here, ahead] = [ring[i % ring.length], ring[(i + 1) % ring.length]];
      (truths[here] ? run : rest).push(here);
      if (truths[here] === truths[ahead]) continue;
      const root = truths[here] ? rootOn(here, ahead) : rootOn(ahead, here);
      rest.push(root);
      run.push(root);
      if (!truths[here]) continue;
      truePart.push({ ring: run, source: face.source });
      next.set(run[0], root);
      run = [];
    }
    falsePart.push({ ring: rest, source: face.source });
  }
  for (const [first] of next) {
    const ring: number[] = [];
    for (let vertex = first; next.has(vertex); next.delete(ring.at(-1)!)) {
      ring.push(vertex);
      vertex = next.get(vertex)!;
    }
    if (ring.length < 3) continue;
    truePart.push({ ring, source });
    falsePart.push({ ring: ring.toReversed(), source });
  }
  return [falsePart, truePart];
}
