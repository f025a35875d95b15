// Carves a solid out of some cubes of a lattice, by cutting them along one surface after another.
import type { Sampler, Step } from '../formula/sampler.js';
import type { Sliced } from '../sliced.js';
import { UNSURE, type Cutters } from './cutters.js';
import { cutPolyhedron, type Face } from './polyhedra.js';
import { FACES, offsetOf } from './volume.js';

const BISECTIONS = 26;
/** More than the vertices of one carving. */
const EDGE_KEY = 2 ** 26;
/** The source of a cube's face that lies within the range. Those on its sides count down from here. */
const INNER = -1;

export interface Block {
  sampler: Sampler;
  lines: Float64Array[];
  cutters: Cutters;
  /** By cutter. */
  tests: Step[];
}

/** A piece of a cube. */
interface Cell {
  faces: Face[];
  /** By cutter. Those that may yet cut it are `UNSURE`. */
  truths: number[];
}

/** A polygon of the solid's surface. */
export interface Facet {
  ring: number[];
  /** The cutter that it lies on. It is negative on a side of the range. */
  on: number;
  cell: Cell;
}

export class Carving {
  /** x, y and z of the vertices. */
  readonly places: number[][] = [[], [], []];
  /** By cutter, its truth at each vertex. */
  readonly #truths: number[][];
  readonly #block: Block;

  constructor(block: Block) {
    this.#block = block;
    this.#truths = block.tests.map(() => []);
  }

  /** Each cube is given by its first sample. */
  *facetsIn(cubes: number[]): Sliced<Facet[]> {
    const { cutters } = this.#block;
    let cells = yield* this.#cellsOf(cubes);
    for (const cutter of cutters.list.keys()) cells = yield* this.#cut(cells, cutter);
    const facets: Facet[] = [];
    for (const cell of cells) {
      for (const { ring, source } of cell.faces) {
        const bordersVoid = source > INNER && !cutters.holds(cell.truths.with(source, 1 - cell.truths[source]));
        if (source < INNER || bordersVoid) facets.push({ ring, on: source, cell });
      }
    }
    return facets;
  }

  *#cellsOf(cubes: number[]): Sliced<Cell[]> {
    const { sampler, lines, cutters, tests } = this.#block;
    const strides = [1, lines[0].length, lines[0].length * lines[1].length];
    const lineOf = (sample: number, axis: number): number => Math.floor(sample / strides[axis]) % lines[axis].length;
    const offsets = Array.from({ length: 8 }, (_, corner) => offsetOf(corner, strides));
    const vertices = new Map<number, number>();
    const vertexAt = (sample: number): number => vertices.get(sample) ?? vertices.set(sample, vertices.size).size - 1;
    const corners = cubes.map((cube) => offsets.map((offset) => vertexAt(cube + offset)));
    for (const sample of vertices.keys())
      this.places.forEach((column, axis) => column.push(lines[axis][lineOf(sample, axis)]));
    const results = yield* sampler.sample(
      this.places.map((column) => new Float64Array(column)),
      tests,
    );
    results.forEach((values, cutter) => values.forEach((value) => this.#truths[cutter].push(value ? 1 : 0)));

    const cells: Cell[] = [];
    cubes.forEach((cube, index) => {
      const own = corners[index];
      const truths: number[] = [];
      cutters.list.forEach(({ guides }, cutter) => {
        const known = this.#truths[cutter];
        const isSure =
          own.every((vertex) => known[vertex] === known[own[0]]) && guides.every((guide) => truths[guide] !== UNSURE);
        truths.push(isSure ? known[own[0]] : UNSURE);
      });
      const holds = cutters.holds(truths);
      if (!holds) return;
      const isOnSide = (side: number): boolean =>
        lineOf(cube, side >> 1) === (side & 1 ? lines[side >> 1].length - 2 : 0);
      if (holds === 1 && !FACES.some((_, side) => isOnSide(side))) return;
      const faces = FACES.map((ring, side) => ({
        ring: ring.map((corner) => own[corner]),
        source: isOnSide(side) ? INNER - 1 - side : INNER,
      }));
      cells.push({ faces, truths });
    });
    return cells;
  }

  /** The pieces that may be part of the solid. */
  *#cut(cells: Cell[], cutter: number): Sliced<Cell[]> {
    const { cutters } = this.#block;
    const [trueEnds, falseEnds]: number[][] = [[], []];
    const roots = new Map<number, number>();
    const rootOn = (from: number, to: number): number => {
      const key = from * EDGE_KEY + to;
      if (!roots.has(key)) {
        roots.set(key, this.places[0].length + roots.size);
        trueEnds.push(from);
        falseEnds.push(to);
      }
      return roots.get(key)!;
    };
    const pieces: Cell[] = [];
    for (const cell of cells) {
      if (cell.truths[cutter] !== UNSURE) pieces.push(cell);
      else
        cutPolyhedron(cell.faces, this.#truths[cutter], rootOn, cutter).forEach((faces, truth) => {
          const truths = cell.truths.with(cutter, truth);
          if (faces.length && cutters.holds(truths)) pieces.push({ faces, truths });
        });
    }
    yield;
    if (roots.size) yield* this.#addRoots(cutter, trueEnds, falseEnds);
    return pieces;
  }

  /** Adds a vertex on each of these edges, just on the true side of the cut. */
  *#addRoots(cutter: number, trueEnds: number[], falseEnds: number[]): Sliced {
    const { sampler, cutters, tests } = this.#block;
    const [inner, outer, middles] = [trueEnds, falseEnds, trueEnds].map((ends) =>
      this.places.map((column) => new Float64Array(ends.map((vertex) => column[vertex]))),
    );
    for (let round = 0; round < BISECTIONS; round++) {
      for (let axis = 0; axis < 3; axis++) fillMiddles(middles[axis], inner[axis], outer[axis]);
      const [isTrue] = yield* sampler.sample(middles, [tests[cutter]]);
      for (let axis = 0; axis < 3; axis++) narrow(middles[axis], inner[axis], outer[axis], isTrue);
    }
    inner.forEach((column, axis) => column.forEach((at) => this.places[axis].push(at)));
    const results = yield* sampler.sample(inner, tests.slice(cutter + 1));
    results.forEach((values, offset) => {
      const truths = this.#truths[cutter + 1 + offset];
      const isGuided = cutters.list[cutter + 1 + offset].guides.includes(cutter);
      // A cube that was passed over has no vertices to differ at, so only a guide may reveal what the ends do not.
      values.forEach((value, i) =>
        truths.push(isGuided || truths[trueEnds[i]] !== truths[falseEnds[i]] ? (value ? 1 : 0) : truths[trueEnds[i]]),
      );
    });
  }
}

function fillMiddles(middles: Float64Array, inner: Float64Array, outer: Float64Array): void {
  for (let i = 0; i < middles.length; i++) middles[i] = (inner[i] + outer[i]) / 2;
}

function narrow(middles: Float64Array, inner: Float64Array, outer: Float64Array, isTrue: Float64Array): void {
  for (let i = 0; i < middles.length; i++) (isTrue[i] ? inner : outer)[i] = middles[i];
}
