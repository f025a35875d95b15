import type { CellGrid, SeriesStep } from './cell-grid.js';
import type { FileMaterial } from './file-material.js';
import type { Rig } from './rig.js';
import type { Splats } from './splats.js';

export type * from './file-material.js';

export type Vec3 = [number, number, number];

/** x, y, z, w */
export type Quaternion = [number, number, number, number];

export type Indices = Uint16Array | Uint32Array;

export type Primitive = 'triangles' | 'lines' | 'points';

/** A run of the index list with one kind of primitive and one material. */
export interface Part {
  /** Whether the indices make triangles, lines or points. */
  primitive: Primitive;
  /** Position of its first index in the mesh's `indices`. */
  start: number;
  /** Number of its indices. */
  count: number;
  /** One of the model's `materials`. */
  material: FileMaterial;
  /** @internal The materials that take its place, by the index of their variant. */
  variants?: Map<number, FileMaterial>;
}

export interface Bounds {
  min: Vec3;
  max: Vec3;
}

/** Only a named value may have 64 bits. It never goes to the GPU as it is. */
export type Stream = Float32Array | Float64Array | Uint8Array;

/** Arrays with the same count of numbers for each vertex, by name. */
export interface VertexStreams {
  /** Three numbers for each vertex, measured from the mesh's `origin`. */
  positions: Float32Array;
  /** Three numbers for each vertex, which make a vector of unit length. */
  normals?: Float32Array;
  /** Two numbers for each vertex. The second, v, runs up the image. */
  texCoords?: Float32Array;
  /** Three numbers for each vertex in sRGB, or four with alpha. They are bytes up to 255, or floats up to 1. */
  colors?: Float32Array | Uint8Array;
  /** Any other stream, such as tangents or a named value. */
  [name: string]: Stream | undefined;
}

/** @internal The columns of a table that are not among its values, so that `color-by` knows their names too. */
export interface OtherColumns {
  /** The names of the columns that became x, y and z. */
  axes: string[];
  /** Each of the rest, with the reason that it is no value, such as "holds text". */
  unusable: [name: string, reason: string][];
}

/** @internal An edge is named by the place in the indices of the corner that it starts from. Each list is in rising order. */
export interface EdgeSet {
  /** Borders, and edges sharper than the angle. */
  sharp: Uint32Array;
  /** The other edges that bend at all, any of which may be a silhouette. */
  smooth: Uint32Array;
  /** For each smooth edge, the same edge of the triangle beyond it. */
  twins: Uint32Array;
}

/** One pool of vertices, and the parts that index it. */
export interface ModelMesh {
  streams: VertexStreams;
  indices: Indices;
  parts: Part[];
  /** Zero, unless the mesh lies so far out that 32-bit positions would lose its detail. */
  origin: Vec3;
  /** Of the vertices in use, measured from `origin`. */
  bounds?: Bounds;
  /** @internal Its triangles come polygon by polygon, as fans, and only the polygons' sides are edges. */
  fanned?: boolean;
  /** @internal Where a file has polygons: at a third of its place in `indices`, 1 for a triangle that continues one. */
  polygons?: Uint8Array;
  /** @internal Of a CAD model or of cells: the borders of the faces, as the sharp edges. */
  borders?: EdgeSet;
  /** @internal */
  otherColumns?: OtherColumns;
}

/** A run of a mesh's indices that lies within its part number `part`. */
export interface IndexRange {
  part: number;
  start: number;
  count: number;
}

/** As KHR_lights_punctual has it. It shines along its node's −z. */
export interface FileLight {
  type: 'directional' | 'point' | 'spot';
  /** Linear. */
  color: Vec3;
  /** Lux for a directional light, or else candela. */
  intensity: number;
  range?: number;
  /** A spot's inner and outer half-angles, in radians. */
  cone?: [number, number];
}

export interface ModelNode {
  /** Empty where the file gives none. */
  name: string;
  /** Its index in `nodes`, where it comes before its children. Left out on a root. */
  parent?: number;
  translation: Vec3;
  rotation: Quaternion;
  scale: Vec3;
  /** Sixteen numbers by columns, where the file gives them. They count in place of the three above. */
  matrix?: number[];
  /** Its index in `meshes`. */
  mesh?: number;
  /** The node's portion of a mesh that already stands in the model's space, and that no node's transform moves. */
  ranges?: IndexRange[];
  /** Copies of the mesh within the node, ten numbers each: translation, rotation and scale. */
  instances?: Float32Array;
  light?: FileLight;
  /** @internal Until a clip shows it. It and all below it shrink to nothing. */
  hidden?: boolean;
}

/** A file as a tree of plain data, which a worker can transfer. */
export interface Model {
  nodes: ModelNode[];
  /** Each once, however many nodes show it. */
  meshes: ModelMesh[];
  /** The very objects that the meshes' parts hold. */
  materials: FileMaterial[];
  /** Zero, unless the model lies so far out that 32-bit positions would lose its detail. */
  origin: Vec3;
  /** Of all that is placed, measured from `origin`. */
  bounds: Bounds;
  /** What was missing or left out, as sentences for the user. */
  warnings: string[];
  /** @internal The names of its material variants. */
  variants?: string[];
  /** @internal The symbol of the file's unit of length, where it has one. */
  units?: string;
  /** @internal Set where the format says that z is up. */
  up?: 'z';
  /** @internal Of a LAS file: the codes that occur in its `classification`, in rising order. */
  scan?: {
    classes: number[];
    /** Takes its heights to the unit of x and y, where they have another. */
    heightScale?: number;
  };
  /** @internal */
  rig?: Rig;
  /** @internal Where its points are the centres of Gaussian splats. */
  splats?: Splats;
  /** @internal The solid cells whose outer surface it is. */
  grid?: CellGrid;
  /** @internal Of a series, whose first step it is. */
  steps?: SeriesStep[];
  /** @internal Only a page adds it. */
  series?: Series;
}

/** @internal The way to the steps of a series. */
export interface Series {
  /** Steps from all over it, by their number, which stay in memory. */
  keys: Map<number, Model>;
  /** The memory of the largest step that has been read. */
  stepBytes: number;
  read(step: number): Promise<Model>;
}
