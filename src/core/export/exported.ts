import { determinantOf } from '../geometry/transform.js';
import type { Indices, Primitive, VertexStreams } from '../geometry/types.js';
import { column, dot, unit, type Mat4 } from '../math.js';
import type { Material } from '../scene/material.js';

/** A value at each vertex, and the colours that show it. */
export interface Colormap {
  /** Evenly spaced sRGB colours, three bytes each. */
  stops: Uint8Array;
  /** Two numbers a vertex, as `Coloring.levelsOf` gives them. */
  levels: Float32Array;
}

/** Primitives of one kind and one material. */
export interface ExportedPart {
  primitive: Primitive;
  /** They may hold more vertices than `indices` names. */
  streams: VertexStreams;
  indices: Indices;
  material: Material;
  /** Of the file's material. */
  name?: string;
  colormap?: Colormap;
  /** Parts with the same key have the same vertices. */
  key: string;
}

/** A named piece of a scene. It comes after its parent. */
export interface ExportedNode {
  name: string;
  parent?: ExportedNode;
  /** From its vertices to the space of the file, whatever its parent's. Left out where it has none. */
  matrix?: Mat4;
  parts: ExportedPart[];
}

/** What a file is written from: the nodes of each tag. */
export type ExportedScene = ExportedNode[][];

/** The nodes of glTF and of Quick Look move, turn and scale. They cannot shear, or flatten. */
export function isNodeTransform(matrix: Mat4): boolean {
  const [x, y, z] = [0, 1, 2].map((axis) => unit(column(matrix, axis)));
  return determinantOf(matrix) !== 0 && [dot(x, y), dot(y, z), dot(z, x)].every((cosine) => Math.abs(cosine) < 1e-6);
}
