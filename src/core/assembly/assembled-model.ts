import type { Mesh } from '../geometry/mesh.js';
import type { Placement } from '../geometry/placements.js';
import type { Bounds, Model, ModelNode, Vec3 } from '../geometry/types.js';
import { oncePer } from '../identity.js';
import { invert, transformPoint, type BoundingSphere, type Mat4 } from '../math.js';
import type { Light } from '../scene/draw-list.js';
import type { MeshContext, SurfaceSettings } from '../scene/drawables.js';
import { placeModel, type PlacedModel, type ShownModel } from '../scene/placed-model.js';
import { sortable } from '../scene/sort-pieces.js';
import type { Piece } from '../scene/surface-node.js';
import type { Arrangement } from './arrangement.js';
import { Motion } from './motion.js';
import { nearestNode } from './nearest-node.js';
import { arrangedPieces, drawnForm } from './pieces.js';

/** A point farther from every face than this fraction of the model's radius belongs to no part. */
const REACH = 0.05;

/** Parts that touch are equally near to a point, to within this fraction of the model's radius. */
const TIE = 1e-4;

/** The part that a label or a dimension's end lies on. Finding it is slow, so it is kept with what it was found for. */
interface Seat {
  model?: Model;
  arrangement?: Arrangement;
  point?: string;
  nearest?: ReturnType<typeof nearestNode>;
  /** That part or, if it is hidden, one that shows and is as near. */
  node?: number;
}

const seats = oncePer<object, Seat>(() => ({}));

/** A model with its parts hidden, coloured and moved. What is measured of it is still the `base`. */
export class AssembledModel implements ShownModel {
  readonly model: Model;
  readonly origin: Vec3;
  readonly boundingSphere: BoundingSphere;
  readonly sphere: BoundingSphere;
  readonly bounds: Bounds;
  readonly duration?: number;
  readonly motion: Motion;

  constructor(
    readonly base: ShownModel,
    readonly arrangement: Arrangement,
    explode: number,
    extent?: Pick<ShownModel, 'sphere' | 'bounds'>,
  ) {
    ({ model: this.model, origin: this.origin, boundingSphere: this.boundingSphere, duration: this.duration } = base);
    this.motion = new Motion(base, arrangement, explode);
    ({ sphere: this.sphere, bounds: this.bounds } = extent ?? this.motion.extent());
  }

  get nodes(): ModelNode[] {
    return this.base.nodes;
  }

  get posedMaterials(): ShownModel['posedMaterials'] {
    return this.base.posedMaterials;
  }

  get collect(): ShownModel['collect'] {
    return this.arrangement.styles[0]?.hidden ? undefined : this.base.collect;
  }

  get meshes(): Mesh[] {
    return this.base.meshes;
  }

  get placements(): Placement[] {
    return this.base.placements;
  }

  get frozen(): PlacedModel {
    return this.base.frozen;
  }

  get closed(): boolean {
    return this.base.closed;
  }

  get mergeFault(): string | undefined {
    return this.base.mergeFault;
  }

  get hasMoved(): boolean {
    return !this.motion.isStill;
  }

  /** Whether it looks just as its base does. */
  get isPlain(): boolean {
    return this.arrangement.isPlain && !this.motion.explode;
  }

  at(time: number): this {
    const base = this.base.at?.(time) ?? this.base;
    return base === this.base ? this : (new AssembledModel(base, this.arrangement, this.motion.explode, this) as this);
  }

  lights(placing: Mat4): Light[] {
    return this.base.lights(placing);
  }

  pieces(settings: SurfaceSettings, context: MeshContext): Piece[] {
    if (this.isPlain || (settings.hooks?.vertex && this.mergeFault)) return this.base.pieces(settings, context);
    const drawn = drawnForm(this.base, settings);
    return sortable(
      arrangedPieces(drawn, this.motion, settings, context),
      drawn.meshes.map(() => []),
      this.sphere,
    );
  }

  /** The node that shows at a point. A placement with no ranges settles it. */
  nodeAt(point: Vec3, placement?: Placement): number | undefined {
    if (placement && !placement.ranges) return placement.node;
    return nearestNode(this.frozen, (node) =>
      this.arrangement.styles[node].hidden ? undefined : this.#before(node, point),
    )?.node;
  }

  partAt(point: Vec3, placement?: Placement): string | null {
    return this.nodes[this.nodeAt(point, placement)!]?.name || null;
  }

  unmoved(point: Vec3, placement?: Placement): Vec3 {
    const node = this.motion.isStill ? undefined : this.nodeAt(point, placement);
    return node === undefined ? point : this.#before(node, point);
  }

  carry(point: Vec3, rider: object): Vec3 {
    const posed = this.base.carry?.(point, rider) ?? point;
    const node = this.motion.isStill ? undefined : this.nodeUnder(point, rider);
    return node === undefined ? posed : transformPoint(this.motion.of(node), posed);
  }

  /** The node that a point of the model at rest lies on, if any. `rider` is the object that asks again and again. */
  nodeUnder(point: Vec3, rider: object): number | undefined {
    const { model, arrangement } = this;
    const { radius } = this.boundingSphere;
    const seat = seats(rider);
    // Rounded, since the point has been through matrices that turn with the object.
    const key = point.map((value) => Math.round((value / radius) * 1e6)).join();
    if (seat.model !== model || seat.point !== key) {
      const nearest = nearestNode(placeModel(model), () => point, radius * REACH);
      Object.assign(seat, { model, point: key, nearest, arrangement: undefined });
    }
    if (seat.arrangement !== arrangement) {
      const { nearest } = seat;
      const ifShown = (node: number): Vec3 | undefined => (arrangement.styles[node].hidden ? undefined : point);
      const shown =
        nearest && !ifShown(nearest.node)
          ? nearestNode(placeModel(model), ifShown, nearest.distance + radius * TIE)
          : undefined;
      Object.assign(seat, { arrangement, node: (shown ?? nearest)?.node });
    }
    return seat.node;
  }

  #before(node: number, point: Vec3): Vec3 {
    return this.motion.isStill ? point : transformPoint(invert(this.motion.of(node)), point);
  }
}
