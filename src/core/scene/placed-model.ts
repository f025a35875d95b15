import { mergeMeshes } from '../geometry/flatten.js';
import { measureModel } from '../geometry/measure-model.js';
import type { Measurements } from '../geometry/measure.js';
import { Mesh } from '../geometry/mesh.js';
import { partNear, partsOf, type ModelPart } from '../geometry/model-parts.js';
import { farthestFrom } from '../geometry/model-bounds.js';
import { placementsOf, type Placement } from '../geometry/placements.js';
import type { Bounds, Model, ModelMesh, ModelNode, Vec3 } from '../geometry/types.js';
import { oncePer } from '../identity.js';
import { along, type BoundingSphere, type Mat4 } from '../math.js';
import type { Light } from './draw-list.js';
import { drawablesOf, type Drawable, type MeshContext, type SurfaceSettings } from './drawables.js';
import { lightsOf } from './file-lights.js';
import { sphereRound } from './fit.js';
import { sortable } from './sort-pieces.js';
import type { ModelGeometry, Piece } from './surface-node.js';

/** `displace` and particles need a model as one mesh, which costs memory for every copy of every vertex. */
const MAX_MERGED_VERTICES = 20_000_000;

const measured = oncePer(measureModel);
const listed = oncePer(partsOf);

/** What a mesh tag shows: a model that stands still, or one moment of a clip. */
export interface ShownModel extends ModelGeometry {
  /** In its rest pose. */
  readonly model: Model;
  /** Through the corners of the rest pose's bounds. */
  readonly boundingSphere: BoundingSphere;
  /** Round the whole clip, as `sphere` is, and measured from `origin`. */
  readonly bounds: Bounds;
  /** In the present pose. */
  readonly nodes: ModelNode[];
  /** The present pose as a model that stands still. This poses every vertex, so it is not for each frame. */
  readonly frozen: PlacedModel;
  readonly mergeFault?: string;
  /** Some of its parts stand away from where the file has them. */
  readonly hasMoved?: boolean;
  /** The meshes that are drawn, and their copies in the present pose. */
  readonly meshes: Mesh[];
  readonly placements: Placement[];
  /** The same drawables under a node's skin and morph targets. */
  deformed?(drawables: Drawable[], node: number, owner: object): Drawable[];
  /** Where the pose has taken a point on the model at rest. Both are measured from `origin`. */
  carry?(point: Vec3, rider: object): Vec3;
}

export const meshOf = oncePer((mesh: ModelMesh) => Mesh.of(mesh));

/** A hook or a colour's formula works in the space of the whole model, and the normals' lines all take their length from its size. */
export const needsMerging = (settings: SurfaceSettings): boolean =>
  !!settings.hooks?.vertex || !!settings.showNormals || !!settings.coloring?.merged;

/** By mesh: its copies, and the placements of the nodes that divide it in ranges. */
export function groupPlacements(
  meshes: ModelMesh[],
  all: Placement[],
): Record<'placements' | 'sharers', Placement[][]> {
  const [placements, sharers] = [0, 1].map(() => meshes.map((): Placement[] => []));
  for (const placement of all) {
    const { mesh, ranges } = placement;
    // Nodes that divide a mesh in ranges place it once between them.
    if (!ranges || !placements[mesh].length) placements[mesh].push(placement);
    if (ranges) sharers[mesh].push(placement);
  }
  return { placements, sharers };
}

/** A model's tree as it is drawn: each mesh once, with its placements. All tags that show the model share it. */
export class PlacedModel implements ShownModel {
  readonly origin: Vec3;
  readonly boundingSphere: BoundingSphere;
  readonly meshes: Mesh[];
  readonly placements: Placement[];
  /** By mesh. */
  readonly #placements: Placement[][];
  /** By mesh, those of the nodes that divide it in ranges. */
  readonly #sharers: Placement[][];
  #sphere?: BoundingSphere;

  constructor(readonly model: Model) {
    this.boundingSphere = sphereRound(model.bounds);
    this.origin = model.origin;
    this.meshes = model.meshes.map((mesh) => meshOf(mesh));
    this.placements = placementsOf(model);
    ({ placements: this.#placements, sharers: this.#sharers } = groupPlacements(model.meshes, this.placements));
  }

  get sphere(): BoundingSphere {
    const { centre, radius } = this.boundingSphere;
    return (this.#sphere ??= { centre, radius: Math.min(radius, farthestFrom(this.model, centre)) });
  }

  set sphere(sphere: BoundingSphere) {
    this.#sphere = sphere;
  }

  get bounds(): Bounds {
    return this.model.bounds;
  }

  get nodes(): ModelNode[] {
    return this.model.nodes;
  }

  get frozen(): this {
    return this;
  }

  get measurements(): Measurements {
    return measured(this.model);
  }

  get parts(): ModelPart[] {
    return listed(this.model);
  }

  get closed(): boolean {
    return this.measurements.watertight;
  }

  /** Why it cannot be made one mesh, if it cannot. */
  get mergeFault(): string | undefined {
    const count = this.meshes.reduce((sum, mesh, index) => sum + mesh.vertexCount * this.#placements[index].length, 0);
    if (count <= MAX_MERGED_VERTICES || this.#placements.every(({ length }) => length < 2)) return undefined;
    return `The model's copies come to ${count} vertices. A vertex shader or particles can take at most ${MAX_MERGED_VERTICES}.`;
  }

  /** The same model as one mesh, in the model's own space. Throws where there is a `mergeFault`. */
  merged(): PlacedModel {
    if (this.mergeFault) throw new RangeError(this.mergeFault);
    return mergedOf(this.model);
  }

  pieces(settings: SurfaceSettings, context: MeshContext): Piece[] {
    if (!needsMerging(settings)) return this.#pieces(settings, context);
    if (!this.mergeFault) return this.merged().#pieces(settings, context);
    return settings.hooks?.vertex ? [] : this.#pieces(settings, context);
  }

  #pieces(settings: SurfaceSettings, context: MeshContext): Piece[] {
    const pieces = this.meshes.flatMap((mesh, index) =>
      drawablesOf(mesh, settings, context).flatMap((drawable) =>
        this.#placements[index].map((placement) => ({ drawable, placement })),
      ),
    );
    return sortable(pieces, this.#sharers, this.sphere);
  }

  lights(placing: Mat4): Light[] {
    return lightsOf(this, placing);
  }

  partAt(point: Vec3, placement?: Placement): string | null {
    if (placement && !placement.ranges) return this.model.nodes[placement.node].name || null;
    const inModelUnits = along(point, this.origin, 1);
    if (placement && this.#sharers[placement.mesh].includes(placement)) {
      return partNear(this.model, placement.mesh, inModelUnits);
    }
    // The point is on the merged model, or on the cap of a cut, which belongs to the part round it.
    return this.mergeFault ? null : partNear(this.merged().model, 0, inModelUnits);
  }
}

export const placeModel = oncePer((model: Model) => new PlacedModel(model));

const mergedOf = oncePer((model: Model) => placeModel(mergeMeshes(model, () => true)));
