import { forEachSliced, type Sliced } from '../sliced.js';
import {
  FACES,
  findCrossings,
  forEachCrossedCube,
  NARROWED,
  offsetOf,
  placesOn,
  valuesOn,
  type Volume,
} from './volume.js';

const BISECTIONS = 20;

/** The last place along an edge where the function has a value. */
interface End {
  edge: number;
  place: number[];
  value: number;
}

/** Where the surface crosses the border of a face. `key` is an edge, or −1 less the number of a vertex between two ends. */
interface Crossing {
  key: number;
  goesInside: boolean;
}

/** Brings the fractions `near` and `far` of each edge together, round the place where `isNear` stops holding. */
function* bisect(
  volume: Volume,
  edges: number[],
  [near, far]: Float64Array[],
  isNear: (value: number, index: number) => boolean,
): Sliced {
  for (let round = 0; round < BISECTIONS; round++) {
    const middles = near.map((fraction, index) => (fraction + far[index]) / 2);
    (yield* valuesOn(volume, edges, middles)).forEach((value, index) => {
      (isNear(value, index) ? near : far)[index] = middles[index];
    });
  }
}

/** An implicit surface within the cubes that have corners with no value. Each is cut back to where there is one. */
export class Rim {
  readonly cubes = new Set<number>();
  /** Of the vertices that it adds, which count from `first`. */
  readonly places: number[][] = [];
  readonly indices: number[] = [];
  readonly #volume: Volume;
  readonly #vertexOn: Int32Array;
  readonly #first: number;
  readonly #ends = new Map<number, End>();
  readonly #betweenEnds = new Map<string, number>();

  /** `vertexOn` has the vertex on each edge, or −1 at a pole or a jump. Those on the cut edges are added to it. */
  constructor(volume: Volume, vertexOn: Int32Array, first: number) {
    [this.#volume, this.#vertexOn, this.#first] = [volume, vertexOn, first];
  }

  *build(): Sliced {
    const { values, lines } = this.#volume;
    const sizes = lines.map(({ length }) => length);
    const missing = new Uint8Array(values.length);
    for (let i = 0; i < values.length; i++) missing[i] = Number.isNaN(values[i]) ? 1 : 0;
    yield* this.#cutEdges(yield* findCrossings(missing, sizes));
    yield* forEachCrossedCube(missing, sizes, (cube) => this.#addCube(cube));
  }

  #add(place: number[]): number {
    return this.#first + this.places.push(place) - 1;
  }

  /** Finds where each edge's values end, and the root before that if there is one. */
  *#cutEdges(edges: number[]): Sliced {
    const volume = this.#volume;
    const starts = Float64Array.from(edges, (edge) => (Number.isNaN(volume.values[(edge / 3) | 0]) ? 1 : 0));
    const ends = starts.slice();
    yield* bisect(volume, edges, [ends, starts.map((fraction) => 1 - fraction)], (value) => !Number.isNaN(value));
    const [atStarts, atEnds] = [yield* valuesOn(volume, edges, starts), yield* valuesOn(volume, edges, ends)];
    const endPlaces = placesOn(volume, edges, ends);
    yield* forEachSliced(edges, (edge, index) =>
      this.#ends.set(edge, { edge, place: endPlaces.map((column) => column[index]), value: atEnds[index] }),
    );

    const crossed = [...edges.keys()].filter((index) => atStarts[index] < 0 !== atEnds[index] < 0);
    const own = crossed.map((index) => edges[index]);
    const sides = [starts, ends].map((fractions) => Float64Array.from(crossed, (index) => fractions[index]));
    yield* bisect(volume, own, sides, (value, at) => value < 0 === atStarts[crossed[at]] < 0);
    const [before, after] = [yield* valuesOn(volume, own, sides[0]), yield* valuesOn(volume, own, sides[1])];
    const roots = placesOn(volume, own, sides[0]);
    yield* forEachSliced(crossed, (index, at) => {
      const isRoot = Math.abs(before[at] - after[at]) < NARROWED * Math.abs(atStarts[index] - atEnds[index]);
      this.#vertexOn[edges[index]] = isRoot ? this.#add(roots.map((column) => column[at])) : -1;
    });
  }

  /** The root on the straight line between two ends, which the cubes on both sides of their face share. */
  #vertexBetween(a: End, b: End): number {
    const name = `${Math.min(a.edge, b.edge)} ${Math.max(a.edge, b.edge)}`;
    if (!this.#betweenEnds.has(name)) {
      const fraction = 1 / (1 - b.value / a.value) || 0;
      this.#betweenEnds.set(name, this.#add(a.place.map((from, axis) => from + (b.place[axis] - from) * fraction)));
    }
    return this.#betweenEnds.get(name)!;
  }

  /** In their order round the part of a face that has values. */
  #crossingsOf(samples: number[]): Crossing[] {
    const { values, strides } = this.#volume;
    const valueAt = (corner: number): number => values[samples[corner % 4]];
    const edgeAfter = (corner: number): number => {
      const [from, to] = [samples[corner % 4], samples[(corner + 1) % 4]];
      return Math.min(from, to) * 3 + strides.indexOf(Math.abs(to - from));
    };
    const crossings: Crossing[] = [];
    for (let corner = 0; corner < 4; corner++) {
      const key = edgeAfter(corner);
      const end = this.#ends.get(key);
      const [from, to] = [corner, corner + 1]
        .map(valueAt)
        .map((value) => (end && Number.isNaN(value) ? end.value : value));
      if (from < 0 !== to < 0) crossings.push({ key, goesInside: to < 0 });
      if (!end || Number.isNaN(valueAt(corner))) continue;
      let last = corner + 1;
      while (Number.isNaN(valueAt(last + 1))) last++;
      const other = this.#ends.get(edgeAfter(last))!;
      if (end.value < 0 !== other.value < 0)
        crossings.push({ key: -1 - this.#vertexBetween(end, other), goesInside: other.value < 0 });
    }
    return crossings;
  }

  /** Joins each face's crossings as whole cubes do, so that no crack opens between the two kinds. */
  #addCube(cube: number): void {
    const { values, strides } = this.#volume;
    this.cubes.add(cube);
    const next = new Map<number, number>();
    for (const face of FACES) {
      const samples = face.map((corner) => cube + offsetOf(corner, strides));
      if (samples.every((sample) => Number.isNaN(values[sample]))) continue;
      this.#crossingsOf(samples).forEach(({ key, goesInside }, at, all) => {
        if (goesInside) next.set(key, all[(at + 1) % all.length].key);
      });
    }
    // A chain from rim to rim must be followed from its start.
    for (const start of [...next.keys()].sort((a, b) => a - b)) {
      if (!next.has(start)) continue;
      const chain = new Set<number>();
      for (let key: number | undefined = start; key !== undefined && !chain.has(key); key = next.get(key))
        chain.add(key);
      for (const key of chain) next.delete(key);
      const vertices = [...chain].map((key) => (key < 0 ? -1 - key : this.#vertexOn[key]));
      if (vertices.includes(-1)) continue;
      for (let i = 2; i < vertices.length; i++) this.indices.push(vertices[0], vertices[i - 1], vertices[i]);
    }
  }
}
