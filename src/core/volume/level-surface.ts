import { indexArray } from '../geometry/topology.js';
import { invert, isMirroring } from '../math.js';
import { normalizeAll, PlotMesh } from '../plot/plot-mesh.js';
import { findCrossings, forEachCrossedCube, LOOPS, offsetOf } from '../plot/volume.js';
import { atOnce } from '../sliced.js';
import type { Field } from './field.js';

function crossings(inside: Uint8Array, size: number[]): number[] {
  try {
    return atOnce(findCrossings(inside, size));
  } catch (error) {
    throw new RangeError((error as Error).message.replace('Lower its segments', 'Choose a level above the noise'), {
      cause: error,
    });
  }
}

function triangles({ size, affine }: Field, inside: Uint8Array, edges: number[]): number[] {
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
  const visit = forEachCrossedCube(inside, size, (cube, within) => {
    for (const loop of LOOPS[within]) {
      const vertices = loop.map((edge) => vertexOn(cube * 3 + edgeAt[edge]));
      if (turn) vertices.reverse();
      for (let i = 2; i < vertices.length; i++) corners.push(vertices[0], vertices[i - 1], vertices[i]);
    }
  });
  atOnce(visit);
  return corners;
}

/** The surface round the values above a level. It is open where it meets the sides of the field. */
export function levelSurface(field: Field, level: number): PlotMesh {
  const { size, affine, voxels, slope, intercept } = field;
  const strides = [1, size[0], size[0] * size[1]];
  const inside = new Uint8Array(voxels.length);
  for (let i = 0; i < voxels.length; i++) inside[i] = voxels[i] * slope + intercept > level ? 1 : 0;
  const edges = crossings(inside, size);

  const places = [0, 1, 2].map(() => new Float64Array(edges.length));
  const slopes = new Float64Array(edges.length * 3);
  const slopeAt = (voxel: number, axis: number): number => {
    const index = Math.floor(voxel / strides[axis]) % size[axis];
    const before = index ? 1 : 0;
    const after = index + 1 < size[axis] ? 1 : 0;
    return (voxels[voxel + after * strides[axis]] - voxels[voxel - before * strides[axis]]) / (before + after);
  };
  edges.forEach((edge, vertex) => {
    const start = Math.floor(edge / 3);
    const end = start + strides[edge % 3];
    const rise = (voxels[end] - voxels[start]) * slope;
    // Beside a voxel with no value, the surface lies halfway.
    const fraction = Number.isFinite(rise) ? (level - (voxels[start] * slope + intercept)) / rise : 0.5;
    for (let axis = 0; axis < 3; axis++) {
      const index = (Math.floor(start / strides[axis]) % size[axis]) + (axis === edge % 3 ? fraction : 0);
      for (let row = 0; row < 3; row++) places[row][vertex] += affine[axis * 4 + row] * index;
      places[axis][vertex] += affine[12 + axis];
      const mixed = slopeAt(start, axis) * (1 - fraction) + slopeAt(end, axis) * fraction;
      slopes[vertex * 3 + axis] = (mixed * slope) / Math.abs(rise);
    }
  });

  const corners = triangles(field, inside, edges);
  const indices = indexArray(corners.length, edges.length);
  indices.set(corners);
  const [x, y, z] = places;
  const plot = new PlotMesh({ x, y, z }, indices);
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
