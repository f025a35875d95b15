import { clampUnit, linearToSrgb } from '../colors.js';
import type { RawMesh } from '../finish-mesh.js';
import { PartBuilder, type IndexList } from '../part-builder.js';
import type { Attribute } from './accessors.js';
import type { Instances } from './instances.js';
import type { Piece } from './primitives.js';
import type { Matrix } from './scene.js';

export interface PlacedPieces {
  pieces: Piece[];
  instances: Instances;
}

/** Copies every instance of every piece into one pool of vertices, in the coordinates of the scene. */
export function bake(placed: PlacedPieces[]): RawMesh {
  let count = 0;
  for (const { pieces, instances } of placed)
    for (const { vertices } of pieces) count += vertices.length * instances.count;
  const some = (has: (piece: Piece) => unknown): boolean => placed.some(({ pieces }) => pieces.some(has));
  const positions = new Float64Array(count * 3);
  const normals = some((piece) => piece.normal) ? new Float32Array(count * 3) : undefined;
  const texCoords = some((piece) => piece.texCoord) ? new Float32Array(count * 2) : undefined;
  const channels = some(({ color, material }) => color?.size === 4 && material.alphaMode !== 'opaque') ? 4 : 3;
  const colors = some((piece) => piece.color) ? new Uint8Array(count * channels).fill(255) : undefined;
  const parts = new PartBuilder();

  let first = 0;
  for (const { pieces, instances } of placed) {
    for (let instance = 0; pieces.length && instance < instances.count; instance++) {
      const matrix = instances.matrixAt(instance);
      const { forNormals, mirrors } = normalMatrix(matrix);
      for (const { primitive, material, vertices, indices, position, normal, texCoord, color } of pieces) {
        transform(position, vertices, matrix, positions, first);
        if (normals && normal) transform(normal, vertices, forNormals, normals, first);
        if (texCoords && texCoord) copyTexCoords(texCoord, vertices, texCoords, first);
        if (colors && color) copyColors(color, vertices, colors, first, channels);
        appendIndices(parts.list(primitive, material), indices, first, mirrors && primitive === 'triangles');
        first += vertices.length;
      }
    }
  }
  return { positions, normals, texCoords, colors, ...parts.build(positions) };
}

/** The cofactors turn normals as the inverse transpose does, and exist even where a scale is zero. */
function normalMatrix(m: Matrix): { forNormals: Matrix; mirrors: boolean } {
  const cross = (a: number, b: number): number[] => [
    m[a + 1] * m[b + 2] - m[a + 2] * m[b + 1],
    m[a + 2] * m[b] - m[a] * m[b + 2],
    m[a] * m[b + 1] - m[a + 1] * m[b],
    0,
  ];
  const cofactors = [...cross(4, 8), ...cross(8, 0), ...cross(0, 4), 0, 0, 0, 0];
  const mirrors = m[0] * cofactors[0] + m[1] * cofactors[1] + m[2] * cofactors[2] < 0;
  const scale = (mirrors ? -1 : 1) / (Math.hypot(...cofactors) || 1);
  return { forNormals: cofactors.map((value) => value * scale) as Matrix, mirrors };
}

function transform(
  { values }: Attribute,
  vertices: Uint32Array,
  m: Matrix,
  to: Float32Array | Float64Array,
  first: number,
): void {
  for (let i = 0, at = first * 3; i < vertices.length; i++, at += 3) {
    const x = values[vertices[i] * 3];
    const y = values[vertices[i] * 3 + 1];
    const z = values[vertices[i] * 3 + 2];
    to[at] = m[0] * x + m[4] * y + m[8] * z + m[12];
    to[at + 1] = m[1] * x + m[5] * y + m[9] * z + m[13];
    to[at + 2] = m[2] * x + m[6] * y + m[10] * z + m[14];
  }
}

function copyTexCoords({ values }: Attribute, vertices: Uint32Array, to: Float32Array, first: number): void {
  for (let i = 0, at = first * 2; i < vertices.length; i++, at += 2) {
    to[at] = values[vertices[i] * 2];
    to[at + 1] = 1 - values[vertices[i] * 2 + 1];
  }
}

function copyColors(
  { values, size }: Attribute,
  vertices: Uint32Array,
  to: Uint8Array,
  first: number,
  channels: number,
): void {
  // Integer colours are fractions even where the file forgot to say so.
  const scale = values instanceof Float32Array ? 1 : 1 / (256 ** values.BYTES_PER_ELEMENT - 1);
  for (let i = 0, at = first * channels; i < vertices.length; i++, at += channels) {
    for (let channel = 0; channel < Math.min(size, channels); channel++) {
      const value = values[vertices[i] * size + channel] * scale;
      to[at + channel] = Math.round((channel < 3 ? linearToSrgb(value) : clampUnit(value)) * 255);
    }
  }
}

function appendIndices(list: IndexList, indices: Uint32Array, first: number, reverse: boolean): void {
  const start = list.add(indices.length);
  const { values } = list;
  for (let i = 0; i < indices.length; i++) values[start + i] = first + indices[i];
  for (let i = 0; reverse && i < indices.length; i += 3) {
    values[start + i + 1] = first + indices[i + 2];
    values[start + i + 2] = first + indices[i + 1];
  }
}
