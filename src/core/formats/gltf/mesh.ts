import { faceNormal } from '../../geometry/face-normal.js';
import type { Part, Primitive, Stream } from '../../geometry/types.js';
import { hasGaps } from '../../geometry/variants.js';
import { clampUnit, linearToSrgb } from '../colors.js';
import { cached } from '../model-file.js';
import type { RawMesh } from '../raw-model.js';
import type { Attribute } from './accessors.js';
import type { Piece } from './primitives.js';

/** Gathers the primitives of a glTF mesh into one pool of vertices. */
export function joinPieces(pieces: Piece[]): RawMesh {
  const count = pieces.reduce((sum, { vertices }) => sum + vertices.length, 0);
  const positions = new Float64Array(count * 3);
  const streams: RawMesh['streams'] = {};
  const hasAlpha = ({ attributes, material }: Piece): boolean =>
    attributes.get('colors')?.size === 4 && material.alphaMode !== 'opaque';
  const channels = pieces.some(hasAlpha) ? 4 : 3;

  let first = 0;
  for (const { vertices, attributes, isFlat } of pieces) {
    const fraction = <Numbers extends Stream | Float64Array>(stream: Numbers): Numbers =>
      stream.subarray((first * stream.length) / count, ((first + vertices.length) * stream.length) / count) as Numbers;
    for (const [name, attribute] of attributes) {
      if (name === 'positions') {
        gather(attribute, vertices, fraction(positions));
      } else if (name === 'colors') {
        gatherColors(attribute, vertices, fraction((streams.colors ??= new Uint8Array(count * channels).fill(255))));
      } else {
        const values = fraction(
          (streams[name] ??= new Float32Array(count * attribute.size).fill(hasGaps(name) ? NaN : 0)),
        );
        gather(attribute, vertices, values);
        if (/^(variant\d+:)?texCoords/.test(name)) flipV(values);
      }
    }
    if (isFlat) fillFlatNormals(fraction(positions), fraction((streams.normals ??= new Float32Array(count * 3))));
    first += vertices.length;
  }
  return { positions, streams, ...joinIndices(pieces) };
}

/** One part for each material and kind. Primitives of one material stay apart if some variant tells them apart. */
function joinIndices(pieces: Piece[]): Pick<RawMesh, 'indices' | 'parts'> {
  const groups = new Map<object, Map<Primitive, [Piece, number][]>>();
  let first = 0;
  for (const piece of pieces) {
    if (piece.indices.length) {
      const ofMaterial = cached(
        groups,
        piece.variants ?? piece.material,
        () => new Map<Primitive, [Piece, number][]>(),
      );
      cached(ofMaterial, piece.primitive, () => []).push([piece, first]);
    }
    first += piece.vertices.length;
  }
  const indices = new Uint32Array(pieces.reduce((sum, piece) => sum + piece.indices.length, 0));
  let end = 0;
  const parts = [...groups.values()].flatMap((ofMaterial) =>
    [...ofMaterial.values()].map((members): Part => {
      const start = end;
      for (const [{ indices: own }, offset] of members) {
        for (let i = 0; i < own.length; i++) indices[end + i] = offset + own[i];
        end += own.length;
      }
      const [[{ primitive, material, variants }]] = members;
      return { primitive, start, count: end - start, material, ...(variants && { variants }) };
    }),
  );
  return { indices, parts };
}

export function gather({ values, size }: Attribute, vertices: Uint32Array, to: Stream | Float64Array): void {
  for (let i = 0, at = 0; i < vertices.length; i++) {
    for (let from = vertices[i] * size, end = from + size; from < end; from++) to[at++] = values[from];
  }
}

function flipV(texCoords: Stream): void {
  for (let i = 1; i < texCoords.length; i += 2) texCoords[i] = 1 - texCoords[i];
}

function gatherColors({ values, size }: Attribute, vertices: Uint32Array, to: Stream): void {
  const channels = to.length / vertices.length;
  // Integer colours are fractions even where the file forgot to say so.
  const scale = values instanceof Float32Array ? 1 : 1 / (256 ** values.BYTES_PER_ELEMENT - 1);
  for (let i = 0, at = 0; i < vertices.length; i++, at += channels) {
    for (let channel = 0; channel < Math.min(size, channels); channel++) {
      const value = values[vertices[i] * size + channel] * scale;
      to[at + channel] = Math.round((channel < 3 ? linearToSrgb(value) : clampUnit(value)) * 255);
    }
  }
}

/** For triangles that each have three vertices of their own. */
export function fillFlatNormals(positions: Float64Array, normals: Float32Array): void {
  for (let at = 0; at < positions.length; at += 9) {
    const { x, y, z } = faceNormal(positions, at, at + 3, at + 6);
    const length = Math.sqrt(x * x + y * y + z * z);
    // A face with no area is never seen: any unit vector will do.
    for (let corner = at; corner < at + 9; corner += 3) {
      normals[corner] = length ? x / length : 0;
      normals[corner + 1] = length ? y / length : 1;
      normals[corner + 2] = length ? z / length : 0;
    }
  }
}
