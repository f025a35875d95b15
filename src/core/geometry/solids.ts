import { cross } from '../math.js';
import type { Mesh } from './mesh.js';
import { generatedMesh } from './shape.js';
import { indexArray } from './topology.js';
import type { Vec3 } from './types.js';

/** A point of an outline that is turned about y, with its normal in the same plane. */
type ProfilePoint = [radius: number, y: number, normalOut: number, normalUp: number];

function meshOf(positions: number[], normals: number[], texCoords: number[], triangles: number[]): Mesh {
  const indices = indexArray(triangles.length, positions.length / 3);
  indices.set(triangles);
  return generatedMesh(new Float32Array(positions), new Float32Array(normals), new Float32Array(texCoords), indices);
}

/** Each strip is smooth within itself, and runs so that the outside is on its right. */
function lathe(strips: ProfilePoint[][], segments: number): Mesh {
  const [positions, normals, texCoords, triangles]: number[][] = [[], [], [], []];
  for (const strip of strips) {
    strip.forEach(([radius, y, out, up], row) => {
      for (let column = 0; column <= segments; column++) {
        // The seam's two sides get the very same numbers. An apex has the normal of the middle of its face.
        const turn = (((radius ? column : column + 0.5) % segments) / segments) * 2 * Math.PI;
        const [x, z] = [-Math.sin(turn), -Math.cos(turn)];
        const here = positions.push(radius * x + 0, y, radius * z + 0) / 3 - 1;
        normals.push(out * x, up, out * z);
        texCoords.push(column / segments, row / (strip.length - 1));
        if (!row || column === segments) continue;
        const below = here - segments - 1;
        if (strip[row - 1][0]) triangles.push(below, below + 1, here);
        if (radius) triangles.push(here, strip[row - 1][0] ? below + 1 : below, here + 1);
      }
    });
  }
  return meshOf(positions, normals, texCoords, triangles);
}

const bottom = (y: number): ProfilePoint[] => [
  [0, y, 0, -1],
  [1, y, 0, -1],
];
const top = (y: number): ProfilePoint[] => [
  [1, y, 0, 1],
  [0, y, 0, 1],
];

/** Of radius 1 and height 1. */
export function unitCylinder(segments: number, open: boolean): Mesh {
  const side: ProfilePoint[] = [
    [1, -0.5, 1, 0],
    [1, 0.5, 1, 0],
  ];
  return lathe(open ? [side] : [side, bottom(-0.5), top(0.5)], segments);
}

/** Of radius 1, with its apex up. */
export function unitCone(height: number, segments: number, open: boolean): Mesh {
  const slant = Math.hypot(1, height);
  const side: ProfilePoint[] = [
    [1, -height / 2, height / slant, 1 / slant],
    [0, height / 2, height / slant, 1 / slant],
  ];
  return lathe(open ? [side] : [side, bottom(-height / 2)], segments);
}

/** Of radius 1 to the middle of its tube, round which it has as many steps as round the ring. */
export function unitTorus(tube: number, segments: number): Mesh {
  const profile = Array.from({ length: segments + 1 }, (_, step): ProfilePoint => {
    const turn = ((step % segments) / segments) * 2 * Math.PI;
    const [out, up] = [Math.cos(turn), Math.sin(turn)];
    return [1 + tube * out, tube * up, out, up];
  });
  return lathe([profile], segments);
}

/** The directions right and up on each face, seen from outside. */
// prettier-ignore
const BOX_FACES = [
  [[0, 0, -1], [0, 1, 0]], [[0, 0, 1], [0, 1, 0]], [[1, 0, 0], [0, 0, -1]],
  [[1, 0, 0], [0, 0, 1]], [[1, 0, 0], [0, 1, 0]], [[-1, 0, 0], [0, 1, 0]],
] as Vec3[][];

/** Of side 1. Each face shows the whole of a texture. */
export function unitBox(): Mesh {
  const [positions, normals, texCoords, triangles]: number[][] = [[], [], [], []];
  for (const [right, up] of BOX_FACES) {
    const normal = cross(right, up);
    triangles.push(...[0, 1, 2, 2, 1, 3].map((corner) => positions.length / 3 + corner));
    for (const [u, v] of [
      [0, 0],
      [1, 0],
      [0, 1],
      [1, 1],
    ]) {
      positions.push(...normal.map((out, axis) => out / 2 + right[axis] * (u - 0.5) + up[axis] * (v - 0.5)));
      normals.push(...normal);
      texCoords.push(u, v);
    }
  }
  return meshOf(positions, normals, texCoords, triangles);
}
