import { indicesWithin, type Cullable, type HalfSpace } from '../core/geometry/cull.js';
import { CORNERS } from '../core/geometry/topology.js';
import type { Indices, Vec3 } from '../core/geometry/types.js';
import { idOf, oncePer } from '../core/identity.js';
import { multiply, type Mat4 } from '../core/math.js';
import type { DotPlaces, Dots } from '../core/plot/dots-node.js';
import { INSTANCE_WIDTH, type Batch, type Draw } from '../core/scene/draw-list.js';
import type { Culler, Frame } from './frame.js';

/** Fewer triangles or points than this are drawn whole. */
const MANY = 20_000;
/** Each instance has the part searched again. */
const MOST_INSTANCES = 64;
/** In device pixels, for what rounding does to a vertex. */
const SLACK = 1;

const cloudOf = oncePer(({ positions }: DotPlaces) =>
  oncePer((rows: Uint32Array): Cullable => [
    { streams: { positions }, indices: rows },
    { primitive: 'points', start: 0, count: rows.length },
  ]),
);

/** From an instance's own space to the world, measured from the eye. */
function placingOf({ instances }: Batch, index: number, eye: Vec3): Mat4 {
  const rows = instances.subarray(index * INSTANCE_WIDTH);
  const column = (at: number): Vec3 => [rows[at], rows[4 + at], rows[8 + at]];
  return [...column(0), 0, ...column(1), 0, ...column(2), 0, ...column(3).map((at, axis) => at - eye[axis]), 1];
}

/** The sides of the pyramid round the line of sight, out to `reach` in clip space. */
const sidesOf = (clip: Mat4, reach: number): HalfSpace[] =>
  [0, 1].flatMap((axis) =>
    [-1, 1].map((sign) => [0, 4, 8, 12].map((at) => reach * clip[at + 3] + sign * clip[at + axis]) as HalfSpace),
  );

/** For a pass that keeps only the middle pixel of its viewport: the few of many triangles or points that may touch it. */
export class PixelCuller implements Culler {
  readonly #ofParticles: Set<Batch>;
  /** Several questions are asked of one spot. */
  readonly #known = new Map<string, Indices>();

  constructor(draws: Draw[]) {
    this.#ofParticles = new Set(draws.flatMap(({ kind, bodies = [] }) => (kind === 'particles' ? bodies : [])));
  }

  indicesOf(frame: Frame, batch: Batch): Indices | undefined {
    const { drawable, nodes } = batch;
    const { mesh, part, material, pose, explode, lines, width = 1 } = drawable;
    const { primitive } = part!;
    const movesInShader = pose ?? explode ?? material.hooks?.vertex ?? this.#ofParticles.has(batch);
    if (movesInShader || (lines && primitive !== 'triangles') || nodes.length > MOST_INSTANCES) return undefined;
    const placings = (): Mat4[] => nodes.map((_, index) => placingOf(batch, index, frame.uniforms.mlEye as Vec3));
    return this.#cull(frame, batch, [mesh.data, part!], placings, primitive === 'points' ? width : undefined);
  }

  rowsOf(frame: Frame, dots: Dots, placing: Mat4): Indices | undefined {
    return this.#cull(frame, dots, cloudOf(dots.places)(dots.rows), () => [placing], dots.largest);
  }

  /** `width` is that of a point, in CSS pixels. */
  #cull(frame: Frame, owner: object, all: Cullable, placings: () => Mat4[], width?: number): Indices | undefined {
    const [{ indices }, { primitive, start, count }] = all;
    if (count < MANY * CORNERS[primitive]) return undefined;
    const { uniforms, overrides, view } = frame;
    const key = `${idOf(owner)} ${String(uniforms.mlClip)}`;
    if (!this.#known.has(key)) {
      const size = width === undefined ? 0 : Math.max(width, overrides.minWidth ?? 0) * view.pixelRatio + 1;
      const reach = (1 + size + 2 * SLACK) / (uniforms.mlViewport as number[])[0];
      const regions = placings().map((placing) => sidesOf(multiply(uniforms.mlClip as Mat4, placing), reach));
      const kept = indicesWithin(all, regions);
      // A buffer cannot be empty.
      this.#known.set(key, kept.length ? kept : indices.slice(start, start + CORNERS[primitive]));
    }
    return this.#known.get(key);
  }
}
