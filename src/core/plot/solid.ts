// The solid in which a condition holds, by dual contouring: each crossed cube gets one vertex, where the faces that pass
// through the cube meet. That keeps edges and corners sharp, and the surface closed.
import type { BoundFormula, Sampler } from '../formula/sampler.js';
import { apply, constant, type Scalar } from '../formula/scalar.js';
import { FormulaError } from '../formula/tree.js';
import { indexArray } from '../geometry/topology.js';
import type { Vec3 } from '../geometry/types.js';
import { along, cross, dot, subtract, unit } from '../math.js';
import { forEachSliced, mapSliced, type Sliced } from '../sliced.js';
import { whyEmpty } from './empty.js';
import { linesOf, MAX_SAMPLES, type Span } from './lattice.js';
import { normalizeAll, PlotMesh, texCoordsOver } from './plot-mesh.js';
import { conditionOf } from './sampled.js';
import { findCrossings, forEachCrossedCube, LOOPS, offsetOf, placesOn, valuesOn, type Volume } from './volume.js';

const BISECTIONS = 18;
/** Normals that differ by more than about 25° belong to different faces. */
const SAME_FACE = 0.9;
/** In cells: the stride of a difference quotient, and the farthest that a vertex goes to reach an edge. */
const [STRIDE, REACH] = [1e-4, 2];
/** A face adds nothing where its normal lies within this sine of what the others span. */
const INDEPENDENT = 0.15;
const ORIGIN: Vec3 = [0, 0, 0];

/** Where the surface crosses an edge of the lattice. Lengths and directions are in cells. */
interface Crossing {
  place: Vec3;
  /** Outwards. Zero where the solid ends because its formula has no value. */
  normal: Vec3;
  /** Which difference is zero here, and how fast that rises along the normal. */
  level: number;
  slope: number;
  /** The mesh's vertices round the edge, anticlockwise about its axis. */
  corners: number[];
}

/** The crossings within one cube that lie on one smooth face, taken together. */
interface Face extends Omit<Crossing, 'corners'> {
  crossings: Crossing[];
}

/** The differences between the sides of a condition's inequalities. */
function levelsOf(condition: Scalar): Scalar[] {
  const parts = new Set([condition]);
  const levels: Scalar[] = [];
  for (const { operation, operands } of parts) {
    if (operation === '==')
      throw new FormulaError('a solid needs inequalities. For part of a surface, give the rest as where.');
    if (/^(&&|\|\||!|\?)$/.test(operation as string)) for (const operand of operands) parts.add(operand);
    else if (/^[<>]/.test(operation as string)) levels.push(apply('-', ...operands));
  }
  return levels;
}

function* crossingsOn(volume: Volume, edges: number[], levels: Sampler['outputs']): Sliced<Crossing[]> {
  const { sampler, values, lines } = volume;
  const inner = Float64Array.from(edges, (edge) => (values[(edge / 3) | 0] ? 0 : 1));
  const outer = inner.map((fraction) => 1 - fraction);
  for (let round = 0; round < BISECTIONS; round++) {
    const middles = inner.map((fraction, index) => (fraction + outer[index]) / 2);
    const holds = yield* valuesOn(volume, edges, middles);
    for (let i = 0; i < holds.length; i++) (holds[i] ? inner : outer)[i] = middles[i];
  }
  const places = placesOn(volume, edges, inner);
  const cells = lines.map((line) => line[1] - line[0]);
  const within = yield* sampler.sample(places, levels);
  const without = yield* sampler.sample(placesOn(volume, edges, outer), levels);
  const [ahead, behind]: Float64Array[][][] = [[], []];
  for (const [axis, cell] of cells.entries()) {
    const moved = (stride: number): Float64Array[] =>
      places.with(
        axis,
        places[axis].map((at) => at + stride * cell),
      );
    ahead.push(yield* sampler.sample(moved(STRIDE), levels));
    behind.push(yield* sampler.sample(moved(-STRIDE), levels));
  }
  return yield* mapSliced(edges, (_, i): Crossing => {
    const place = places.map((column, axis) => column[i] / cells[axis]) as Vec3;
    const level = within.findIndex(
      (own, at) => Math.sign(own[i]) * Math.sign(without[at][i]) <= 0 && own[i] !== without[at][i],
    );
    if (level < 0) return { place, normal: ORIGIN, level, slope: NaN, corners: [] };
    const here = within[level][i];
    // Either side may have no value.
    const gradient = cells.map(
      (_, axis) => (ahead[axis][level][i] - here || here - behind[axis][level][i] || 0) / STRIDE,
    );
    const slope = Math.hypot(...gradient) * Math.sign(without[level][i] - here);
    return { place, normal: gradient.map((part) => part / slope || 0) as Vec3, level, slope, corners: [] };
  });
}

const meanOf = (vectors: Vec3[]): Vec3 =>
  vectors.reduce((sum, vector) => along(sum, vector, 1 / vectors.length), ORIGIN);

function facesOf(crossings: Crossing[]): Face[] {
  const groups: Crossing[][] = [];
  for (const crossing of crossings) {
    const { level, normal } = crossing;
    const group = groups.find(
      ([first]) => first.level === level && (level < 0 || dot(first.normal, normal) > SAME_FACE),
    );
    if (!group?.push(crossing)) groups.push([crossing]);
  }
  return groups.map((group) => ({
    ...group[0],
    place: meanOf(group.map(({ place }) => place)),
    normal: unit(meanOf(group.map(({ normal }) => normal))),
    crossings: group,
  }));
}

/** The shortest move that goes as far along each face's normal as `gapTo` says. A face that asks too much is passed over. */
function moveOnto(faces: Face[], gapTo: (face: Face) => number, reach: number): Vec3 {
  const used: Vec3[] = [];
  let move = ORIGIN;
  for (const face of faces) {
    const free = used.reduce((rest, other) => along(rest, other, -dot(rest, other)), face.normal);
    const moved = along(move, free, (gapTo(face) - dot(face.normal, move)) / dot(free, free));
    if (!(Math.hypot(...free) > INDEPENDENT && Math.hypot(...moved) < reach)) continue;
    move = moved;
    used.push(unit(free));
  }
  return move;
}

/** The place of each cube's vertex, in cells: where its faces' planes meet, and from there onto the faces themselves. */
function* placeVertices(
  sampler: Sampler,
  levels: Sampler['outputs'],
  cubes: Face[][],
  cells: number[],
): Sliced<Vec3[]> {
  let places = yield* mapSliced(cubes, (faces) => {
    const middle = meanOf(faces.flatMap(({ crossings }) => crossings.map(({ place }) => place)));
    return along(
      middle,
      moveOnto(faces, ({ normal, place }) => dot(normal, subtract(place, middle)), REACH),
      1,
    );
  });
  for (let round = 0; round < 2; round++) {
    const columns = cells.map((cell, axis) => Float64Array.from(places, (place) => place[axis] * cell));
    const values = yield* sampler.sample(columns, levels);
    places = yield* mapSliced(places, (place, i) => {
      // Two faces of one difference meet at its crease, where it has no slope to follow.
      if (new Set(cubes[i].map(({ level }) => level)).size < cubes[i].length) return place;
      return along(
        place,
        moveOnto(cubes[i], ({ level, slope }) => -values[level]?.[i] / slope, 0.5),
        1,
      );
    });
  }
  return places;
}

/** The sampler gives the condition. The solid is closed where it meets the ends of the ranges too. */
export function* solidOf(sampler: Sampler, spans: Span[], where?: BoundFormula): Sliced<PlotMesh> {
  const inRanges = spans.flatMap(({ from, to }, axis) => [
    apply('>', sampler.inputs[axis].node, constant(from)),
    apply('<', sampler.inputs[axis].node, constant(to)),
  ]);
  const parts = [sampler.outputs[0].node, ...(where ? [conditionOf(sampler, where)] : []), ...inRanges];
  const condition = parts.reduceRight((rest, part) => apply('&&', part, rest));
  const levels = levelsOf(condition).map((level) => sampler.stepOf(level));
  sampler.outputs = [sampler.stepOf(condition)];
  // The samples lie in the middles of the cells, with one more layer outside each end.
  const cells = spans.map(({ from, to, cells: count }) => (to - from) / count);
  const lines = linesOf(spans, MAX_SAMPLES).map((line, axis) =>
    Float64Array.from([line[0] - cells[axis], ...line], (at) => at + cells[axis] / 2),
  );
  const sizes = lines.map(({ length }) => length);
  const [values] = yield* sampler.overLattice(lines);
  const volume = { sampler, lines, values, strides: [1, sizes[0], sizes[0] * sizes[1]] };
  const inside = new Uint8Array(values);
  const edges = yield* findCrossings(inside, sizes);
  const crossings = yield* crossingsOn(volume, edges, levels);
  const byEdge = new Map<number, Crossing>();
  yield* forEachSliced(edges, (edge, index) => byEdge.set(edge, crossings[index]));

  // The mesh has a vertex for each face in each cube, so that each face has its own normals.
  const cubes: Face[][] = [];
  const vertices: { cube: number; normal: Vec3 }[] = [];
  yield* forEachCrossedCube(inside, sizes, (first, corners) => {
    for (const loop of LOOPS[corners]) {
      const own = loop.map((edge) => byEdge.get((first + offsetOf((edge / 3) | 0, volume.strides)) * 3 + (edge % 3))!);
      const faces = facesOf(own);
      for (const { normal, crossings: onFace } of faces) {
        for (const crossing of onFace) {
          const edge = loop[own.indexOf(crossing)];
          const [u, v] = [1, 2].map((turn) => ((edge / 3) >> ((edge + turn) % 3)) & 1);
          crossing.corners[v ? 3 - u : u] = vertices.length;
        }
        vertices.push({ cube: cubes.length, normal });
      }
      cubes.push(faces);
    }
  });
  const places = yield* placeVertices(sampler, levels, cubes, cells);

  const indices = indexArray(edges.length * 6, vertices.length);
  yield* forEachSliced(crossings, ({ corners, normal }, index) => {
    const quad = inside[(edges[index] / 3) | 0] ? corners : corners.toReversed();
    const at = (corner: number): Vec3 => places[vertices[quad[corner % 4]].cube];
    const facing = (a: number): number =>
      dot(unit(cross(subtract(at(a + 1), at(a)), subtract(at(a + 2), at(a)))), normal);
    // Beside an edge, one of the two diagonals may fold the quad over.
    const hub = Math.min(facing(1), facing(3)) > Math.min(facing(0), facing(2)) + 0.01 ? 1 : 0;
    indices.set(
      [0, 1, 2, 0, 2, 3].map((corner) => quad[(hub + corner) % 4]),
      index * 6,
    );
  });
  const [x, y, z] = cells.map((cell, axis) => Float64Array.from(vertices, ({ cube }) => places[cube][axis] * cell));
  const plot = new PlotMesh({ x, y, z }, indices);
  yield* forEachSliced(vertices, ({ normal }, i) =>
    plot.normals.set(
      normal.map((part, axis) => (part * plot.halfSize[axis]) / cells[axis]),
      i * 3,
    ),
  );
  normalizeAll(plot.normals);
  plot.texCoords = texCoordsOver(spans.slice(0, 2), [x, y]);
  if (!edges.length) plot.whyEmpty = whyEmpty([values], spans, 'it holds at no sample');
  sampler.outputs = levels;
  plot.source = { sampler, spans };
  return plot;
}
