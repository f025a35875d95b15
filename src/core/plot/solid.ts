// The solid in which a condition holds. Each cube of the lattice is cut along each inequality in turn, which keeps edges
// sharp, the surface closed, and a part that is thinner than a cell whole.
import { codeOf } from '../formula/continuity.js';
import type { BoundFormula, Sampler, Step } from '../formula/sampler.js';
import { apply, constant } from '../formula/scalar.js';
import { indexArray } from '../geometry/topology.js';
import type { Vec3 } from '../geometry/types.js';
import { dot, unit } from '../math.js';
import type { Sliced } from '../sliced.js';
import { Carving, type Block, type Facet } from './carving.js';
import { Cutters } from './cutters.js';
import { whyEmpty } from './empty.js';
import { linesOf, MAX_SAMPLES, type Span } from './lattice.js';
import { addFaceNormals } from './lattice-surface.js';
import { normalizeAll, PlotMesh, texCoordsOver } from './plot-mesh.js';
import { conditionOf } from './sampled.js';
import { checkVertexCount, offsetOf } from './volume.js';

/** In cells. These keep the inner and the outer samples off the round numbers, where surfaces and jumps tend to lie. */
const [OFFSET, INSET] = [0.5 - Math.SQRT2 / 1000, 1e-9];
/** Cubes that are carved together. Neighbours in different batches get the very same vertices. */
const CUBES_IN_A_BATCH = 1024;
/** A normal is taken this fraction of the way into its cell, and so on the right side of a crease. */
const INWARDS = 1e-2;
/** In cells: the stride of a difference quotient. */
const STRIDE = 1e-5;
/** The least cosine between a gradient that is trusted and the normal of the facets round its vertex. */
const AGREEMENT = 0.985;

/** The surface so far. Its positions and normals are in cells. The normals start as sums over the facets. */
interface Skin {
  positions: number[];
  normals: number[];
  indices: number[];
}

/** The vertices on one cutter whose normals are yet to be found, and where to take those. */
interface Probes {
  vertices: number[];
  places: number[][];
  /** 1 where the level rises outwards, and −1 where it falls. */
  signs: number[];
}

/** The cubes of one layer that a cutter passes through, or that are inside and at a side of the range. */
function cubesInLayer(codes: Float64Array, inside: Float64Array, [nx, ny, nz]: number[], z: number): number[] {
  const offsets = Array.from({ length: 7 }, (_, corner) => offsetOf(corner + 1, [1, nx, nx * ny]));
  const cubes: number[] = [];
  for (let y = 0; y + 1 < ny; y++) {
    const isOuterRow = !y || !z || y === ny - 2 || z === nz - 2;
    for (let x = 0, cube = (z * ny + y) * nx; x + 1 < nx; x++, cube++) {
      let isWanted = inside[cube] && (isOuterRow || !x || x === nx - 2);
      for (let corner = 0; corner < 7 && !isWanted; corner++) isWanted = codes[cube + offsets[corner]] !== codes[cube];
      if (isWanted) cubes.push(cube);
    }
  }
  return cubes;
}

function middleOf({ cell }: Facet, places: number[][]): number[] {
  return places.map((column) => {
    let [sum, count] = [0, 0];
    for (const { ring } of cell.faces) {
      for (const vertex of ring) sum += column[vertex];
      count += ring.length;
    }
    return sum / count;
  });
}

/** Facets share a vertex unless an edge or a crease parts them. Gives, by cutter, the vertices that still need normals. */
function addFacets(
  skin: Skin,
  facets: Facet[],
  places: number[][],
  { list }: Cutters,
  cells: number[],
): Map<number, Probes> {
  const creases = [...list.keys()].filter((cutter) => list[cutter].isCrease);
  const byFace = new Map<string, Map<number, number>>();
  const byCutter = new Map<number, Probes>();
  const start = skin.indices.length;
  for (const facet of facets) {
    const { ring, on, cell } = facet;
    const face = [on, cell.truths[on], ...creases.map((at) => cell.truths[at])].join();
    const shared = byFace.get(face) ?? byFace.set(face, new Map()).get(face)!;
    let middle: number[] | undefined;
    for (const vertex of ring) {
      if (shared.has(vertex)) continue;
      shared.set(vertex, skin.positions.length / 3);
      places.forEach((column, axis) => skin.positions.push(column[vertex] / cells[axis]));
      skin.normals.push(0, 0, 0);
      if (on < 0) continue;
      const probes = byCutter.get(on) ?? byCutter.set(on, { vertices: [], places: [[], [], []], signs: [] }).get(on)!;
      probes.vertices.push(shared.get(vertex)!);
      probes.signs.push(cell.truths[on] ? 1 : -1);
      middle ??= middleOf(facet, places);
      middle.forEach((at, axis) => probes.places[axis].push(places[axis][vertex] * (1 - INWARDS) + at * INWARDS));
    }
    for (let i = 2; i < ring.length; i++)
      skin.indices.push(shared.get(ring[0])!, shared.get(ring[i - 1])!, shared.get(ring[i])!);
  }
  addFaceNormals({ ...skin, indices: new Uint32Array(skin.indices.slice(start)) });
  return byCutter;
}

/** The level's gradient gives a better normal, except where it jumps, vanishes or has no value. */
function* fillNormals(normals: number[], probes: Probes, sampler: Sampler, level: Step, cells: number[]): Sliced {
  const places = probes.places.map((column) => new Float64Array(column));
  const [here] = yield* sampler.sample(places, [level]);
  const around: Float64Array[] = [];
  for (const [axis, cell] of cells.entries()) {
    for (const stride of [STRIDE * cell, -STRIDE * cell]) {
      const moved = places[axis].map((at) => at + stride);
      around.push(...(yield* sampler.sample(places.with(axis, moved), [level])));
    }
  }
  probes.vertices.forEach((vertex, i) => {
    // Either side may have no value.
    const slopes = cells.map((_, axis) => around[axis * 2][i] - here[i] || here[i] - around[axis * 2 + 1][i] || 0);
    const gradient = unit(slopes.map((slope) => slope * probes.signs[i]) as Vec3);
    if (dot(gradient, unit(normals.slice(vertex * 3, vertex * 3 + 3) as Vec3)) > AGREEMENT)
      gradient.forEach((part, axis) => (normals[vertex * 3 + axis] = part));
  });
}

/** The sampler gives the condition. The solid is closed where it meets the ends of the ranges too. */
export function* solidOf(sampler: Sampler, spans: Span[], where?: BoundFormula): Sliced<PlotMesh> {
  const [{ node: own }] = sampler.outputs;
  const condition = where ? apply('&&', own, conditionOf(sampler, where)) : own;
  const cutters = new Cutters(condition);
  const tests = cutters.list.map(({ test }) => test);
  const cells = spans.map(({ from, to, cells: count }) => (to - from) / count);
  const lines = linesOf(spans, MAX_SAMPLES).map((line, axis) =>
    Float64Array.from(
      [line[0], ...line],
      (at, i) => at + cells[axis] * (!i ? INSET : i < line.length ? OFFSET : -INSET),
    ),
  );
  const [inside, codes] = yield* sampler.overLattice(
    lines,
    [condition, codeOf(tests)].map((node) => sampler.stepOf(node)),
  );
  const block: Block = { sampler, lines, cutters, tests: tests.map((test) => sampler.stepOf(test)) };
  const levels = cutters.list.map(({ level }) => level && sampler.stepOf(level));
  const sizes = lines.map(({ length }) => length);
  const skin: Skin = { positions: [], normals: [], indices: [] };
  const met = new Set<Step>();
  const waiting: number[] = [];
  for (let z = 0; z + 1 < sizes[2]; z++) {
    waiting.push(...cubesInLayer(codes, inside, sizes, z));
    yield;
    while (waiting.length >= (z + 2 < sizes[2] ? CUBES_IN_A_BATCH : 1)) {
      const carving = new Carving(block);
      const facets = yield* carving.facetsIn(waiting.splice(0, CUBES_IN_A_BATCH));
      for (const [cutter, probes] of addFacets(skin, facets, carving.places, cutters, cells)) {
        const level = levels[cutter];
        if (!level) continue;
        met.add(level);
        yield* fillNormals(skin.normals, probes, sampler, level, cells);
      }
      checkVertexCount(skin.positions.length / 3);
    }
  }

  const [x, y, z] = cells.map((cell, axis) =>
    new Float64Array(skin.positions.length / 3).map((_, i) => skin.positions[i * 3 + axis] * cell),
  );
  const indices = indexArray(skin.indices.length, x.length);
  indices.set(skin.indices);
  yield;
  const plot = new PlotMesh({ x, y, z }, indices);
  skin.normals.forEach((part, at) => (plot.normals[at] = (part * plot.halfSize[at % 3]) / cells[at % 3]));
  yield;
  normalizeAll(plot.normals);
  plot.texCoords = texCoordsOver(spans.slice(0, 2), [x, y]);
  if (!indices.length) plot.whyEmpty = whyEmpty([inside], spans, 'it holds at no sample');
  const sides = spans.flatMap(({ from, to }, axis) =>
    [from, to].map((end) => sampler.stepOf(apply('-', sampler.inputs[axis].node, constant(end)))),
  );
  sampler.outputs = [...met, ...sides];
  plot.source = { sampler, spans };
  return plot;
}
