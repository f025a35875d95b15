import type { Sampler } from '../formula/sampler.js';
import type { Sliced } from '../sliced.js';
import { cutPolyhedron } from './polyhedra.js';

const MAX_VERTICES = 4_000_000;
const ROWS_IN_A_SLICE = 16;
const EDGES_IN_A_SLICE = 65_536;
/** Round a root, bisection brings the values on either side closer than this fraction of what they were. */
export const NARROWED = 0.1;

export function checkVertexCount(count: number): void {
  if (count <= MAX_VERTICES) return;
  throw new RangeError(
    `The surface has more than the limit of ${MAX_VERTICES.toLocaleString('en')} vertices. Lower its segments.`,
  );
}

/** The edges of the lattice that run from a sample that is inside to one that is not, each as its lower sample × 3 + its axis. */
export function* findCrossings(inside: Uint8Array, [nx, ny, nz]: number[]): Sliced<number[]> {
  const edges: number[] = [];
  const addLayer = (z: number): void => {
    for (let y = 0, i = z * nx * ny; y < ny; y++) {
      for (let x = 0; x < nx; x++, i++) {
        if (x + 1 < nx && inside[i] !== inside[i + 1]) edges.push(i * 3);
        if (y + 1 < ny && inside[i] !== inside[i + nx]) edges.push(i * 3 + 1);
        if (z + 1 < nz && inside[i] !== inside[i + nx * ny]) edges.push(i * 3 + 2);
      }
    }
  };
  for (let z = 0; z < nz; z++) {
    addLayer(z);
    yield;
    checkVertexCount(edges.length);
  }
  return edges;
}

/** A function of x, y and z at the samples of a lattice. */
export interface Volume {
  sampler: Sampler;
  lines: Float64Array[];
  values: Float64Array;
  strides: number[];
}

/** x, y and z of the places at these fractions of these edges. */
export function placesOn({ lines, strides }: Volume, edges: number[], fractions: Float64Array): Float64Array[] {
  return lines.map((line, axis) => {
    const places = new Float64Array(edges.length);
    const [stride, cell] = [strides[axis], line[1] - line[0]];
    for (let i = 0; i < edges.length; i++) {
      const index = ((edges[i] / 3 / stride) | 0) % line.length;
      places[i] =
        edges[i] % 3 !== axis ? line[index] : fractions[i] === 1 ? line[index + 1] : line[index] + cell * fractions[i];
    }
    return places;
  });
}

/** The function at those places. */
export function* valuesOn(volume: Volume, edges: number[], fractions: Float64Array): Sliced<Float64Array> {
  const values = new Float64Array(edges.length);
  for (let start = 0; start < edges.length; start += EDGES_IN_A_SLICE) {
    const end = start + EDGES_IN_A_SLICE;
    const [some] = yield* volume.sampler.sample(
      placesOn(volume, edges.slice(start, end), fractions.subarray(start, end)),
    );
    values.set(some, start);
  }
  return values;
}

/** The corners of each face of a cube, anticlockwise from outside. Bit n of a corner's number is its place along axis n. */
export const FACES = Array.from({ length: 6 }, (_, face) => {
  const [axis, far] = [face >> 1, face & 1];
  const [u, v] = (far ? [1, 2] : [2, 1]).map((turn) => 1 << ((axis + turn) % 3));
  return [0, u, u + v, v].map((corner) => (far << axis) + corner);
});

/** Marching cubes. For the corners that are inside, the loops of edges that the surface crosses, each as its lower corner × 3 + its axis. */
function loopsOf(inside: number): number[][] {
  const cube = FACES.map((ring) => ({ ring, source: 0 }));
  const truths = Array.from({ length: 8 }, (_, corner) => (inside >> corner) & 1);
  const [, within] = cutPolyhedron(cube, truths, (from, to) => Math.min(from, to) * 3 + ((from ^ to) >> 1), 1);
  return within.filter(({ source }) => source).map(({ ring }) => ring);
}

export const LOOPS = Array.from({ length: 256 }, (_, inside) => loopsOf(inside));

/** How many samples a corner lies beyond the first of its cube. */
export const offsetOf = (corner: number, [, y, z]: number[]): number =>
  (corner & 1) + ((corner >> 1) & 1) * y + (corner >> 2) * z;

/** Visits the cubes with only some corners inside, each by its first sample and with a bit for each such corner. */
export function* forEachCrossedCube(
  inside: Uint8Array,
  [nx, ny, nz]: number[],
  visit: (cube: number, corners: number) => void,
): Sliced {
  const visitRow = (first: number): void => {
    for (let x = 0, i = first, corners = 0; x < nx; x++, i++) {
      // The last cube's far face is this one's near face.
      const face = inside[i] | (inside[i + nx] << 2) | (inside[i + nx * ny] << 4) | (inside[i + nx * ny + nx] << 6);
      corners = ((corners >> 1) & 0b01010101) | (face << 1);
      if (x && corners && corners !== 255) visit(i - 1, corners);
    }
  };
  for (let z = 0; z + 1 < nz; z++) {
    for (let y = 0; y + 1 < ny; y++) {
      visitRow((z * ny + y) * nx);
      if (y % ROWS_IN_A_SLICE === 0) yield;
    }
  }
}
