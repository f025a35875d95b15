import { Mesh } from '../geometry/mesh.js';
import { unitPlane } from '../geometry/plane.js';
import { along, column, invert, multiply, subtract, transformPoint, unit, type BoundingSphere } from '../math.js';
import { ClothTimeline } from './cloth/timeline.js';
import type { ClothForces, ClothShape, ClothWorld, Collider } from './cloth/types.js';
import type { SceneNode } from './node.js';
import { SurfaceNode } from './surface-node.js';

/** A surface whose mesh follows a simulation. */
export class ClothNode extends SurfaceNode {
  #cut?: ClothShape;
  timeline?: ClothTimeline;
  #shownSteps?: number;
  readonly #isPaused: () => boolean;

  constructor(isPaused: () => boolean) {
    super();
    this.#isPaused = isPaused;
  }

  override get moves(): boolean {
    return true;
  }

  override get stillTime(): number {
    return 1.5;
  }

  /** A new cut starts afresh; new forces act from now on. */
  configure(cut: ClothShape, forces: ClothForces): void {
    if (this.timeline && JSON.stringify(cut) === JSON.stringify(this.#cut)) {
      if (JSON.stringify(forces) !== JSON.stringify(this.timeline.forces)) this.timeline.forces = forces;
      return;
    }
    this.#cut = cut;
    this.timeline = new ClothTimeline(cut, forces, (time) => this.#worldAt(time));
    const { indices, texCoords } = unitPlane(cut.segments);
    this.mesh = Mesh.from({ positions: this.timeline.positions, indices, texCoords });
  }

  override advance(time: number, budgetMs: number): boolean {
    if (!this.timeline) return true;
    const arrived = this.timeline.advanceTo(time, budgetMs, this.#isPaused());
    if (this.timeline.steps !== this.#shownSteps) this.mesh!.changed('positions');
    this.#shownSteps = this.timeline.steps;
    return arrived;
  }

  /** Where the cloth is likely to be, rather than where it is, so that the camera and the light hold still. */
  protected override ownExtent(): BoundingSphere | undefined {
    if (!this.#cut || !this.timeline) return undefined;
    const { width, depth, pins } = this.#cut;
    const flat: BoundingSphere = { centre: [0, 0, 0], radius: Math.hypot(width, depth) / 2 };
    if (pins === 'none' || pins === 'corners') return flat;
    const toOwn = invert(this.worldMatrix(0));
    const down = unit(subtract(transformPoint(toOwn, this.timeline.forces.gravity), column(toOwn, 3)));
    return { centre: along([0, 0, -depth / 4], down, depth / 4), radius: flat.radius * 1.15 };
  }

  #worldAt(time: number): ClothWorld {
    const colliders: Collider[] = [];
    rootOf(this).visit((node) => {
      if (!(node instanceof SurfaceNode && node.primitive)) return;
      const world = node.worldMatrix(time);
      for (const own of node.copies?.all.map(({ matrix }) => matrix) ?? [node.shape])
        colliders.push({ kind: node.primitive, matrix: multiply(world, own) });
    });
    return { matrix: this.worldMatrix(time), colliders };
  }
}

const rootOf = (node: SceneNode): SceneNode => (node.parent ? rootOf(node.parent) : node);
