import { boundsOf, middleOf } from '../geometry/bounds.js';
import { measureData, type Measurements } from '../geometry/measure.js';
import { Mesh } from '../geometry/mesh.js';
import type { Bounds, Indices, ModelMesh, Vec3 } from '../geometry/types.js';
import { oncePer } from '../identity.js';
import type { BoundingSphere, Mat4 } from '../math.js';
import type { Detail } from '../scene/drawables.js';
import { XYZ, type Span } from './lattice.js';
import { trueExtremes } from './rounding.js';
import type { PlotSource } from './sampled.js';

/** Numbers by name, one for each vertex. */
export type Columns = Record<string, Float64Array | Float32Array>;

/** Under a slider, each new plot has the same columns for its free variables. */
const extremesOfColumn = oncePer((column: Columns[string]) => trueExtremes([column]));

/** Spreads an image over two variables, which have these values at the vertices. */
export function texCoordsOver(spans: Span[], variables: Float64Array[]): Float32Array {
  const texCoords = new Float32Array(variables[0].length * 2);
  spans.forEach(({ from, to }, axis) => {
    const [values, scale] = [variables[axis], 1 / (to - from)];
    for (let i = 0; i < values.length; i++) texCoords[i * 2 + axis] = (values[i] - from) * scale || 0;
  });
  return texCoords;
}

/** A surface of a plot. Its vertices fill a box from −1 to 1, so that 32 bits hold their detail whatever the units. */
export class PlotMesh {
  /** In the plot's units. */
  readonly bounds: Bounds;
  /** From the vertices to the plot's units. */
  readonly shape: Mat4;
  readonly halfSize: Vec3;
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  texCoords?: Float32Array;
  /** Set if it has no triangles. */
  whyEmpty?: string;
  source?: PlotSource;
  detail?: Detail;
  #mesh?: Mesh;
  #sphere?: BoundingSphere;

  /** `columns` hold x, y and z, and NaN for a vertex that no triangle uses. If `fanned`, triangles come polygon by polygon. */
  constructor(
    readonly columns: Columns,
    public indices: Indices,
    readonly fanned = true,
  ) {
    const count = columns.x.length;
    const extremes = XYZ.map((name) => (indices.length ? extremesOfColumn(columns[name]) : [0, 0]));
    const [min, max] = [0, 1].map((end) => extremes.map((pair) => pair[end]) as Vec3);
    const centre = middleOf((this.bounds = { min, max }));
    const halves = extremes.map(([low, high]) => (high - low) / 2);
    const longest = Math.max(...halves) || 1;
    // What is flat but for rounding must not be blown up to fill the box.
    const [x, y, z] = (this.halfSize = halves.map((half, axis) =>
      half > 1e-14 * Math.abs(centre[axis]) && half > 1e-15 * longest ? half : longest,
    ) as Vec3);
    this.shape = [x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, ...centre, 1];
    const positions = (this.positions = new Float32Array(count * 3));
    XYZ.forEach((name, axis) => fillAxis(positions, axis, columns[name], centre[axis], 1 / this.halfSize[axis]));
    this.normals = new Float32Array(count * 3);
  }

  /** In the plot's units, drawn in to the farthest vertex. */
  get sphere(): BoundingSphere {
    return (this.#sphere ??= { centre: middleOf(this.bounds), radius: reachOf(this.positions, ...this.halfSize) });
  }

  /** To be read once the arrays are filled. */
  get mesh(): Mesh {
    if (this.#mesh) return this.#mesh;
    const { positions, normals, texCoords, indices } = this;
    const parts: ModelMesh['parts'] = indices.length
      ? [{ primitive: 'triangles', start: 0, count: indices.length, material: {} }]
      : [];
    const data: ModelMesh = {
      streams: { positions, normals, ...(texCoords && { texCoords }) },
      indices,
      parts,
      origin: [0, 0, 0],
      fanned: this.fanned,
    };
    return (this.#mesh = Mesh.of(data));
  }

  measure(): Measurements {
    const { indices, halfSize, bounds } = this;
    const positions = this.positions.map((value, at) => value * halfSize[at % 3]);
    const data = {
      ...this.mesh.data,
      streams: { positions },
      origin: middleOf(bounds),
      bounds: boundsOf({ positions, indices }),
    };
    return { ...measureData(data), min: [...bounds.min], max: [...bounds.max] };
  }
}

function fillAxis(positions: Float32Array, axis: number, values: Columns[string], middle: number, scale: number): void {
  for (let i = 0; i < values.length; i++) positions[i * 3 + axis] = (values[i] - middle) * scale || 0;
}

/** The distance from the origin to the farthest position, once the axes are scaled by these. */
function reachOf(positions: Float32Array, scaleX: number, scaleY: number, scaleZ: number): number {
  let farthest = 0;
  for (let i = 0; i < positions.length; i += 3) {
    const x = positions[i] * scaleX;
    const y = positions[i + 1] * scaleY;
    const z = positions[i + 2] * scaleZ;
    const squared = x * x + y * y + z * z;
    if (squared > farthest) farthest = squared;
  }
  return Math.sqrt(farthest);
}

export function normalizeAll(normals: Float32Array): void {
  for (let at = 0; at < normals.length; at += 3) {
    const x = normals[at];
    const y = normals[at + 1];
    const z = normals[at + 2];
    const scale = 1 / Math.sqrt(x * x + y * y + z * z);
    // A zero normal has the shader use the face's own.
    normals[at] = x * scale || 0;
    normals[at + 1] = y * scale || 0;
    normals[at + 2] = z * scale || 0;
  }
}
