import type { Sampler } from '../formula/sampler.js';
import { markUsed } from '../geometry/bounds.js';
import { continuesFan, indexArray } from '../geometry/topology.js';
import type { Indices } from '../geometry/types.js';
import { oncePer } from '../identity.js';
import { BATCH, type Sliced } from '../sliced.js';
import { whyEmpty } from './empty.js';
import { fillHeightNormals, HeightGrid } from './height-grid.js';
import { linesOf, MAX_SAMPLES, XYZ, type Span } from './lattice.js';
import { normalizeAll, PlotMesh, texCoordsOver } from './plot-mesh.js';
import { Trace, type Row } from './trace.js';

/** Vertices of the border that share a cube this small, in a box from −1 to 1, lie on a seam. */
const SEAM = 2e-4;
/** A break within this fraction of a cell from a sample is at that sample. */
const AT_SAMPLE = 1e-6;

/** The last lattice that had no break, and its triangles, which a slider uses again and again. */
let lastWhole: { size: string; indices: WeakRef<Indices> } | undefined;

/** By the values of the first variable, which the plots on one whole lattice share. */
const sharedTexCoords = oncePer((_: Float64Array, spans: Span[], inputs: Float64Array[]) =>
  texCoordsOver(spans, inputs),
);

/** The triangles of a traced surface. `added` are the vertices that follow its samples. */
function* triangulate(trace: Trace): Sliced<{ indices: Indices; added: Row[] }> {
  const { shown, breaks, lines, columns } = trace;
  const width = lines[0].length;
  const added: Row[] = [];
  const size = !breaks.size && shown[0] ? `${width} ${shown.length}` : undefined;
  const known = size === lastWhole?.size && lastWhole?.indices.deref();
  if (known) return { indices: known, added };
  const add = (row: Row): number => shown.length + added.push(row) - 1;
  const rowOf = (vertex: number): Row => added[vertex - shown.length] ?? trace.rowAt(vertex);
  const atBreak = new Map<number, number>();
  const nearBreak = new Uint8Array(shown.length);
  for (const [key, row] of breaks) {
    const [start, direction] = [key >> 2, (key >> 1) & 1];
    const sample = start + (key & 1) * (direction ? width : 1);
    const heading = Math.abs(row[3 + direction] - columns[3 + direction][sample]);
    atBreak.set(key, heading < AT_SAMPLE * (lines[direction][1] - lines[direction][0]) ? sample : add(row));
    nearBreak[start] = nearBreak[start - (direction ? 1 : width)] = 1;
    if (atBreak.size % BATCH === 0) yield;
  }

  const indices = indexArray((shown.length + breaks.size) * 6, shown.length + breaks.size * 2);
  let length = 0;
  const fan = (polygon: number[]): void => {
    const corners = [...new Set(polygon)];
    for (let i = 2; i < corners.length; i++, length += 3) indices.set([corners[0], corners[i - 1], corners[i]], length);
  };

  /** Each run of corners that no break parts makes a polygon, from the break before it to the one after it. */
  function addBrokenCell(first: number): void {
    const corners = [first, first + 1, first + width + 1, first + width];
    // Side n leads from corner n to the next. Each key is of the break as seen from where the side starts.
    const sides = [
      [first, 0, 0],
      [first + 1, 1, 0],
      [first + width, 0, 1],
      [first, 1, 1],
    ].map(([sample, direction, side]) => Trace.breakKey(sample, direction, side));
    const breakCount = sides.filter((key) => atBreak.has(key) || atBreak.has(key ^ 1)).length;
    // A jump that ends within the cell leaves it out, and so draws no wall.
    if (breakCount < 2) return;
    const facesOpposite = (direction: number): boolean => {
      const [near, far] = [direction, direction + 2].map((side) => breaks.get(sides[side])?.[3 + direction] ?? NaN);
      return Math.abs(near - far) < (lines[direction][1] - lines[direction][0]) / 2;
    };
    const jumpsCross = breakCount === 4 && facesOpposite(0) && facesOpposite(1);
    corners.forEach((corner, start) => {
      const entry = atBreak.get(sides[(start + 3) % 4] ^ 1);
      if (entry === undefined) return;
      const polygon = [entry, corner];
      let side = start;
      while (!atBreak.has(sides[side % 4])) polygon.push(corners[++side % 4]);
      const exit = atBreak.get(sides[side % 4])!;
      polygon.push(exit);
      // Where two jumps cross, each corner keeps its own quarter.
      if (jumpsCross) {
        const [a, b, c] = [entry, corner, exit].map(rowOf);
        if (entry !== corner && exit !== corner) polygon.push(add(a.map((value, at) => value - b[at] + c[at])));
      }
      fan(polygon);
    });
  }

  function addRow(row: number): void {
    for (let first = row; first < row + width - 1; first++) {
      if (nearBreak[first]) addBrokenCell(first);
      else if (shown[first]) {
        indices[length] = indices[length + 3] = first;
        indices[length + 1] = first + 1;
        indices[length + 2] = indices[length + 4] = first + width + 1;
        indices[length + 5] = first + width;
        length += 6;
      }
    }
  }

  for (let row = 0; row + width < shown.length; row += width) {
    addRow(row);
    yield;
  }
  const used = indices.subarray(0, length);
  if (size) lastWhole = { size, indices: new WeakRef(used) };
  return { indices: used, added };
}

/**
 * Sums the normals of whole polygons by area: a twisted cell's triangles lean apart, and slivers at a rim or a pole should
 * count for little. Returns six times the volume.
 */
export function addFaceNormals({
  positions: p,
  normals,
  indices,
}: {
  positions: ArrayLike<number>;
  normals: Float32Array | number[];
  indices: Indices;
}): number {
  let volume = 0;
  for (let first = 0, end; first < indices.length; first = end) {
    for (end = first + 3; continuesFan(indices, end);) end += 3;
    const a = indices[first] * 3;
    let x = 0;
    let y = 0;
    let z = 0;
    // Two triangles at a time: theirs is the cross product of the diagonals. With one left, d is c.
    for (let i = first; i < end; i += 6) {
      const b = indices[i + 1] * 3;
      const c = indices[i + 2] * 3;
      const d = i + 3 < end ? indices[i + 5] * 3 : c;
      const ux = p[c] - p[a];
      const uy = p[c + 1] - p[a + 1];
      const uz = p[c + 2] - p[a + 2];
      const vx = p[d] - p[b];
      const vy = p[d + 1] - p[b + 1];
      const vz = p[d + 2] - p[b + 2];
      x += uy * vz - uz * vy;
      y += uz * vx - ux * vz;
      z += ux * vy - uy * vx;
    }
    volume += p[a] * x + p[a + 1] * y + p[a + 2] * z;
    // The first triangle's corners, and the last of each other.
    for (let corner = first; corner < end; corner += corner < first + 2 ? 1 : 3) {
      const at = indices[corner] * 3;
      normals[at] += x;
      normals[at + 1] += y;
      normals[at + 2] += z;
    }
  }
  return volume;
}

/** Gives the vertices of the lattice's border that meet one place and one normal. True if any do. */
function closeSeams({ positions, normals, halfSize }: PlotMesh, spans: Span[], [u, v]: Float64Array[]): boolean {
  const places = new Map<string, number[]>();
  const [{ from: left, to: right }, { from: bottom, to: top }] = spans;
  for (let i = 0; i < u.length; i++) {
    if (u[i] !== left && u[i] !== right && v[i] !== bottom && v[i] !== top) continue;
    const key = [0, 1, 2].map((axis) => Math.round(positions[i * 3 + axis] / SEAM)).join();
    if (!places.get(key)?.push(i * 3)) places.set(key, [i * 3]);
  }
  const seams = [...places.values()].filter(({ length }) => length > 1);
  for (const meeting of seams) {
    const sum = [0, 0, 0];
    // The two sides of a Möbius strip's seam face opposite ways. The angle is that in the plot's units.
    const signs = meeting.map((at) => {
      const sign =
        sum.reduce((dot, part, axis) => dot + (part * normals[at + axis]) / halfSize[axis] ** 2, 0) < 0 ? -1 : 1;
      for (let axis = 0; axis < 3; axis++) sum[axis] += sign * normals[at + axis];
      return sign;
    });
    meeting.forEach((at, index) => {
      positions.copyWithin(at, meeting[0], meeting[0] + 3);
      for (let axis = 0; axis < 3; axis++) normals[at + axis] = signs[index] * sum[axis];
    });
  }
  return seams.length > 0;
}

/** A surface over two free variables. The sampler's outputs must be those of a `Row`. */
export function* latticeSurface(sampler: Sampler, spans: Span[], mayClose: boolean): Sliced<PlotMesh> {
  const trace = yield* Trace.of(sampler, linesOf(spans, MAX_SAMPLES));
  const { indices, added } = yield* triangulate(trace);
  const columns = [...trace.columns];
  const isWhole = !trace.breaks.size && trace.shown[0];
  if (!isWhole) {
    const used = markUsed(indices, trace.shown.length + added.length);
    for (const [at, column] of trace.columns.entries()) {
      yield;
      const whole = (columns[at] = new Float64Array(used.length));
      whole.set(column);
      added.forEach((row, index) => (whole[column.length + index] = row[at]));
      for (let i = 0; i < used.length; i++) if (!used[i]) whole[i] = NaN;
    }
  }
  const inputs = columns.slice(3);
  const own = spans.some(({ ends }) => ends) ? yield* sampler.sample(inputs, [...sampler.variables.values()]) : inputs;
  const named: [string, Float64Array][] = [
    ...spans.map(({ name }, at): [string, Float64Array] => [name, own[at]]),
    ...XYZ.map((name, axis): [string, Float64Array] => [name, columns[axis]]),
  ];
  const plot = new PlotMesh(Object.fromEntries(named), indices);
  plot.source = { sampler, spans, parameters: inputs };
  if (!indices.length) plot.whyEmpty = whyEmpty(trace.columns, spans, 'it is too large or too broken to show');
  yield;
  plot.texCoords = sharedTexCoords(inputs[0], spans, inputs);
  yield;
  if (isWhole && sampler.inputs.every((input, axis) => sampler.outputs[axis] === input)) {
    const width = trace.lines[0].length;
    yield* fillHeightNormals(plot, width);
    plot.detail = new HeightGrid(plot, width);
    return plot;
  }
  const volume = addFaceNormals(plot);
  yield;
  // Whichever way its variables run, a closed surface faces outwards.
  if (mayClose && closeSeams(plot, spans, inputs) && volume < 0) {
    const flipped = (plot.indices = indices.toReversed());
    // A fan keeps its hub first.
    for (let i = 0; i < flipped.length; i += 3) flipped.set([flipped[i + 2], flipped[i], flipped[i + 1]], i);
    for (let i = 0; i < plot.normals.length; i++) plot.normals[i] *= -1;
  }
  yield;
  normalizeAll(plot.normals);
  return plot;
}
