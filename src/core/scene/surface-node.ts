import type { Mesh } from '../geometry/mesh.js';
import type { Placement } from '../geometry/placements.js';
import type { Bounds, Vec3 } from '../geometry/types.js';
import { identity, multiply, transformSphere, type BoundingSphere, type Mat4 } from '../math.js';
import type { Batch, DrawList, Light, SolidCopy, Visual } from './draw-list.js';
import { drawablesOf, type Drawable, type MeshContext, type SurfaceSettings } from './drawables.js';
import { tightSphereOf } from './fit.js';
import type { MapImages, MaterialSettings } from './material.js';
import { SceneNode } from './node.js';

/** A drawable, and where it stands within its model. */
export interface Piece {
  drawable: Drawable;
  placement?: Placement;
  /** As a draw has it, but in the space of the model. */
  sortBy?: BoundingSphere;
}

/** What a surface needs of a model from a file. The code behind it loads with the file. */
export interface ModelGeometry {
  readonly origin: Vec3;
  readonly sphere: BoundingSphere;
  readonly closed: boolean;
  /** Of the clip that it plays, in seconds. */
  readonly duration?: number;
  /** Those that its clip has changed. */
  readonly posedMaterials?: MaterialSettings['posedMaterials'];
  /** Its pose at that time, if it has a rig. */
  at?(time: number): this;
  pieces(settings: SurfaceSettings, context: MeshContext): Piece[];
  /** Where given, this adds its draws, in place of its pieces. */
  readonly collect?: (list: DrawList, node: SurfaceNode) => void;
  /** Those of its file, where `placing` puts the model. */
  lights(placing: Mat4): Light[];
  /** The name of the part at a point, which is measured from `origin`. */
  partAt(point: Vec3, placement?: Placement): string | null;
  /** Where that point is while no part has been moved. */
  unmoved?(point: Vec3, placement?: Placement): Vec3;
}

/** What a surface needs of the copies that a repeat makes of it. The code behind them loads with the repeat. */
export interface Copies {
  readonly all: SolidCopy[];
  bounds(node: SurfaceNode): Bounds | undefined;
  extent(node: SurfaceNode): BoundingSphere | undefined;
  collect(list: DrawList, node: SurfaceNode, drawables: Drawable[]): void;
}

/** A shape that is turned about y, with a radius of 1. The same object stands for the same shape. */
export interface Lathed {
  kind: 'cylinder' | 'cone' | 'torus';
  /** Its height or, of a torus, the radius of its tube. */
  size: number;
  open?: boolean;
}

/** A sphere has a radius of 1. A box, and a plane in xz, have sides of 1. */
export type UnitShape = 'sphere' | 'plane' | 'box' | Lathed;

function areAlike<Settings extends object>(a: Settings, b: Settings): boolean {
  for (const name in a) if (a[name] !== b[name]) return false;
  for (const name in b) if (!(name in a)) return false;
  return true;
}

/** A sphere, a plane, a cloth, a mesh from code or a model from a file. */
export class SurfaceNode<Geometry extends ModelGeometry = ModelGeometry> extends SceneNode implements Visual {
  mesh?: Mesh;
  /** Shown in place of `mesh`. */
  model?: Geometry;
  images?: MapImages;
  /** The mesh's vertices to the node's own space; children do not inherit it. */
  shape: Mat4 = identity();
  /** The unit shape that the mesh is, where it is one. Cloth collides with these. */
  primitive?: UnitShape;
  /** No ray enters it twice, so that drawing its back and then its front is the right order. */
  isConvex = false;
  /** Round a generated shape, in the node's own space. */
  sphere?: BoundingSphere;
  /** These are drawn in place of the one mesh. */
  copies?: Copies;
  /** Adds what goes with its batches, such as the caps of a section. `sphere` is round them, in the world. */
  afterCollect?: (list: DrawList, batches: Batch[], sphere: BoundingSphere) => void;
  #settings?: SurfaceSettings;
  #pieces: Piece[] = [];
  /** The geometry that the pieces were made from, while they are up to date. */
  #piecesSource?: object;

  /** Nothing is drawn until this is set. */
  get settings(): SurfaceSettings | undefined {
    return this.#settings;
  }

  set settings(settings: SurfaceSettings) {
    this.#settings = settings;
    this.#piecesSource = undefined;
  }

  override get moves(): boolean {
    return super.moves || !!this.model?.duration || !!this.#settings?.hooks?.usesTime;
  }

  protected override ownExtent(): BoundingSphere | undefined {
    return this.copies ? this.copies.extent(this) : this.#meshSphere();
  }

  #meshSphere(): BoundingSphere | undefined {
    const { shape, model, mesh } = this;
    if (model) return transformSphere(shape, model.sphere);
    if (!mesh?.data.parts.length) return undefined;
    return this.sphere ?? transformSphere(shape, tightSphereOf(mesh.data));
  }

  collect(list: DrawList): void {
    if (this.model?.at) this.model = this.model.at(list.time);
    const settings = this.#settings;
    const extent = this.#meshSphere();
    if (!settings || !extent) return;
    if (settings.edges && !settings.wireframe) list.widestEdge = Math.max(list.widestEdge, settings.lineWidth);
    if (this.copies)
      return this.copies.collect(
        list,
        this,
        this.#piecesFor(settings, list).map(({ drawable }) => drawable),
      );

    const displaced = !!settings.hooks?.vertex;
    const sphere = transformSphere(this.world, extent);
    // Where a hook puts the vertices is unknown; this leaves it room between the near and far planes.
    if (displaced) sphere.radius *= 4;
    const placing = multiply(this.world, this.shape);
    if (this.model && settings.shading !== 'lambert') list.lights.push(...this.model.lights(placing));
    const matrix = displaced ? this.world : placing;
    this.model?.collect?.(list, this);
    const pieces = this.model?.collect ? [] : this.#piecesFor(settings, list);
    const batches = pieces.map(({ drawable, placement, sortBy }) => {
      const batch = list.addInstance(drawable, this, placement ? multiply(matrix, placement.matrix) : matrix, sphere);
      if (placement) batch.placements[batch.nodes.length - 1] = placement;
      batch.sortBy = sortBy && transformSphere(placing, sortBy);
      return batch;
    });
    this.afterCollect?.(list, batches, sphere);
  }

  #piecesFor(settings: SurfaceSettings, list: DrawList): Piece[] {
    const { model, mesh, shape, images } = this;
    const source = model ?? mesh!.data;
    if (source === this.#piecesSource) return this.#pieces;
    this.#piecesSource = source;
    // Thousands of tags in a row may differ only in where they stand.
    const last = list.draws.at(-1)?.nodes.at(-1);
    if (last instanceof SurfaceNode && this.#isTwinOf(last as SurfaceNode)) return (this.#pieces = last.#pieces);
    const context = { owner: this, shape, images, convex: this.primitive === 'sphere' };
    if (model?.posedMaterials) settings = { ...settings, posedMaterials: model.posedMaterials };
    return (this.#pieces =
      model?.pieces(settings, context) ?? drawablesOf(mesh!, settings, context).map((drawable) => ({ drawable })));
  }

  #isTwinOf(other: SurfaceNode): boolean {
    return (
      other.#piecesSource === this.#piecesSource &&
      other.mesh === this.mesh &&
      other.images === this.images &&
      other.primitive === this.primitive &&
      areAlike(other.#settings!, this.#settings!) &&
      other.#pieces.every(({ drawable }) => drawable.suitsTwins)
    );
  }
}
