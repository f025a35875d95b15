import { oncePer } from '../identity.js';
import { boundsOf } from './bounds.js';
import { forEachTriangle } from './edges.js';
import { faceNormal } from './face-normal.js';
import type { ModelMesh } from './types.js';
import { isZero, normalize } from './unit-vectors.js';
import { weldByPosition } from './weld.js';

/** A copy of the positions, each moved by its three offsets. One with no number among them stays. */
export function displaced<Positions extends Float32Array | Float64Array>(
  positions: Positions,
  [x, y, z]: Float64Array[],
): Positions {
  const moved = positions.slice() as Positions;
  for (let i = 0; i < x.length; i++) {
    if (!Number.isFinite(Math.fround(x[i] + y[i] + z[i]))) continue;
    moved[i * 3] += x[i];
    moved[i * 3 + 1] += y[i];
    moved[i * 3 + 2] += z[i];
  }
  return moved;
}

/** For each vertex, the first that has its place and its normal. These stay smooth together, and creases stay sharp. */
const smoothGroupsOf = oncePer(({ streams: { positions, normals } }: ModelMesh): Uint32Array => {
  const [places, directions] = [weldByPosition(positions), weldByPosition(normals!)];
  const next = new Uint32Array(places.length);
  return places.map((place, vertex) => {
    let group = place;
    while (directions[group] !== directions[vertex]) group = next[group] ||= vertex;
    return group;
  });
});

function normalsAt(mesh: ModelMesh, positions: Float32Array): Float32Array {
  const groups = smoothGroupsOf(mesh);
  const sums = new Float64Array(positions.length);
  const add = (vertex: number, x: number, y: number, z: number): void => {
    const at = groups[vertex] * 3;
    sums[at] += x;
    sums[at + 1] += y;
    sums[at + 2] += z;
  };
  forEachTriangle(mesh, (a, b, c) => {
    const { x, y, z } = faceNormal(positions, a * 3, b * 3, c * 3);
    add(a, x, y, z);
    add(b, x, y, z);
    add(c, x, y, z);
  });
  const normals = new Float32Array(positions.length);
  for (let at = 0; at < normals.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) normals[at + axis] = sums[groups[at / 3] * 3 + axis];
    if (isZero(normals, at)) normals.set(mesh.streams.normals!.subarray(at, at + 3), at);
  }
  normalize(normals);
  return normals;
}

/** The mesh with its vertices moved, and normals to match. Its values and indices are shared. */
export function warpedMesh(mesh: ModelMesh, offsets: Float64Array[]): ModelMesh {
  const positions = displaced(mesh.streams.positions, offsets);
  const streams = { ...mesh.streams, positions, ...(mesh.streams.normals && { normals: normalsAt(mesh, positions) }) };
  // The GPU keeps the lines of edges by these arrays, so each shape needs its own.
  const borders = mesh.borders && {
    ...mesh.borders,
    sharp: mesh.borders.sharp.slice(),
    smooth: mesh.borders.smooth.slice(),
  };
  return { ...mesh, streams, borders, bounds: boundsOf({ positions, indices: mesh.indices }) };
}
