import type { BoundFormula, Sampler } from '../formula/sampler.js';
import { FormulaError } from '../formula/tree.js';
import { markUsed } from '../geometry/bounds.js';
import { indexArray } from '../geometry/topology.js';
import { isZero } from '../geometry/unit-vectors.js';
import { forEachSliced, mapSliced, type Sliced } from '../sliced.js';
import { whyNoSurface } from './empty.js';
import { linesOf, MAX_SAMPLES, XYZ, type Span } from './lattice.js';
import { normalizeAll, PlotMesh, texCoordsOver } from './plot-mesh.js';
import { Rim } from './rim.js';
import { keepWhere, refuseDependent, samplerOver, type PlotFormula } from './sampled.js';
import { addFaceNormals } from './lattice-surface.js';
import { solidOf } from './solid.js';
import {
  findCrossings,
  forEachCrossedCube,
  LOOPS,
  NARROWED,
  offsetOf,
  placesOn,
  valuesOn,
  type Volume,
} from './volume.js';

const BISECTIONS = 12;

/** How far along each edge the root lies. NaN where the sign changes by a pole or a jump, or an end has no value. */
function* findRoots(volume: Volume, edges: number[]): Sliced<Float64Array> {
  const { values, strides } = volume;
  const [starts, ends, roots] = [0, 1, 2].map(() => new Float64Array(edges.length));
  for (let i = 0; i < edges.length; i++) {
    const sample = (edges[i] / 3) | 0;
    starts[i] = values[sample];
    ends[i] = values[sample + strides[edges[i] % 3]];
    roots[i] = Number.isFinite(starts[i] - ends[i]) ? starts[i] / (starts[i] - ends[i]) : NaN;
  }
  let doubtful: { index: number; fractions: number[]; values: number[] }[] = [];
  yield* forEachSliced(yield* valuesOn(volume, edges, roots), (miss, index) => {
    const start = starts[index];
    const end = ends[index];
    const root = roots[index];
    // An infinite end, as log(0) is, has no secant, but may have a root beside it.
    if (!start || !end || miss === 0 || (Number.isNaN(miss) && !Number.isNaN(root))) return;
    if (!(Math.abs(miss) < Math.min(Math.abs(start), Math.abs(end)) / 2))
      doubtful.push({ index, fractions: [0, 1], values: [start, end] });
    // One more step of the secant, within the half that holds the root.
    else if (miss < 0 === start < 0) roots[index] += ((1 - root) * miss) / (miss - end);
    else roots[index] *= start / (start - miss);
  });
  for (let round = 0; round < BISECTIONS && doubtful.length; round++) {
    const middles = Float64Array.from(doubtful.map(({ fractions }) => (fractions[0] + fractions[1]) / 2));
    const own = doubtful.map(({ index }) => edges[index]);
    const found = yield* valuesOn(volume, own, middles);
    const isStillDoubtful = yield* mapSliced(doubtful, ({ index, fractions, values: sides }, at) => {
      const side = found[at] < 0 === sides[0] < 0 ? 0 : 1;
      [fractions[side], sides[side]] = [middles[at], found[at]];
      roots[index] = fractions[0] + ((fractions[1] - fractions[0]) * sides[0]) / (sides[0] - sides[1]);
      return !(Math.abs(sides[0] - sides[1]) < NARROWED * Math.abs(starts[index] - ends[index]));
    });
    doubtful = doubtful.filter((_, at) => isStillDoubtful[at]);
  }
  for (const { index } of doubtful) roots[index] = NaN;
  return roots;
}

/** The gradient at each vertex, between those at the ends of its edge. */
function* fillNormals(
  { lines, values, strides }: Volume,
  edges: number[],
  roots: Float64Array,
  { normals, halfSize }: PlotMesh,
): Sliced {
  const fillAxis = (line: Float64Array, axis: number): void => {
    const stride = strides[axis];
    const slopeAt = (sample: number): number => {
      const index = ((sample / stride) | 0) % line.length;
      const before = index ? 1 : 0;
      const after = index + 1 < line.length ? 1 : 0;
      return (values[sample + after * stride] - values[sample - before * stride]) / (before + after);
    };
    const scale = halfSize[axis] / (line[1] - line[0]);
    for (let i = 0; i < edges.length; i++) {
      const start = (edges[i] / 3) | 0;
      const end = start + strides[edges[i] % 3];
      const slope = slopeAt(start) * (1 - roots[i]) + slopeAt(end) * roots[i];
      // Over the change along the edge, so that it fits 32 bits whatever the function's size.
      normals[i * 3 + axis] = (slope * scale) / Math.abs(values[end] - values[start]);
    }
  };
  for (const [axis, line] of lines.entries()) {
    yield;
    fillAxis(line, axis);
  }
  yield;
  normalizeAll(normals);
}

/** Beside samples with no value there is no gradient, so the faces give the normal. */
function fillMissingNormals({ positions, indices, normals }: PlotMesh): void {
  const ofFaces = new Float32Array(normals.length);
  addFaceNormals({ positions, indices, normals: ofFaces });
  normalizeAll(ofFaces);
  for (let at = 0; at < normals.length; at += 3) if (isZero(normals, at)) normals.set(ofFaces.subarray(at, at + 3), at);
}

/** The surface on which an equation in x, y and z holds, facing towards its greater left side, or the solid of a condition. */
export function implicitSurface(formula: PlotFormula, given: Span[]): Sliced<PlotMesh> {
  const spans = XYZ.flatMap((axis) => given.filter(({ name }) => name === axis));
  if (spans.length < 3) throw new FormulaError('a range of three variables must name x, y and z.');
  refuseDependent(spans, formula.log);
  const sampler = samplerOver(formula, spans);
  const { tree, where } = formula;
  const isEquation = tree.type === 'binary' && tree.operator === '==';
  const sides = isEquation ? [tree.left, tree.right].map((side) => sampler.lower({ ...formula, tree: side })) : [];
  if (sampler.givesVector || sampler.outputs[0].node.type !== 'boolean' || sides.some(Array.isArray))
    throw new FormulaError('over x, y and z it must be an equation, as in x^2 + y^2 + z^2 = 1.');
  if (!isEquation) return solidOf(sampler, spans, where);
  return levelSurface(samplerOver({ ...formula, tree: { ...tree, operator: '-' } }, spans), spans, where);
}

function* levelSurface(sampler: Sampler, spans: Span[], where?: BoundFormula): Sliced<PlotMesh> {
  keepWhere(sampler, where);
  const lines = linesOf(spans, MAX_SAMPLES);
  const [nx, ny, nz] = lines.map(({ length }) => length);
  const [values] = yield* sampler.overLattice(lines);
  const volume = { sampler, lines, values, strides: [1, nx, nx * ny] };
  const inside = new Uint8Array(values.length);
  for (let i = 0; i < values.length; i++) inside[i] = values[i] < 0 ? 1 : 0;
  const edges = yield* findCrossings(inside, [nx, ny, nz]);
  const roots = yield* findRoots(volume, edges);
  const vertexOn = new Int32Array(values.length * 3);
  yield* forEachSliced(edges, (edge, vertex) => (vertexOn[edge] = Number.isNaN(roots[vertex]) ? -1 : vertex));

  const rim = values.includes(NaN) ? new Rim(volume, vertexOn, edges.length) : undefined;
  if (rim) yield* rim.build();
  const count = edges.length + (rim?.places.length ?? 0);

  const edgeAt = Array.from({ length: 24 }, (_, edge) => offsetOf((edge / 3) | 0, volume.strides) * 3 + (edge % 3));
  // A vertex stands in four loops at most, and a loop has fewer triangles than vertices.
  const all = indexArray(count * 12, count);
  all.set(rim?.indices ?? []);
  let length = rim?.indices.length ?? 0;
  const addLoop = (cube: number, loop: number[]): void => {
    for (const edge of loop) if (vertexOn[cube * 3 + edgeAt[edge]] < 0) return;
    for (let i = 2; i < loop.length; i++) {
      all[length++] = vertexOn[cube * 3 + edgeAt[loop[0]]];
      all[length++] = vertexOn[cube * 3 + edgeAt[loop[i - 1]]];
      all[length++] = vertexOn[cube * 3 + edgeAt[loop[i]]];
    }
  };
  yield* forEachCrossedCube(inside, [nx, ny, nz], (cube, corners) => {
    if (!rim?.cubes.has(cube)) for (const loop of LOOPS[corners]) addLoop(cube, loop);
  });

  const indices = all.slice(0, length);
  yield;
  const places = placesOn(volume, edges, roots).map((column, axis) => {
    if (!rim) return column;
    const whole = new Float64Array(count);
    whole.set(column);
    rim.places.forEach((place, index) => (whole[column.length + index] = place[axis]));
    return whole;
  });
  yield;
  yield* forEachSliced(markUsed(indices, count), (used, vertex) => {
    if (!used) for (const column of places) column[vertex] = NaN;
  });
  const [x, y, z] = places;
  const plot = new PlotMesh({ x, y, z }, indices);
  plot.source = { sampler, spans };
  if (!length) plot.whyEmpty = yield* whyNoSurface(sampler, values, spans);
  yield* fillNormals(volume, edges, roots, plot);
  yield;
  if (rim) fillMissingNormals(plot);
  plot.texCoords = texCoordsOver(spans.slice(0, 2), places);
  return plot;
}
