import { FacePoints } from './face-points.js';
import type { Obstacle } from './obstacle.js';
import { PlaneObstacle } from './plane-obstacle.js';
import type { ColliderPose } from './pose.js';
import type { ClothSheet } from './sheet.js';
import { SolidObstacle } from './solid-obstacle.js';
import { SphereObstacle } from './sphere-obstacle.js';
import type { ClothForces } from './types.js';

/** How often a vertex wedged between colliders is passed from one to the other. */
const WEDGE_PASSES = 8;

/** Keeps the cloth out of all the colliders together. */
export class Collisions {
  /** For each vertex, how many colliders it met in the last substep. */
  readonly touches: Uint8Array;

  readonly #spheres: SphereObstacle[] = [];
  readonly #solids: SolidObstacle[] = [];
  readonly #planes: PlaneObstacle[] = [];
  readonly #facePoints: FacePoints;
  readonly #active: Obstacle[] = [];
  readonly #sheet: ClothSheet;

  constructor(sheet: ClothSheet) {
    this.#sheet = sheet;
    this.#facePoints = new FacePoints(sheet);
    this.touches = new Uint8Array(sheet.count);
  }

  /** Both poses have the same colliders. */
  travel(from: ColliderPose, to: ColliderPose, substeps: number, { friction, gravity }: ClothForces): void {
    const active = this.#active;
    const sheet = this.#sheet;
    const planeCount = to.kinds.filter((kind) => kind === 'plane').length;
    active.length = to.kinds.length;
    // Planes go last: a vertex left a little inside a solid comes out again, but one pushed through a plane does not.
    for (let i = 0, spheres = 0, solids = 0, planes = 0; i < to.kinds.length; i++) {
      const shape = to.kinds[i];
      const place = shape === 'plane' ? active.length - planeCount + planes : spheres + solids;
      let obstacle: Obstacle;
      if (shape === 'plane') obstacle = this.#planes[planes++] ??= new PlaneObstacle(sheet);
      else if (shape === 'sphere') obstacle = this.#spheres[spheres++] ??= new SphereObstacle(sheet);
      else obstacle = Object.assign((this.#solids[solids++] ??= new SolidObstacle(sheet)), { shape });
      active[place] = obstacle;
      obstacle.tune(friction, gravity);
      obstacle.travel(from.matrices[i + 1], to.matrices[i + 1], substeps);
    }
  }

  /** Frees the cloth from colliders that are simply there. True if any overlapped it. */
  appear(): boolean {
    let overlapped = false;
    for (const obstacle of this.#active) {
      obstacle.enter(0);
      overlapped = obstacle.appear() || overlapped;
    }
    return overlapped;
  }

  solve(substep: number): void {
    const { touches } = this;
    const active = this.#active;
    touches.fill(0);
    for (let i = 0; i < active.length; i++) {
      active[i].enter(substep);
      if (!(active[i] instanceof PlaneObstacle)) this.#facePoints.collide(active[i]);
      active[i].collide(0, touches.length, touches);
    }
    if (active.length < 2) return;
    for (let vertex = 0; vertex < touches.length; vertex++) {
      for (let pass = 0; pass < WEDGE_PASSES && touches[vertex] > 1; pass++) {
        touches[vertex] = 1;
        for (let i = 0; i < active.length; i++) active[i].collide(vertex, vertex + 1, touches);
      }
    }
  }
}
