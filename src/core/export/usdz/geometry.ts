import { boundsOf } from '../../geometry/bounds.js';
import { reverseWinding } from '../../geometry/transform.js';
import type { Indices, Vec3 } from '../../geometry/types.js';
import { cross, dot, subtract, unit } from '../../math.js';
import { arrayText, layer, prim } from './usda.js';

/** Numbers for each vertex, or for each corner of each triangle. */
export interface Primvar {
  values: Float32Array;
  interpolation: 'vertex' | 'faceVarying';
}

export interface Geometry {
  positions: Float32Array;
  indices: Indices;
  normals: Primvar;
  /** With v up. */
  coordinates?: Primvar;
}

const cornersOf = (positions: Float32Array, indices: Indices, first: number): Vec3[] =>
  [0, 1, 2].map((corner) => {
    const at = indices[first + corner] * 3;
    return [positions[at], positions[at + 1], positions[at + 2]];
  });

/** Written out, because a reader may smooth a mesh that has no normals. */
export function faceNormals(positions: Float32Array, indices: Indices): Primvar {
  const values = new Float32Array(indices.length * 3);
  for (let first = 0; first < indices.length; first += 3) {
    const [a, b, c] = cornersOf(positions, indices, first);
    const normal = unit(cross(subtract(b, a), subtract(c, a)));
    for (let at = first; at < first + 3; at++) values.set(normal.some(Boolean) ? normal : [0, 1, 0], at * 3);
  }
  return { values, interpolation: 'faceVarying' };
}

function scramble(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return value ^ (value >>> 16);
}

/** Whether the surface is closed and faces outwards, so that the backs of its faces cannot be seen. */
export function hidesItsBacks({ positions, indices }: Geometry): boolean {
  // Vertices are told apart by their places, since seams split them. Adding 0 makes −0 the same as 0.
  const bits = new Int32Array(positions.map((value) => value + 0).buffer);
  const hashOf = (vertex: number): number =>
    scramble(bits[vertex * 3] ^ scramble(bits[vertex * 3 + 1] ^ scramble(bits[vertex * 3 + 2] + 1)));
  const [from] = cornersOf(positions, indices, 0);
  let [unmatched, volume] = [0, 0];
  for (let first = 0; first < indices.length; first += 3) {
    for (let corner = 0; corner < 3; corner++) {
      // An edge and its reverse cancel.
      const [start, end] = [hashOf(indices[first + corner]), hashOf(indices[first + ((corner + 1) % 3)])];
      unmatched = (unmatched + scramble(start + scramble(end)) - scramble(end + scramble(start))) | 0;
    }
    const [a, b, c] = cornersOf(positions, indices, first).map((place) => subtract(place, from));
    volume += dot(a, cross(b, c));
  }
  return !unmatched && volume > 0;
}

/** With each face a second time, turned over, since Quick Look ignores `doubleSided`. */
export function withBacks({ positions, indices, normals, coordinates }: Geometry): Geometry {
  const count = positions.length / 3;
  const corners = Uint32Array.from(indices, (_, corner) => corner);
  reverseWinding(corners);
  const doubled = ({ values, interpolation }: Primvar, width: number, sign = 1): Primvar => {
    const both = new Float32Array(values.length * 2);
    both.set(values);
    for (let at = 0; at < values.length; at++) {
      const from = interpolation === 'vertex' ? at : corners[(at / width) | 0] * width + (at % width);
      both[values.length + at] = sign * values[from];
    }
    return { values: both, interpolation };
  };
  return {
    positions: doubled({ values: positions, interpolation: 'vertex' }, 3).values,
    indices: new Uint32Array(indices.length * 2).map((_, at) =>
      at < indices.length ? indices[at] : indices[corners[at - indices.length]] + count,
    ),
    normals: doubled(normals, 3, -1),
    coordinates: coordinates && doubled(coordinates, 2),
  };
}

const primvarText = (declaration: string, { values, interpolation }: Primvar, width: number, digits: number): string =>
  `${declaration} = ${arrayText(values, width, digits)} (\ninterpolation = "${interpolation}"\n)`;

/** A file with one mesh, to which each of its placements refers. */
export function geometryLayer({ positions, indices, normals, coordinates }: Geometry): Uint8Array {
  const { min, max } = boundsOf({ positions, indices });
  const mesh = prim('Mesh', 'Mesh', [
    `float3[] extent = ${arrayText([...min, ...max], 3)}`,
    `int[] faceVertexCounts = ${arrayText(new Uint8Array(indices.length / 3).fill(3))}`,
    `int[] faceVertexIndices = ${arrayText(indices)}`,
    `point3f[] points = ${arrayText(positions, 3)}`,
    primvarText('normal3f[] normals', normals, 3, 4),
    ...(coordinates ? [primvarText('texCoord2f[] primvars:st', coordinates, 2, 7)] : []),
    'uniform token subdivisionScheme = "none"',
  ]);
  return layer('Geometry', prim('Xform', 'Geometry', [mesh]));
}
