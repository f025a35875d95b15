import { GrowingArray } from '../growing-array.js';
import { MAX_INDICES, TOO_MANY_TRIANGLES } from '../limits.js';
import { indexOutOfRange, quote, type ModelFile } from '../model-file.js';
import type { PropertyGroups } from './property-groups.js';
import type { Attributes } from './xml.js';

// Nearly all of a file is these two tags, written in just this way. Matching them here, ahead of the XML parser, reads
// the text of a million triangles in about a quarter of the time. Every other spelling goes through the parser.
const USUAL_VERTEX = /\s*<vertex x="([-+.\deE]+)" y="([-+.\deE]+)" z="([-+.\deE]+)" ?\/>/y;
const USUAL_TRIANGLE = /\s*<triangle v1="(\d+)" v2="(\d+)" v3="(\d+)" ?\/>/y;

/** A run of a pool's triangles. */
export interface TriangleRange {
  first: number;
  count: number;
}

/** Triangles with only the vertices that they use. */
export interface Triangles {
  positions: Float64Array;
  indices: Uint32Array;
  /** The number of each corner's own property. It is 0, or past the end, where the object's property holds. */
  corners: Uint32Array;
}

/** The vertices and triangles of all the objects of a model part. An object costs no array of its own until it is built. */
export class MeshPool {
  readonly #file: ModelFile;
  readonly #groups: PropertyGroups;
  readonly #positions = new GrowingArray(Float64Array);
  readonly #indices = new GrowingArray(Uint32Array);
  readonly #corners = new GrowingArray(Uint32Array, 0);
  /** For each vertex, one more than its number among the triangles being taken out. All 0 between calls. */
  #renumbered?: Uint32Array;
  #object: Attributes = {};
  #firstVertex = 0;

  constructor(file: ModelFile, groups: PropertyGroups) {
    [this.#file, this.#groups] = [file, groups];
  }

  get triangleCount(): number {
    return this.#indices.length / 3;
  }

  /** What is added from now on belongs to the object with these attributes. */
  startObject(object: Attributes): void {
    [this.#object, this.#firstVertex] = [object, this.#positions.length / 3];
  }

  skim(text: string, at: number): number {
    USUAL_VERTEX.lastIndex = at;
    for (let tag; (tag = USUAL_VERTEX.exec(text)); at = USUAL_VERTEX.lastIndex) this.#vertex(tag[1], tag[2], tag[3]);
    USUAL_TRIANGLE.lastIndex = at;
    for (let tag; (tag = USUAL_TRIANGLE.exec(text)); at = USUAL_TRIANGLE.lastIndex)
      this.#triangle(tag[1], tag[2], tag[3]);
    return at;
  }

  addVertex({ x = '', y = '', z = '' }: Attributes): void {
    this.#vertex(x, y, z);
  }

  addTriangle({ v1 = '', v2 = '', v3 = '', pid = this.#object.pid, p1, p2, p3 }: Attributes): void {
    const at = this.#triangle(v1, v2, v3);
    if (p1 === undefined) return;
    const corners = this.#corners;
    corners.add(at + 3 - corners.length);
    (p2 === undefined || p3 === undefined ? [p1, p1, p1] : [p1, p2, p3]).forEach((index, corner) => {
      corners.values[at + corner] = this.#groups.numberOf(pid, index);
    });
  }

  takeOut({ first, count }: TriangleRange): Triangles {
    const [start, end] = [first * 3, (first + count) * 3];
    const renumbered = (this.#renumbered ??= new Uint32Array(this.#positions.length / 3));
    const indices = this.#indices.values.slice(start, end);
    const found = new GrowingArray(Uint32Array, count);
    for (const vertex of indices) {
      if (renumbered[vertex]) continue;
      renumbered[vertex] = 1;
      const at = found.add(1);
      found.values[at] = vertex;
    }
    // The vertices keep the order of the file.
    const used = found.view().sort();
    const [from, positions] = [this.#positions.values, new Float64Array(used.length * 3)];
    used.forEach((vertex, at) => {
      renumbered[vertex] = at + 1;
      for (let axis = 0; axis < 3; axis++) positions[at * 3 + axis] = from[vertex * 3 + axis];
    });
    for (let at = 0; at < indices.length; at++) indices[at] = renumbered[indices[at]] - 1;
    for (const vertex of used) renumbered[vertex] = 0;
    return { positions, indices, corners: this.#corners.view().subarray(start, end) };
  }

  #number(text: string): number {
    const number = text ? +text : NaN;
    if (Number.isNaN(number)) throw this.#error(`${quote(text)} is not a number`);
    return number;
  }

  #index(text: string): number {
    const index = this.#number(text);
    const count = this.#positions.length / 3 - this.#firstVertex;
    if (index >>> 0 !== index || index >= count) throw this.#error(indexOutOfRange(index, count));
    return this.#firstVertex + index;
  }

  #vertex(x: string, y: string, z: string): void {
    const at = this.#positions.add(3);
    const { values } = this.#positions;
    values[at] = this.#number(x);
    values[at + 1] = this.#number(y);
    values[at + 2] = this.#number(z);
  }

  #triangle(a: string, b: string, c: string): number {
    const at = this.#indices.add(3);
    if (at >= MAX_INDICES) throw this.#file.error(TOO_MANY_TRIANGLES);
    const { values } = this.#indices;
    values[at] = this.#index(a);
    values[at + 1] = this.#index(b);
    values[at + 2] = this.#index(c);
    return at;
  }

  #error(cause: string): Error {
    return this.#file.error(cause, `object ${this.#object.id}`);
  }
}
