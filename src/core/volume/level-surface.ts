import { indexArray } from '../geometry/topology.js';
import type { Vec3 } from '../geometry/types.js';
import { invert, isMirroring } from '../math.js';
import { normalizeAll, PlotMesh } from '../plot/plot-mesh.js';
import { findCrossings, forEachCrossedCube, LOOPS, offsetOf } from '../plot/volume.js';
import { forEachSliced, type Sliced } from '../sliced.js';
import type { Field } from './field.js';

/** Every `stride`-th voxel along each axis. */
function coarser(field: Field, stride: number): Field {
  const [nx, ny] = field.size;
  const size = field.size.map((count) => Math.ceil(count / stride)) as Vec3;
  const voxels = field.voxels.slice(0, size[0] * size[1] * size[2]);
  for (let z = 0, at = 0; z < size[2]; z++)
    for (let y = 0; y < size[1]; y++)
      for (let x = 0; x < size[0]; x++) voxels[at++] = field.voxels[((z * ny + y) * nx + x) * stride];
  const affine = field.affine.map((value, at) => (at < 12 ? value * stride : value));
  return { ...field, size, voxels, affine };
}

function* crossings(inside: Uint8Array, size: number[]): Sliced<number[]> {
  try {
    return yield* findCrossings(inside, size);
  } catch (error) {
    throw new RangeError((error as Error).message.replace('Lower its segments', 'Choose a level above the noise'), {
      cause: error,
    });
  }
}

function* triangles({ size, affine }: Field, inside: Uint8Array, edges: number[]): Sliced<number[]> {
  const [nx, ny, nz] = size;
  // The edges are in order, so a vertex is found among those of its row, with no table as large as the field.
  const rowStarts = new Uint32Array(ny * nz + 1);
  for (const edge of edges) rowStarts[Math.floor(edge / 3 / nx) + 1]++;
  for (let row = 1; row < rowStarts.length; row++) rowStarts[row] += rowStarts[row - 1];
  const vertexOn = (edge: number): number => {
    const row = Math.floor(edge / 3 / nx);
    let low = rowStarts[row];
    for (let high = rowStarts[row + 1] - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (edges[middle] < edge) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  const edgeAt = Array.from({ length: 24 }, (_, edge) => offsetOf((edge / 3) | 0, [1, nx, nx * ny]) * 3 + (edge % 3));
  const turn = Number(isMirroring(affine));
  const corners: number[] = [];
  yield* forEachCrossedCube(inside, size, (cube, within) => {
    for (const loop of LOOPS[within]) {
      const vertices = loop.map((edge) => vertexOn(cube * 3 + edgeAt[edge]));
      if (turn) vertices.reverse();
      for (let i = 2; i < vertices.length; i++) corners.push(vertices[0], vertices[i - 1], vertices[i]);
    }
  });
  return corners;
}

/** The surface round the values above a level. It is open where it meets the sides of the field. A draft reads about `fraction` of the voxels. */
export function* levelSurface(whole: Field, level: number, fraction = 1): Sliced<PlotMesh> {
  const field = fraction < 1 ? coarser(whole, Math.ceil(fraction ** (-1 / 3))) : whole;
  const { size, affine, voxels, slope, intercept } = field;
  const strides = [1, size[0], size[0] * size[1]];
  const inside = new Uint8Array(voxels.length);
  const markLayer = (first: number): void => {
    for (let i = first; i < first + strides[2]; i++) inside[i] = voxels[i] * slope + intercept > level ? 1 : 0;
  };
  for (let first = 0; first < voxels.length; first += strides[2]) {
    markLayer(first);
    yield;
  }
  const edges = yield* crossings(inside, size);

  const places = [0, 1, 2].map(() => new Float64Array(edges.length));
  const slopes = new Float64Array(edges.length * 3);
  const slopeAt = (voxel: number, axis: number): number => {
    const index = Math.floor(voxel / strides[axis]) % size[axis];
    const before = index ? 1 : 0;
    const after = index + 1 < size[axis] ? 1 : 0;
    return (voxels[voxel + after * strides[axis]] - voxels[voxel - before * strides[axis]]) / (before + after);
  };
  yield* forEachSliced(edges, (edge, vertex) => {
    const start = Math.floor(edge / 3);
    const end = start + strides[edge % 3];
    const rise = (voxels[end] - voxels[start]) * slope;
    // Beside a voxel with no value, the surface lies halfway.
    const along = Number.isFinite(rise) ? (level - (voxels[start] * slope + intercept)) / rise : 0.5;
    for (let axis = 0; axis < 3; axis++) {
      const index = (Math.floor(start / strides[axis]) % size[axis]) + (axis === edge % 3 ? along : 0);
      for (let row = 0; row < 3; row++) places[row][vertex] += affine[axis * 4 + row] * index;
      places[axis][vertex] += affine[12 + axis];
      const mixed = slopeAt(start, axis) * (1 - along) + slopeAt(end, axis) * along;
      slopes[vertex * 3 + axis] = (mixed * slope) / Math.abs(rise);
    }
  });

  const corners = yield* triangles(field, inside, edges);
  const indices = indexArray(corners.length, edges.length);
  indices.set(corners);
  const [x, y, z] = places;
  const plot = new PlotMesh({ x, y, z }, indices);
  yield;
  const toIndices = invert(affine);
  for (let at = 0; at < slopes.length; at += 3)
    for (let axis = 0; axis < 3; axis++) {
      let gradient = 0;
      for (let row = 0; row < 3; row++) gradient += toIndices[axis * 4 + row] * slopes[at + row];
      plot.normals[at + axis] = -gradient * plot.halfSize[axis];
    }
  normalizeAll(plot.normals);
  return plot;
}
