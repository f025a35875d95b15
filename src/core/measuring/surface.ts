import { distanceToPrimitives } from '../geometry/distance.js';
import type { Vec3 } from '../geometry/types.js';
import { distance, RADIANS } from '../math.js';
import { nextSide, RUN, triangleOf, type Joined } from './joined.js';

/** Faces that differ by more than this meet at an edge that the eye can see. */
export const SHARP = 25 * RADIANS;
/** The facets of a curve turn by less than this. A hexagon or an octagon is meant as one. */
export const LARGEST_STEP = 38 * RADIANS;

/** What can be asked of joined triangles. */
export class Surface {
  readonly positions: Joined['positions'];
  readonly indices: Joined['indices'];
  readonly twins: Joined['twins'];
  readonly normals: Joined['normals'];
  readonly areas: Joined['areas'];
  readonly size: number;
  readonly noise: number;
  readonly #stored: Joined['stored'];
  readonly #boxes: Joined['boxes'];
  #marks?: Uint32Array;
  #stamp = 0;

  constructor(joined: Joined) {
    ({ positions: this.positions, indices: this.indices, twins: this.twins, normals: this.normals } = joined);
    ({ areas: this.areas, size: this.size, noise: this.noise, stored: this.#stored, boxes: this.#boxes } = joined);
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
}
