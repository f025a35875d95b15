// A slicer's negative volumes, taken out of the solids with the library Manifold.
import startManifold, { type Manifold, type ManifoldToplevel, type Mat4 } from 'manifold-3d';
import type { Part } from '../../geometry/types.js';
import type { RawMesh } from '../raw-model.js';
import type { Cut, Cutter } from './build.js';

type Stream = [name: string, values: ArrayLike<number>, size: number];

const streamsOf = ({ positions, streams }: RawMesh): Stream[] =>
  Object.entries({ positions, ...streams }).flatMap(([name, values]): Stream[] =>
    values ? [[name, values, (values.length * 3) / positions.length]] : [],
  );

/** All the numbers of a vertex stand together. A stream that is too short repeats itself. */
function interleave(streams: Stream[], count: number): { numProp: number; vertProperties: Float64Array } {
  const numProp = streams.reduce((sum, [, , size]) => sum + size, 0);
  const vertProperties = new Float64Array(count * numProp);
  for (let vertex = 0, at = 0; vertex < count; vertex++)
    for (const [, values, size] of streams)
      for (let i = 0; i < size; i++) vertProperties[at++] = values[(vertex * size + i) % values.length];
  return { numProp, vertProperties };
}

/** What is left of a mesh. The walls of its holes look as its first triangle does. */
function subtract({ Manifold, Mesh64 }: ManifoldToplevel, mesh: RawMesh, cutters: Cutter[]): RawMesh {
  const streams = streamsOf(mesh);
  const made: Manifold[] = [];
  const keep = (solid: Manifold): Manifold => made[made.push(solid) - 1];
  const solidOf = (own: Stream[], triVerts: Uint32Array, runs = {}): Manifold =>
    keep(new Manifold(new Mesh64({ ...interleave(own, own[0][1].length / 3), triVerts, ...runs }).merge()));
  try {
    const firstId = Manifold.reserveIDs(mesh.parts.length);
    const whole = solidOf(streams, mesh.indices, {
      runIndex: Uint32Array.from(mesh.parts, ({ start }) => start),
      runOriginalID: Uint32Array.from(mesh.parts, (_, index) => firstId + index),
    });
    const [first] = mesh.indices;
    const looks = streams
      .slice(1)
      .map(([name, values, size]): Stream => [
        name,
        Array.from({ length: size }, (_, i) => values[first * size + i]),
        size,
      ]);
    const holes = cutters.map(({ triangles: { positions, indices }, matrix }) =>
      keep(solidOf([['positions', positions, 3], ...looks], indices).transform(matrix as Mat4)),
    );
    const left = keep(Manifold.difference([whole, ...holes])).getMesh64();

    const runs = mesh.parts.map((): Uint32Array[] => []);
    left.runOriginalID.forEach((id, run) =>
      (runs[id - firstId] ?? runs[0]).push(left.triVerts.subarray(left.runIndex[run], left.runIndex[run + 1])),
    );
    const indices = new Uint32Array(left.triVerts.length);
    let end = 0;
    const parts = mesh.parts.flatMap((part, index): Part[] => {
      const start = end;
      for (const run of runs[index]) indices.set(run, (end += run.length) - run.length);
      return end > start ? [{ ...part, start, count: end - start }] : [];
    });
    let offset = 0;
    const [[, positions], ...others] = streams.map(([name, , size]) => {
      const from = (offset += size) - size;
      const values = new Float64Array(left.numVert * size);
      return [
        name,
        values.map((_, at) => left.vertProperties[Math.floor(at / size) * left.numProp + from + (at % size)]),
      ] as const;
    });
    const own = Object.fromEntries(others.map(([name, values]) => [name, Float32Array.from(values)]));
    return { positions, streams: own, indices, parts };
  } finally {
    for (const solid of made) solid.delete();
  }
}

/** Replaces the meshes that have cuts. Returns how many it could not cut, since they or their cutters are not closed. */
export async function cutHoles(meshes: RawMesh[], cuts: Cut[], wasmBinary: Uint8Array): Promise<number> {
  // What it would print is also what it throws.
  const options = { wasmBinary, locateFile: () => 'manifold.wasm', printErr() {} };
  const library = await startManifold(options);
  library.setup();
  let failures = 0;
  for (const { mesh, cutters } of cuts) {
    try {
      meshes[mesh] = subtract(library, meshes[mesh], cutters);
    } catch (error) {
      if (!(error instanceof library.ManifoldError)) throw error;
      failures++;
    }
  }
  return failures;
}
