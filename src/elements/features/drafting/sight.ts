import { facesOf } from '../../../core/assembly/corners.js';
import { treeOf } from '../../../core/assembly/part-tree.js';
import type { Placement } from '../../../core/geometry/placements.js';
import type { Bounds, Vec3 } from '../../../core/geometry/types.js';
import {
  along,
  clamp,
  column,
  distance,
  dot,
  invert,
  multiply,
  subtract,
  transformPoint,
  unit,
  type Mat4,
} from '../../../core/math.js';
import { across, lengthOf } from '../../../core/measuring/fit.js';
import type { Seat } from '../../../core/measuring/readings.js';
import { sliceOf, type Plane, type Slice } from '../../../core/measuring/slice.js';
import type { SurveyedSurface } from '../../../core/measuring/survey.js';
import { isCut } from '../../../core/scene/drawables.js';
import type { View } from '../../../gl/frame.js';
import { pick, solidsAt, type Spot } from '../../../gl/pick.js';
import type { Assembly } from '../../tags/mesh/assembly.js';
import type { Point } from '../../viewer/pointer-input.js';
import { seatOf, worldOf } from './seat.js';
import { project, type DraftingSheet } from './sheet.js';
import { surfaceOf } from './surfaces.js';

/** A point this many CSS pixels behind what is drawn still shows. */
const SLACK = 1.5;
/** Each candidate that is checked for whether it shows costs a drawing of the scene, so the best few go first. */
const BATCHES = [
  [0, 2],
  [2, 8],
  [8, 24],
];
/** A point is checked this many CSS pixels towards the pointer, since one right behind an outline is neither hidden nor clear. */
const NUDGE = 0.1;

/** The line of sight through the pointer, in the space of a part at rest. */
export class Ray {
  readonly origin: Vec3;
  readonly direction: Vec3;
  /** The size of a CSS pixel at the origin, and its growth along the ray. */
  readonly #pixel: number;
  readonly #growth: number;

  constructor({ camera, size }: DraftingSheet, [x, y]: Point, toOwn: Mat4) {
    const [[near, besideNear], [far, besideFar]] = [camera.near, camera.far].map((depth) =>
      [x, x + 1].map((each) => transformPoint(toOwn, camera.unproject(each / size[0], y / size[1], depth))),
    );
    [this.origin, this.direction] = [near, unit(subtract(far, near))];
    this.#pixel = distance(near, besideNear);
    this.#growth = (distance(far, besideFar) - this.#pixel) / distance(near, far);
  }

  pixelAt(point: Vec3): number {
    return this.#pixel + this.#growth * Math.max(dot(subtract(point, this.origin), this.direction), 0);
  }

  pixelsTo(point: Vec3): number {
    return lengthOf(across(subtract(point, this.origin), this.direction)) / this.pixelAt(point);
  }

  /** The point of a segment that shows nearest to the pointer. */
  nearestOn(from: Vec3, to: Vec3): Vec3 {
    const way = subtract(to, from);
    const seen = across(way, this.direction);
    return along(from, way, clamp(dot(subtract(this.origin, from), seen) / dot(seen, seen) || 0, 0, 1));
  }

  /** Whether it goes within about that many pixels of a box. */
  passes({ min, max }: Bounds, pixels: number): boolean {
    const margin = pixels * (this.pixelAt(min) + this.#growth * distance(min, max));
    let [enter, leave] = [0, Infinity];
    for (let axis = 0; axis < 3; axis++) {
      const ends = [min[axis] - margin, max[axis] + margin].map(
        (side) => (side - this.origin[axis]) / this.direction[axis],
      );
      [enter, leave] = [Math.max(enter, Math.min(...ends)), Math.min(leave, Math.max(...ends))];
    }
    return enter <= leave;
  }
}

/** A placed part near the pointer. */
export interface SeenPart {
  node: number;
  placement: Placement;
  ray: Ray;
  surface: SurveyedSurface;
  slice?: Slice;
}

/** The surface right under the pointer: a triangle, a cut face, or else a line or a point. */
export interface Touch extends Seat {
  part?: SeenPart;
  triangle?: number;
  isCap?: boolean;
}

/** The section, in the space of a part at rest. */
function planeOf({ values, content, model }: Assembly, node: number): Plane | undefined {
  if (!isCut(values)) return undefined;
  const [x, y, z, offset] = values.section!;
  const matrix = multiply(content.node.shape, model!.motion.of(node));
  const [a, b, c, shift] = [0, 1, 2, 3].map((index) => dot([x, y, z], column(matrix, index)));
  return { normal: unit([a, b, c]), offset: (offset - shift) / Math.hypot(a, b, c) };
}

/** What can be seen of an assembly within `reach` CSS pixels of a point of the screen. */
export class Sight {
  readonly parts: SeenPart[];
  /** The surveys of the parts that are missing from `parts`. */
  readonly awaited: Promise<void>[] = [];

  constructor(
    readonly assembly: Assembly,
    readonly view: View,
    readonly sheet: DraftingSheet,
    readonly at: Point,
    readonly reach: number,
  ) {
    const { frozen, arrangement, motion } = assembly.model!;
    const { boxes } = treeOf(frozen.model);
    this.parts = frozen.placements.flatMap((placement) => {
      const { node } = placement;
      const [style, box] = [arrangement.styles[node], boxes[node]];
      if (style.hidden || !box) return [];
      const ray = new Ray(sheet, at, invert(multiply(assembly.placing, motion.of(node))));
      if (!ray.passes(box, reach)) return [];
      const surface = surfaceOf(placement, facesOf(frozen.model, placement, style));
      if (surface instanceof Promise) {
        this.awaited.push(surface);
        return [];
      }
      const plane = planeOf(assembly, node);
      return { node, placement, ray, surface, slice: plane && sliceOf(surface, plane) };
    });
  }

  touch(): Touch | undefined {
    const { assembly, at, sheet } = this;
    const hit = pick(this.view, [at[0] / sheet.size[0], at[1] / sheet.size[1]]);
    const seat = hit?.node === assembly.content.node ? seatOf(assembly, hit) : undefined;
    if (!seat) return undefined;
    let touch: Touch = seat;
    let least = Infinity;
    for (const part of this.parts.filter(({ node }) => node === seat.node)) {
      const { surface, slice, ray } = part;
      const pixel = ray.pixelAt(seat.point);
      const near = surface.nearest(seat.point, pixel * SLACK);
      const offCut = slice?.edges.length
        ? Math.abs(dot(slice.plane.normal, seat.point) - slice.plane.offset)
        : Infinity;
      const isCap = offCut < Math.min(pixel * SLACK, near?.distance ?? Infinity);
      const away = isCap ? offCut : (near?.distance ?? Infinity);
      if (away < least) [touch, least] = [{ ...seat, part, isCap, triangle: isCap ? undefined : near!.triangle }, away];
    }
    return touch;
  }

  /** The candidate of the lowest rank that is neither cut away nor behind something. */
  best<Candidate extends { part: SeenPart; point: Vec3; rank: number }>(all: Candidate[]): Candidate | undefined {
    const {
      assembly,
      at,
      sheet: { camera, size },
    } = this;
    const ranked = all
      .filter(
        ({ part: { slice, surface }, point }) =>
          !slice || dot(slice.plane.normal, point) - slice.plane.offset <= surface.noise * 4,
      )
      .flatMap((candidate) => {
        const world = worldOf(assembly, { node: candidate.part.node, point: candidate.point });
        const shows = project(this.sheet, world);
        if (!shows) return [];
        const fraction = NUDGE / Math.max(Math.hypot(at[0] - shows[0], at[1] - shows[1]), NUDGE);
        const spot = shows.map((pixels, axis) => (pixels + (at[axis] - pixels) * fraction) / size[axis]) as Spot;
        return { candidate, spot, depth: camera.depthOf(world) };
      })
      // Of two in line, as on either side of a plate, the nearer is meant.
      .sort((a, b) => Math.round(a.candidate.rank) - Math.round(b.candidate.rank) || a.depth - b.depth);
    const pixelAt = (depth: number): number =>
      distance(camera.unproject(0, 0, depth), camera.unproject(1 / size[0], 0, depth));
    for (const [from, to] of BATCHES) {
      const batch = ranked.slice(from, to);
      if (!batch.length) break;
      const solids = solidsAt(
        this.view,
        batch.map(({ spot }) => spot),
      );
      const shown = batch.find(
        ({ depth }, index) => depth - (solids[index]?.depth ?? Infinity) <= pixelAt(depth) * SLACK,
      );
      if (shown) return shown.candidate;
    }
    return undefined;
  }
}
