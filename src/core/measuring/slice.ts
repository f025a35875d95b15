import type { Vec3 } from '../geometry/types.js';
import { oncePer } from '../identity.js';
import { along, cross, distance, dot, subtract } from '../math.js';
import { STRAIGHT } from './arcs.js';
import { cylinderAt } from './cylinders.js';
import { faceAt, type Face } from './faces.js';
import { angleBetween, lengthOf, offCylinder, type Round } from './fit.js';
import { nextSide } from './joined.js';
import { SHARP, type Surface } from './surface.js';

/** The search for circles on a cut ends after this many curved places that are no cylinder. */
const MOST_MISSES = 24;

export type Plane = Pick<Face, 'normal' | 'offset'>;

/** Where the plane crosses a triangle. */
export interface CutEdge {
  ends: Vec3[];
  triangle: number;
}

export interface CutCorner {
  point: Vec3;
  isTip: boolean;
  triangles: number[];
}

/** The outline of a section through a surface. */
export class Slice {
  readonly edges: CutEdge[] = [];
  readonly corners: CutCorner[] = [];
  #circles?: Round[];

  constructor(
    readonly surface: Surface,
    readonly plane: Plane,
  ) {
    const { positions: p, indices, noise } = surface;
    const {
      normal: [x, y, z],
      offset,
    } = plane;
    const beyond = new Float64Array(p.length / 3);
    for (let vertex = 0; vertex < beyond.length; vertex++) {
      const height = x * p[vertex * 3] + y * p[vertex * 3 + 1] + z * p[vertex * 3 + 2] - offset;
      beyond[vertex] = Math.abs(height) > noise ? height : 0;
    }
    const meetings = new Map<string, { point: Vec3; ways: Vec3[]; triangles: number[] }>();
    for (let first = 0; first < indices.length; first += 3) {
      const isGone = beyond[indices[first]] > 0;
      if (isGone === beyond[indices[first + 1]] > 0 && isGone === beyond[indices[first + 2]] > 0) continue;
      const ends = [first, first + 1, first + 2].flatMap((side) => {
        // In the same order from both triangles, so that both find the very same point.
        const [kept, gone] = [indices[side], indices[nextSide(side)]].sort((a, b) => beyond[a] - beyond[b]);
        if (beyond[kept] > 0 || beyond[gone] <= 0) return [];
        const from = surface.vertex(kept);
        return [along(from, subtract(surface.vertex(gone), from), beyond[kept] / (beyond[kept] - beyond[gone]))];
      });
      if (ends.length < 2 || !distance(ends[0], ends[1])) continue;
      this.edges.push({ ends, triangle: first / 3 });
      ends.forEach((point, end) => {
        const meeting = meetings.get(String(point)) ?? { point, ways: [], triangles: [] };
        meeting.ways.push(subtract(ends[1 - end], point));
        meeting.triangles.push(first / 3);
        meetings.set(String(point), meeting);
      });
    }
    for (const { point, ways, triangles } of meetings.values()) {
      const turn = ways.length === 2 ? Math.PI - angleBetween(ways[0], ways[1]) : Math.PI;
      if (turn > STRAIGHT * 10) this.corners.push({ point, isTip: turn > SHARP, triangles });
    }
  }

  /** Where the plane goes squarely through a cylinder. */
  get circles(): Round[] {
    if (this.#circles) return this.#circles;
    const {
      surface,
      plane: { normal, offset },
    } = this;
    const found = new Set<Round>();
    let misses = 0;
    for (const { triangle } of this.edges) {
      if (Math.abs(dot(surface.normalOf(triangle), normal)) > 0.05 || faceAt(surface, triangle)) continue;
      const cylinder = cylinderAt(surface, triangle);
      if (cylinder) found.add(cylinder);
      else if (++misses > MOST_MISSES) break;
    }
    return (this.#circles = [...found]
      .filter(({ axis }) => lengthOf(cross(axis, normal)) < 1e-3)
      .map(({ centre, axis, radius, approximate }) => ({
        centre: along(centre, axis, (offset - dot(normal, centre)) / dot(normal, axis)),
        axis,
        radius,
        approximate,
      })));
  }

  /** A cut through the facet of a curve misses the true surface, unless it goes through the facet's side. */
  isExact(point: Vec3, triangles: number[]): boolean {
    return triangles.every((triangle) => {
      if (faceAt(this.surface, triangle)) return true;
      const cylinder = cylinderAt(this.surface, triangle);
      return !!cylinder && Math.abs(offCylinder(cylinder, point)) < 1e-4 * cylinder.radius;
    });
  }
}

const lastOf = oncePer<Surface, { key?: string; slice?: Slice }>(() => ({}));

/** The last slice is kept, since the pointer moves more often than the plane. */
export function sliceOf(surface: Surface, plane: Plane): Slice {
  const last = lastOf(surface);
  const key = [...plane.normal, plane.offset].join();
  if (last.key !== key) Object.assign(last, { key, slice: new Slice(surface, plane) });
  return last.slice!;
}
