import type { Splats } from '../geometry/splats.js';
import type { Bounds, Model, Vec3 } from '../geometry/types.js';
import { oncePer } from '../identity.js';
import { along, column, distance, dot, multiply, subtract, transformSphere, translation, unit } from '../math.js';
import type { BoundingSphere, Mat4 } from '../math.js';
import type { ClipBox, Draw, DrawList } from '../scene/draw-list.js';
import { isCut } from '../scene/drawables.js';
import { sphereRound } from '../scene/fit.js';
import { LoadedModel } from '../scene/loaded-model.js';
import type { SurfaceNode } from '../scene/surface-node.js';
import { Orders, type Sort } from './orders.js';

/** In radii of the object. A farther stray would take the precision of depth from all else, so it lies on the far plane. */
const FARTHEST = 20;

export interface SplatDraw extends Draw {
  kind: 'splats';
  splats: Splats;
  /** From the Gaussians to the node's own space. */
  shape: Mat4;
  opacity: number;
  /** What lies beyond this plane of the node's own space is cut away. */
  section?: number[];
  clip?: ClipBox;
  /** The splats from back to front, for a camera with that `back`. */
  orderFor(back: Vec3): Uint32Array;
}

/** A capture. It is measured as its points, and drawn as the Gaussians round them. */
export class SplatModel extends LoadedModel {
  override readonly boundingSphere: BoundingSphere;
  readonly #core: Bounds;
  readonly #reach: BoundingSphere;
  readonly #ordersOf: (node: SurfaceNode) => Orders;

  constructor(model: Model, sort: Sort) {
    super(model);
    const { min, max, radius } = model.splats!.core;
    this.#core = { min: subtract(min, model.origin), max: subtract(max, model.origin) };
    const { centre } = (this.boundingSphere = sphereRound(this.#core));
    this.sphere = { centre, radius };
    const whole = sphereRound(model.bounds);
    const farthest = distance(whole.centre, centre) + whole.radius;
    this.#reach = { centre, radius: Math.min(Math.max(farthest, radius), radius * FARTHEST) };
    this.#ordersOf = oncePer(() => new Orders(model.meshes[0].streams.positions, sort));
  }

  override get bounds(): Bounds {
    return this.#core;
  }

  readonly collect = (list: DrawList, node: SurfaceNode): void => {
    const settings = node.settings!;
    if (!settings.opacity) return;
    const placing = multiply(node.world, node.shape);
    const towards = (back: Vec3): Vec3 => unit([0, 1, 2].map((axis) => dot(column(placing, axis), back)) as Vec3);
    const orders = this.#ordersOf(node);
    const draw: SplatDraw = {
      kind: 'splats',
      blended: true,
      hidesLabels: settings.opacity >= 1,
      sphere: transformSphere(placing, this.#reach),
      // It veils what is within it, and so comes after that.
      sortBy: transformSphere(placing, this.sphere),
      nodes: [node],
      splats: this.model.splats!,
      shape: multiply(node.shape, translation(along([0, 0, 0], this.origin, -1))),
      opacity: settings.opacity,
      section: isCut(settings) ? settings.section! : undefined,
      clip: list.clipFor?.(node),
      sort: (back) => orders.prepare(towards(back)),
      lacksOrder: () => orders.isEmpty,
      orderFor: (back) => orders.nearest(towards(back)),
    };
    list.draws.push(draw);
  };
}
