import type { Mesh } from './mesh.js';
import { generatedMesh } from './shape.js';
import { indexArray } from './topology.js';

/** A unit square in xz that faces +y. Rows run along x, from −z, which is the top of a texture. */
export function unitPlane(segments: number): Mesh {
  const side = segments + 1;
  const positions = new Float32Array(side * side * 3);
  const normals = new Float32Array(side * side * 3);
  const texCoords = new Float32Array(side * side * 2);
  const indices = indexArray(segments * segments * 6, side * side);
  for (let row = 0, vertex = 0, at = 0; row < side; row++) {
    for (let column = 0; column < side; column++, vertex++) {
      positions[vertex * 3] = column / segments - 0.5;
      positions[vertex * 3 + 2] = row / segments - 0.5;
      normals[vertex * 3 + 1] = 1;
      texCoords[vertex * 2] = column / segments;
      texCoords[vertex * 2 + 1] = 1 - row / segments;
      if (row === segments || column === segments) continue;
      indices[at++] = vertex;
      indices[at++] = vertex + side;
      indices[at++] = vertex + 1;
      indices[at++] = vertex + 1;
      indices[at++] = vertex + side;
      indices[at++] = vertex + side + 1;
    }
  }
  return generatedMesh(positions, normals, texCoords, indices, { min: [-0.5, 0, -0.5], max: [0.5, 0, 0.5] });
}
