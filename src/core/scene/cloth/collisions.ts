import { FacePoints } from './face-points.js';
import type { Obstacle } from './obstacle.js';
import { emptyBox, newBox, Patches, type Box, type Patch } from './patches.js';
import { PlaneObstacle } from './plane-obstacle.js';
import type { ColliderPose } from './pose.js';
import type { ClothSheet } from './sheet.js';
import { SolidObstacle } from './solid-obstacle.js';
import { SphereObstacle } from './sphere-obstacle.js';
import type { ClothForces, Collider } from './types.js';

/** How often a vertex wedged between colliders is passed from one to the other. */
const WEDGE_PASSES = 8;
/** Room round a collider for its skin and for another's push: so many cell radii, and this fraction of the cloth. */
const [ROOM_IN_CELLS, ROOM_IN_SIZES] = [3, 0.01];
/** A plane must catch even a vertex that a solid has just pushed far. */
const ROOM_OF_PLANES = 0.25;

/** Half of the sides of a box that holds a unit shape. */
function halvesOf(kind: Collider['kind']): number[] {
  if (typeof kind === 'string') return kind === 'box' ? [0.5, 0.5, 0.5] : [1, 1, 1];
  const radius = kind.kind === 'torus' ? 1 + kind.size : 1;
  return [radius, kind.size, radius];
}

/** Widens a box to hold a unit shape under a matrix, with some room. */
function takeIn(box: Box, halves: number[], m: Float64Array, room: number): void {
  for (let axis = 0; axis < 3; axis++) {
    const half = Math.abs(m[axis]) * halves[0] + Math.abs(m[4 + axis]) * halves[1] + Math.abs(m[8 + axis]) * halves[2];
    box[axis] = Math.min(box[axis], m[12 + axis] - half - room);
    box[3 + axis] = Math.max(box[3 + axis], m[12 + axis] + half + room);
  }
}

/** A collider in the present step. Its obstacle is readied only once it comes near the cloth. */
interface Traveller {
  kind: Collider['kind'];
  /** Its place in the poses' matrices. */
  index: number;
  /** Round all its way. */
  reach: Box;
  obstacle?: Obstacle;
  isReady: boolean;
}

/** Keeps the cloth out of all the colliders together. */
export class Collisions {
  /** For each vertex, how many colliders it met in the last substep. */
  readonly touches: Uint8Array;

  readonly #travellers: Traveller[] = [];
  /** Planes go last: a vertex left a little inside a solid comes out again, but one pushed through a plane does not. */
  #inTurn: Traveller[] = [];
  #journey!: { from: ColliderPose; to: ColliderPose; substeps: number; forces: ClothForces };
  readonly #facePoints: FacePoints;
  readonly #patches: Patches<Traveller>;
  readonly #sheet: ClothSheet;

  constructor(sheet: ClothSheet) {
    this.#sheet = sheet;
    this.#facePoints = new FacePoints(sheet);
    this.#patches = new Patches(sheet);
    this.touches = new Uint8Array(sheet.count);
  }

  /** Both poses have the same colliders. */
  travel(from: ColliderPose, to: ColliderPose, substeps: number, forces: ClothForces): void {
    const all = this.#travellers;
    const room = ROOM_IN_CELLS * this.#sheet.cellRadius + ROOM_IN_SIZES * this.#sheet.size;
    this.#journey = { from, to, substeps, forces };
    all.length = to.kinds.length;
    to.kinds.forEach((kind, at) => {
      if (all[at]?.kind !== kind) all[at] = { kind, index: at + 1, reach: newBox(), isReady: false };
      const { reach, index } = all[at];
      all[at].isReady = false;
      const ownRoom = kind === 'plane' ? room + ROOM_OF_PLANES * this.#sheet.size : room;
      emptyBox(reach);
      for (const { matrices } of [from, to]) takeIn(reach, halvesOf(kind), matrices[index], ownRoom);
    });
    this.#inTurn = [...all.filter(({ kind }) => kind !== 'plane'), ...all.filter(({ kind }) => kind === 'plane')];
  }

  /** Frees the cloth from colliders that are simply there. True if any overlapped it. */
  appear(): boolean {
    let overlapped = false;
    this.#patches.fit();
    for (const traveller of this.#inTurn) {
      if (!this.#patches.add(traveller, traveller.reach) || !this.#enter(traveller, 0).appear()) continue;
      overlapped = true;
      this.#patches.fit();
    }
    return overlapped;
  }

  solve(substep: number): void {
    const patches = this.#patches;
    this.touches.fill(0);
    if (!this.#inTurn.length) return;
    patches.fit();
    for (const traveller of this.#inTurn) if (patches.add(traveller, traveller.reach)) this.#enter(traveller, substep);
    for (const patch of patches.all) this.#solvePatch(patch);
  }

  #solvePatch({ starts, width, near }: Patch<Traveller>): void {
    const { touches } = this;
    for (const { kind, obstacle } of near) {
      // A cloth that is coarse enough to have such points is one patch.
      if (kind !== 'plane') this.#facePoints.collide(obstacle!);
      for (const start of starts) obstacle!.collide(start, start + width, touches);
    }
    if (near.length < 2) return;
    for (const start of starts) {
      for (let vertex = start; vertex < start + width; vertex++) {
        for (let pass = 0; pass < WEDGE_PASSES && touches[vertex] > 1; pass++) {
          touches[vertex] = 1;
          for (const { obstacle } of near) obstacle!.collide(vertex, vertex + 1, touches);
        }
      }
    }
  }

  #enter(traveller: Traveller, substep: number): Obstacle {
    const { kind, index } = traveller;
    const obstacle = (traveller.obstacle ??=
      kind === 'plane'
        ? new PlaneObstacle(this.#sheet)
        : kind === 'sphere'
          ? new SphereObstacle(this.#sheet)
          : new SolidObstacle(this.#sheet, kind));
    if (!traveller.isReady) {
      const { from, to, substeps, forces } = this.#journey;
      obstacle.tune(forces.friction, forces.gravity);
      obstacle.travel(from.matrices[index], to.matrices[index], substeps);
      traveller.isReady = true;
    }
    obstacle.enter(substep);
    return obstacle;
  }
}
