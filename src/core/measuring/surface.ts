import { weldByPosition } from '../geometry/weld.js';
import type { Indices, Vec3 } from '../geometry/types.js';
import { distanceToPrimitives } from '../geometry/distance.js';
import { cross, distance, RADIANS, subtract, type Mat4 } from '../math.js';

/** Faces that differ by more than this meet at an edge that the eye can see. */
export const SHARP = 25 * RADIANS;
/** The facets of a curve turn by less than this. A hexagon or an octagon is meant as one. */
export const LARGEST_STEP = 38 * RADIANS;
/** Triangles in each box of the search for the nearest. */
const RUN = 128;

/** A side is numbered as the corner that it starts from: three times its triangle, plus 0, 1 or 2. */
export const nextSide = (side: number): number => (side % 3 === 2 ? side - 2 : side + 1);
export const triangleOf = (side: number): number => Math.floor(side / 3);

/** Placed triangles that know their neighbours. They are joined by position, so seams and loose facets are no borders. */
export class Surface {
  readonly positions: Float64Array;
  readonly indices: Uint32Array;
  /** For each side, the same side of the neighbouring triangle, or -1. */
  readonly twins: Int32Array;
  readonly normals: Float32Array;
  readonly areas: Float32Array;
  /** The diagonal of its box. */
  readonly size: number;
  /** How far 32-bit positions may have moved a vertex. */
  readonly noise: number;
  readonly #stored: Float32Array;
  readonly #boxes: Float32Array;
  #marks?: Uint32Array;
  #stamp = 0;

  constructor(stored: Float32Array, runs: Indices[], m: Mat4) {
    // Only its own vertices, since many parts may share one mesh.
    const count = runs.reduce((sum, { length }) => sum + length, 0);
    let [low, high] = [Infinity, -1];
    for (const run of runs)
      for (let at = 0; at < run.length; at++) {
        if (run[at] < low) low = run[at];
        if (run[at] > high) high = run[at];
      }
    const own = count ? stored.subarray(low * 3, high * 3 + 3) : new Float32Array();
    const positions = (this.positions = new Float64Array(own.length));
    const [min, max] = [Infinity, -Infinity].map((start) => [start, start, start] as Vec3);
    let largest = 0;
    for (let at = 0; at < own.length; at += 3)
      for (let axis = 0; axis < 3; axis++) {
        const value = m[axis] * own[at] + m[axis + 4] * own[at + 1] + m[axis + 8] * own[at + 2];
        if (Math.abs(value) > largest) largest = Math.abs(value);
        const placed = (positions[at + axis] = value + m[axis + 12]);
        if (placed < min[axis]) min[axis] = placed;
        if (placed > max[axis]) max[axis] = placed;
      }
    this.size = count ? distance(min, max) : 0;
    this.noise = largest * 2 ** -22;
    this.#stored = new Float32Array(positions);

    // Rounded, since the two sides of a seam may differ as sin 0 and sin 2π do.
    const rounded = new Float32Array(positions.length);
    const cell = this.size * 2 ** -22 || 1;
    for (let at = 0; at < rounded.length; at++) rounded[at] = Math.round((positions[at] - min[at % 3]) / cell + 0.123);
    const first = weldByPosition(rounded);
    const indices = new Uint32Array(count);
    let length = 0;
    for (const run of runs)
      for (let at = 0; at < run.length; at += 3) {
        const a = (indices[length] = first[run[at] - low]);
        const b = (indices[length + 1] = first[run[at + 1] - low]);
        const c = (indices[length + 2] = first[run[at + 2] - low]);
        if (a !== b && b !== c && c !== a) length += 3;
      }
    this.indices = indices.subarray(0, length);
    this.twins = twinsOf(this.indices);
    this.normals = new Float32Array(length);
    this.areas = new Float32Array(length / 3);
    this.#boxes = new Float32Array(Math.ceil(length / 3 / RUN) * 6).map((_, at) => (at % 6 < 3 ? Infinity : -Infinity));
    for (let triangle = 0; triangle < length / 3; triangle++) this.#enter(triangle);
  }

  vertex(index: number): Vec3 {
    const p = this.positions;
    return [p[index * 3], p[index * 3 + 1], p[index * 3 + 2]];
  }

  endsOf(side: number): Vec3[] {
    return [this.vertex(this.indices[side]), this.vertex(this.indices[nextSide(side)])];
  }

  lengthOf(side: number): number {
    return distance(this.vertex(this.indices[side]), this.vertex(this.indices[nextSide(side)]));
  }

  /** How far its triangle's third corner is from a side. */
  heightOver(side: number): number {
    return (2 * this.areas[triangleOf(side)]) / this.lengthOf(side);
  }

  cornersOf(triangle: number): Vec3[] {
    return [0, 1, 2].map((corner) => this.vertex(this.indices[triangle * 3 + corner]));
  }

  normalOf(triangle: number): Vec3 {
    const n = this.normals;
    return [n[triangle * 3], n[triangle * 3 + 1], n[triangle * 3 + 2]];
  }

  /** Whether the surface goes on across a side, and turns there by less than that angle. */
  isSmooth(side: number, angle = LARGEST_STEP): boolean {
    const twin = this.twins[side];
    if (twin < 0) return false;
    const n = this.normals;
    const a = side - (side % 3);
    const b = twin - (twin % 3);
    const cosine = n[a] * n[b] + n[a + 1] * n[b + 1] + n[a + 2] * n[b + 2];
    // A neighbour may be wound the other way, or have no area.
    const sign = this.indices[side] === this.indices[twin] ? -1 : 1;
    return cosine * sign > Math.cos(angle) || !this.areas[a / 3] || !this.areas[b / 3];
  }

  /** The triangles that can be reached from some, across smooth sides and through those that `belongs` accepts. */
  flood(starts: number[], belongs: (triangle: number) => boolean): number[] {
    const region = starts.slice();
    const marks = this.#mark(region);
    for (let at = 0; at < region.length; at++)
      for (let side = region[at] * 3, end = side + 3; side < end; side++) {
        if (this.twins[side] < 0) continue;
        const next = triangleOf(this.twins[side]);
        if (marks[next] === this.#stamp || !this.isSmooth(side) || !belongs(next)) continue;
        marks[next] = this.#stamp;
        region.push(next);
      }
    return region;
  }

  /** The sides that lead out of a region. */
  borderOf(region: number[]): number[] {
    const marks = this.#mark(region);
    const border: number[] = [];
    for (const triangle of region)
      for (let side = triangle * 3; side < triangle * 3 + 3; side++)
        if (this.twins[side] < 0 || marks[triangleOf(this.twins[side])] !== this.#stamp) border.push(side);
    return border;
  }

  contains(region: number[], triangles: number[]): boolean {
    const marks = this.#mark(region);
    return triangles.every((triangle) => marks[triangle] === this.#stamp);
  }

  nearest(point: Vec3, reach: number): { triangle: number; distance: number } | undefined {
    const boxes = this.#boxes;
    let triangle: number | undefined;
    for (let run = 0; run < boxes.length / 6; run++) {
      const isOff = (value: number, axis: number): boolean =>
        value < boxes[run * 6 + axis] - reach || value > boxes[run * 6 + axis + 3] + reach;
      if (point.some(isOff)) continue;
      const corners = this.indices.subarray(run * RUN * 3, (run + 1) * RUN * 3);
      distanceToPrimitives(point, this.#stored, corners, 3, reach, (start, away) => {
        if (this.areas[run * RUN + start / 3]) [triangle, reach] = [run * RUN + start / 3, away];
      });
    }
    return triangle === undefined ? undefined : { triangle, distance: reach };
  }

  /** Stamps a region's triangles. A set of half a million would take many times as long. */
  #mark(region: number[]): Uint32Array {
    const marks = (this.#marks ??= new Uint32Array(this.areas.length));
    const stamp = ++this.#stamp;
    for (const triangle of region) marks[triangle] = stamp;
    return marks;
  }

  #enter(triangle: number): void {
    const a = this.vertex(this.indices[triangle * 3]);
    const b = this.vertex(this.indices[triangle * 3 + 1]);
    const c = this.vertex(this.indices[triangle * 3 + 2]);
    const normal = cross(subtract(b, a), subtract(c, a));
    const length = Math.sqrt(normal[0] ** 2 + normal[1] ** 2 + normal[2] ** 2);
    const boxes = this.#boxes;
    this.areas[triangle] = length / 2;
    for (let axis = 0, at = Math.floor(triangle / RUN) * 6; axis < 3; axis++, at++) {
      this.normals[triangle * 3 + axis] = normal[axis] / length || 0;
      boxes[at] = Math.min(boxes[at], a[axis], b[axis], c[axis]);
      boxes[at + 3] = Math.max(boxes[at + 3], a[axis], b[axis], c[axis]);
    }
  }
}

/** Pairs the sides that have the same two ends, through a hash table. */
function twinsOf(indices: Uint32Array): Int32Array {
  const twins = new Int32Array(indices.length).fill(-1);
  const bits = Math.ceil(Math.log2(indices.length * 1.5 + 2));
  const slots = new Int32Array(2 ** bits).fill(-1);
  const mask = slots.length - 1;
  for (let side = 0; side < indices.length; side++) {
    const from = indices[side];
    const to = indices[nextSide(side)];
    const hash = Math.imul(Math.imul(Math.min(from, to), 0x9e3779b1) ^ Math.max(from, to), 0x85ebca6b);
    for (let slot = hash >>> (32 - bits); ; slot = (slot + 1) & mask) {
      const other = slots[slot];
      if (other >= 0) {
        const start = indices[other];
        const end = indices[nextSide(other)];
        if (!((start === to && end === from) || (start === from && end === to))) continue;
        if (twins[other] < 0) {
          twins[side] = other;
          twins[other] = side;
          break;
        }
      }
      slots[slot] = side;
      break;
    }
  }
  return twins;
}
