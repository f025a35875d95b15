import type { Mesh } from '../geometry/mesh.js';
import { placementsOf, type Placement } from '../geometry/placements.js';
import type { Clip, Keys } from '../geometry/rig.js';
import type { Bounds, Model, ModelNode, Vec3 } from '../geometry/types.js';
import { idOf, oncePer } from '../identity.js';
import { identity, multiply, translation, type BoundingSphere, type Mat4 } from '../math.js';
import type { Light } from '../scene/draw-list.js';
import { drawablesOf, type Drawable, type MeshContext, type SurfaceSettings } from '../scene/drawables.js';
import { lightsOf } from '../scene/file-lights.js';
import { groupPlacements, meshOf, needsMerging, placeModel } from '../scene/placed-model.js';
import type { PlacedModel, ShownModel } from '../scene/placed-model.js';
import { sortable } from '../scene/sort-pieces.js';
import type { Piece } from '../scene/surface-node.js';
import { carry } from './carry.js';
import { posedModel } from './deform.js';
import { materialsAt } from './material-pose.js';
import { poseOf, type Morph, type RigPose } from './pose.js';
import { timeInLoop } from './sample.js';
import { rangeRound, sweep, type Sweep } from './sweep.js';

export { posedModel };

/** Clips that play at once, each starting again at its own end. Where two change one property, the later has its way. */
export function together(clips: Clip[]): Clip {
  const looping = <Track extends Keys>(tracksOf: (clip: Clip) => Track[]): Track[] =>
    clips.flatMap((clip) => tracksOf(clip).map((track) => ({ ...track, period: clip.duration })));
  return {
    name: '',
    duration: clips.reduce((longest, { duration }) => Math.max(longest, duration), 0),
    tracks: looping(({ tracks }) => tracks),
    materialTracks: looping(({ materialTracks = [] }) => materialTracks),
    isSeveral: true,
  };
}

/** What a tag asks of a model with a rig. */
interface Motion {
  /** As it was read, and not yet posed. */
  source: Model;
  rest: PlacedModel;
  clip?: Clip;
  morph: Morph;
}

const sweeps = oncePer<object, Map<string, Sweep>>(() => new Map());
const drawablesFor = oncePer<SurfaceSettings, Map<Mesh, Drawable[]>>(() => new Map());
const holdersOf = oncePer<object, object[]>(() => []);

function sweepOf({ source, rest, clip, morph }: Motion): Sweep {
  const known = sweeps(clip ?? source.rig!);
  const key = JSON.stringify([...morph].map(([name, weight]) => [name, rangeRound(weight)]));
  if (!known.has(key)) known.set(key, sweep(source, rest.origin, clip, morph));
  return known.get(key)!;
}

/** A model at one moment of a clip. The GPU poses its vertices; they are posed here only when something asks for them. */
export class PosedModel implements ShownModel {
  readonly model: Model;
  readonly origin: Vec3;
  readonly boundingSphere: BoundingSphere;
  readonly sphere: BoundingSphere;
  readonly bounds: Bounds;
  readonly duration: number;
  readonly posedMaterials?: ShownModel['posedMaterials'];
  readonly #motion: Motion;
  /** Within the clip. */
  readonly #time: number;
  #pose?: RigPose;
  #placements?: Placement[];
  #frozen?: PlacedModel;

  constructor(motion: Motion, time = 0, swept = sweepOf(motion)) {
    this.#motion = motion;
    this.#time = time;
    ({ model: this.model, origin: this.origin, boundingSphere: this.boundingSphere } = motion.rest);
    ({ sphere: this.sphere, bounds: this.bounds } = swept);
    this.duration = motion.clip?.duration ?? 0;
    if (motion.clip?.materialTracks?.length) this.posedMaterials = materialsAt(motion.clip, time);
  }

  get closed(): boolean {
    return this.#motion.rest.closed;
  }

  get mergeFault(): string | undefined {
    return this.#motion.rest.mergeFault;
  }

  get nodes(): ModelNode[] {
    return this.#posed.nodes;
  }

  get frozen(): PlacedModel {
    return (this.#frozen ??= placeModel(posedModel(this.#motion.source, this.#posed, this.origin)));
  }

  get #posed(): RigPose {
    const { source, clip, morph } = this.#motion;
    return (this.#pose ??= poseOf(source, clip, this.#time, morph));
  }

  get meshes(): Mesh[] {
    return this.#motion.source.meshes.map((data) => meshOf(data));
  }

  get placements(): Placement[] {
    const { nodes, meshes } = this.#posed;
    return (this.#placements ??= placementsOf({ ...this.#motion.source, nodes, origin: this.origin }).map(
      (placement) =>
        meshes.get(placement.node)?.joints ? { ...placement, matrix: identity(), ranges: undefined } : placement,
    ));
  }

  at(clock: number): this {
    const time = this.#motion.clip?.isSeveral ? clock : timeInLoop(clock, this.duration);
    return time === this.#time ? this : (new PosedModel(this.#motion, time, this) as this);
  }

  pieces(settings: SurfaceSettings, context: MeshContext): Piece[] {
    if (needsMerging(settings)) return this.frozen.pieces(settings, context);
    const { meshes } = this.#motion.source;
    const { placements, sharers } = groupPlacements(meshes, this.placements);
    const known = drawablesFor(settings);
    const pieces = meshes.flatMap((data, index) => {
      const mesh = meshOf(data);
      if (!known.has(mesh)) known.set(mesh, drawablesOf(mesh, settings, context));
      const deformed = new Map<number, Drawable[]>();
      return placements[index].flatMap((placement) => {
        const { node } = placement;
        if (!deformed.has(node)) deformed.set(node, this.deformed(known.get(mesh)!, node, context.owner));
        return deformed.get(node)!.map((drawable) => ({ drawable, placement }));
      });
    });
    return sortable(pieces, sharers, this.sphere);
  }

  deformed(drawables: Drawable[], node: number, owner: object): Drawable[] {
    const own = this.#posed.meshes.get(node);
    if (!own) return drawables;
    const toOrigin = translation(this.origin.map((value) => -value) as Vec3);
    const holder = (holdersOf(owner)[node] ??= {});
    const pose = { holder, weights: own.weights, joints: own.joints?.map((joint) => multiply(toOrigin, joint)) };
    return drawables.map((drawable) => ({ ...drawable, pose, key: drawable.key && drawable.key + idOf(holder) }));
  }

  lights(placing: Mat4): Light[] {
    return lightsOf(this, placing);
  }

  partAt(point: Vec3, placement?: Placement): string | null {
    if (placement && !placement.ranges) return this.nodes[placement.node].name || null;
    return this.frozen.partAt(point);
  }

  carry(point: Vec3, rider: object): Vec3 {
    return carry(this.#motion, this.#posed, this.placements, point, rider);
  }
}
