import type { Surface } from './surface.js';
import { isZero } from './unit-vectors.js';

const KNOWN = -1;
const DETACHED = -2;

/** The normals of a pool of vertices, which grows by a copy wherever one vertex needs a second normal. */
export class SplitVertices {
  private readonly count: number;
  private readonly normals: Float32Array;
  /** For each vertex, the latest group that used it (0 for none), and the vertex or copy which that group got. */
  private readonly groupOf: Int32Array;
  private readonly standIn: Uint32Array;
  private group = 0;
  private copies = 0;
  private originals = new Uint32Array(64);
  private copyNormals = new Float32Array(64 * 3);

  /** Starts with every vertex smooth, or as `known`. Takes over the surface's place normals. */
  constructor(
    { placeNormals }: Surface,
    private readonly corners: Uint32Array,
    placeOf: Uint32Array | undefined,
    known: Float32Array | undefined,
  ) {
    this.count = placeNormals.length / 3;
    this.normals = placeNormals;
    this.groupOf = new Int32Array(this.count);
    this.standIn = new Uint32Array(this.count);
    if (placeOf) shareAcrossSeams(placeNormals, placeOf);
    for (let at = 0; known && at < known.length; at += 3) {
      if (isZero(known, at)) continue;
      this.groupOf[at / 3] = KNOWN;
      for (let axis = at; axis < at + 3; axis++) placeNormals[axis] = known[axis];
    }
  }

  /** Gives one normal to the first `count` of `members`, which are corners. */
  assign(members: Uint32Array, count: number, normal: Float64Array): void {
    const { corners, groupOf, standIn } = this;
    const group = ++this.group;
    for (let i = 0; i < count; i++) {
      const vertex = corners[members[i]];
      if (groupOf[vertex] === KNOWN) continue;
      if (!normal[0] && !normal[1] && !normal[2]) {
        // A face with no area is never seen: any unit vector will do, and a real face may still claim the vertex.
        if (isZero(this.normals, vertex * 3)) this.normals[vertex * 3 + 1] = 1;
        continue;
      }
      if (groupOf[vertex] !== group) {
        const target = groupOf[vertex] ? this.copy(vertex) : vertex;
        const normals = target === vertex ? this.normals : this.copyNormals;
        const at = (target === vertex ? vertex : target - this.count) * 3;
        for (let axis = 0; axis < 3; axis++) normals[at + axis] = normal[axis];
        groupOf[vertex] = group;
        standIn[vertex] = target;
      }
      corners[members[i]] = standIn[vertex];
    }
  }

  /** Moves lines or points off vertices whose normal was computed for a face, onto copies that have none. */
  detach(indices: Uint32Array): void {
    const { groupOf, standIn } = this;
    for (let i = 0; i < indices.length; i++) {
      const vertex = indices[i];
      if (groupOf[vertex] === KNOWN || isZero(this.normals, vertex * 3)) continue;
      if (groupOf[vertex] !== DETACHED) standIn[vertex] = this.copy(vertex);
      groupOf[vertex] = DETACHED;
      indices[i] = standIn[vertex];
    }
  }

  finishNormals(): Float32Array {
    if (!this.copies) return this.normals;
    const normals = new Float32Array((this.count + this.copies) * 3);
    normals.set(this.normals);
    normals.set(this.copyNormals.subarray(0, this.copies * 3), this.normals.length);
    return normals;
  }

  /** An attribute with the values of the copies added. */
  extend<Values extends Float32Array | Float64Array | Uint8Array>(values: Values): Values {
    const { count, copies, originals } = this;
    if (!copies) return values;
    const size = values.length / count;
    const extended = new (values.constructor as new (length: number) => Values)((count + copies) * size);
    extended.set(values);
    for (let copy = 0, to = values.length; copy < copies; copy++) {
      for (let from = originals[copy] * size, end = from + size; from < end; from++) extended[to++] = values[from];
    }
    return extended;
  }

  private copy(vertex: number): number {
    if (this.copies === this.originals.length) {
      const { originals, copyNormals } = this;
      (this.originals = new Uint32Array(originals.length * 2)).set(originals);
      (this.copyNormals = new Float32Array(copyNormals.length * 2)).set(copyNormals);
    }
    this.originals[this.copies] = vertex;
    return this.count + this.copies++;
  }
}

function shareAcrossSeams(normals: Float32Array, placeOf: Uint32Array): void {
  for (let vertex = 0; vertex < placeOf.length; vertex++) {
    const place = placeOf[vertex];
    if (place === vertex) continue;
    for (let axis = 0; axis < 3; axis++) normals[vertex * 3 + axis] = normals[place * 3 + axis];
  }
}
