// What OpenCASCADE makes of a STEP file. scripts/lib/occt-worker.js sends it.
import type { Vec3 } from '../../geometry/types.js';

/** A solid or a shell, in its place, in millimetres. Colours are linear. */
export interface Solid {
  name: string;
  color?: Vec3;
  positions: Float64Array;
  normals: Float32Array;
  indices: Uint32Array;
  /** The first and last triangle of each face. */
  faces: { first: number; last: number; color: Vec3 | null }[];
}

export interface SolidNode {
  name: string;
  /** Indices in `solids`. */
  meshes: number[];
  children: SolidNode[];
}

/** A failure is a clause that can follow the file's name. */
export type Tessellation = { root: SolidNode; solids: Solid[] } | { failure: string };

export type Tessellate = (bytes: Uint8Array) => Promise<Tessellation>;
