import type { Mesh } from './mesh.js';
import { checkRange, generatedMesh, scaled } from './shape.js';
import { indexArray } from './topology.js';

export interface IcosphereOptions {
  subdivisions?: number;
  radius?: number;
}

/** The poles are vertices 0 and 1. */
function icosahedron(): { points: number[]; faces: number[] } {
  const points = [0, 1, 0, 0, -1, 0];
  const faces: number[] = [];
  const height = 1 / Math.sqrt(5);
  // Ten vertices zigzag round the equator, five above it and five below.
  for (let i = 0; i < 10; i++) {
    const angle = (i * Math.PI) / 5;
    points.push(2 * height * Math.sin(angle), i % 2 ? -height : height, 2 * height * Math.cos(angle));
    const [a, b, c] = [i, i + 1, i + 2].map((step) => 2 + (step % 10));
    faces.push(...(i % 2 ? [1, c, a, a, c, b] : [0, a, c, a, b, c]));
  }
  return { points, faces };
}

/** Splits each face in four, adding to `points`. */
function subdivide(points: number[], faces: ArrayLike<number>): Uint32Array {
  // No vertex has more than six neighbours, so a row of six holds its edges.
  const neighbours = new Int32Array(points.length * 2).fill(-1);
  const middles = new Uint32Array(neighbours.length);
  const middle = (a: number, b: number): number => {
    const high = Math.max(a, b);
    let slot = Math.min(a, b) * 6;
    for (; neighbours[slot] >= 0; slot++) if (neighbours[slot] === high) return middles[slot];
    const x = points[a * 3] + points[b * 3];
    const y = points[a * 3 + 1] + points[b * 3 + 1];
    const z = points[a * 3 + 2] + points[b * 3 + 2];
    const length = Math.sqrt(x * x + y * y + z * z);
    neighbours[slot] = high;
    return (middles[slot] = points.push(x / length, y / length, z / length) / 3 - 1);
  };
  const finer = new Uint32Array(faces.length * 4);
  for (let i = 0; i < faces.length; i += 3) {
    const [a, b, c] = [faces[i], faces[i + 1], faces[i + 2]];
    const [ab, bc, ca] = [middle(a, b), middle(b, c), middle(c, a)];
    finer.set([a, ab, ca, b, bc, ab, c, ca, bc, ab, bc, ca], i * 4);
  }
  return finer;
}

/** Gives each vertex its place on the map. Faces on the seam and at the poles get copies of vertices with their own u. */
function mapOntoSphere(points: number[], faces: Uint32Array): number[] {
  const uvs: number[] = [];
  for (let i = 0; i < points.length; i += 3) {
    uvs.push(Math.atan2(points[i], points[i + 2]) / (2 * Math.PI) + 0.5, Math.asin(points[i + 1]) / Math.PI + 0.5);
  }
  const copy = (vertex: number, u: number): number => {
    points.push(...points.slice(vertex * 3, vertex * 3 + 3));
    return uvs.push(u, uvs[vertex * 2 + 1]) / 2 - 1;
  };
  const pastSeam = new Map<number, number>();
  const uAt = (corner: number): number => uvs[faces[corner] * 2];
  for (let i = 0; i < faces.length; i += 3) {
    // A pole is always the first corner of its faces.
    const atPole = faces[i] < 2;
    const highest = Math.max(atPole ? 0 : uAt(i), uAt(i + 1), uAt(i + 2));
    for (let corner = atPole ? i + 1 : i; corner < i + 3; corner++) {
      if (highest - uAt(corner) < 0.5) continue;
      if (!pastSeam.has(faces[corner])) pastSeam.set(faces[corner], copy(faces[corner], uAt(corner) + 1));
      faces[corner] = pastSeam.get(faces[corner])!;
    }
    if (atPole) faces[i] = copy(faces[i], (uAt(i + 1) + uAt(i + 2)) / 2);
  }
  return uvs;
}

/** A subdivided icosahedron, with the poles and the map of `uvSphere`. */
export function icosphere({ subdivisions = 3, radius = 1 }: IcosphereOptions = {}): Mesh {
  checkRange('subdivisions', subdivisions, 0, 8);
  const { points, faces: firstFaces } = icosahedron();
  let faces: Uint32Array = Uint32Array.from(firstFaces);
  for (let level = 0; level < subdivisions; level++) faces = subdivide(points, faces);
  const texCoords = new Float32Array(mapOntoSphere(points, faces));
  const normals = new Float32Array(points);
  const indices = indexArray(faces.length, normals.length / 3);
  indices.set(faces);
  return generatedMesh(scaled(normals, radius), normals, texCoords, indices);
}
