export type Vec3 = [number, number, number];

export type Indices = Uint16Array | Uint32Array;

export type Primitive = 'triangles' | 'lines' | 'points';

export type Wrap = 'repeat' | 'clamp' | 'mirror';

/** An image as it lay in or beside a model, not yet decoded. Materials that share an image share this object. */
export interface ImageFile {
  name: string;
  bytes: Uint8Array;
}

export interface MaterialTexture {
  image: ImageFile;
  /** Along u and v. Left out where the file does not say. */
  wrap?: [Wrap, Wrap];
  /** Magnify without smoothing. */
  nearest?: boolean;
  /** `[a, b, c, d, e, f]`: the image is read at (a·u + c·v + e, b·u + d·v + f), with v up on both sides. */
  transform?: [number, number, number, number, number, number];
}

/** Colour, texture and vertex colours multiply. */
export interface Material {
  /** sRGB, 0 to 1. Left out where the file gives none. */
  color?: Vec3;
  opacity?: number;
  /** Left out: blend when the opacity, the texture or a vertex colour is see-through. */
  alphaMode?: 'opaque' | 'mask' | 'blend';
  alphaCutoff?: number;
  unlit?: boolean;
  texture?: MaterialTexture;
}

/** A run of the index list with one kind of primitive and one material. */
export interface Part {
  primitive: Primitive;
  start: number;
  count: number;
  material: Material;
}

export interface Bounds {
  min: Vec3;
  max: Vec3;
}

/** A whole model as plain data that a worker can transfer: one pool of vertices, and parts that index it. */
export interface MeshData {
  /** Three a vertex, measured from `origin`. */
  positions: Float32Array;
  /** Three a vertex, of unit length. */
  normals?: Float32Array;
  /** Two a vertex; v runs up the image. */
  texCoords?: Float32Array;
  /** sRGB, three or four a vertex (with alpha): bytes to 255, or floats to 1. */
  colors?: Uint8Array | Float32Array;
  indices: Indices;
  parts: Part[];
  /** Zero, unless the model lies so far out that 32-bit positions would lose its detail. */
  origin: Vec3;
  /** Of the vertices in use, measured from `origin`. */
  bounds?: Bounds;
  /** What was missing or left out, as sentences for the user. */
  warnings?: string[];
}
