import { blend } from './affine.js';
import { Air } from './air.js';
import { Collisions } from './collisions.js';
import { Holds } from './holds.js';
import type { ColliderPose } from './pose.js';
import { ClothSheet } from './sheet.js';
import type { ClothForces, ClothShape } from './types.js';
import { Weave } from './weave.js';

export const STEPS_PER_SECOND = 60;

/** Substeps in which a jump is followed, and then as many in which the cloth relaxes. */
const SHOVE_SUBSTEPS = 64;
/** The fraction of its last move that a vertex repeats during a shove, which spreads a pull far faster than none. */
const SHOVE_MOMENTUM = 0.85;

/** XPBD in world space, with small substeps and one pass over the constraints in each. */
export class ClothSolver {
  readonly sheet: ClothSheet;
  readonly holds: Holds;
  readonly collisions: Collisions;

  readonly #weave: Weave;
  readonly #air: Air;
  readonly #substeps: number;
  readonly #substep: number;
  readonly #frame = new Float64Array(16);

  constructor(shape: ClothShape) {
    // A pull crosses about a cell a substep, so finer cloth needs more of them.
    this.#substeps = Math.min(24, Math.max(12, Math.round(8 + shape.segments / 5)));
    this.#substep = 1 / (STEPS_PER_SECOND * this.#substeps);
    this.sheet = new ClothSheet(shape);
    this.holds = new Holds(this.sheet);
    this.collisions = new Collisions(this.sheet);
    this.#weave = new Weave(this.sheet);
    this.#air = new Air(this.sheet, this.holds.pins, this.#substep);
  }

  /** Takes the rest lengths from the flat cloth under this pose. */
  measure(pose: ColliderPose): void {
    this.sheet.measure(pose.matrices[0]);
    this.holds.measure();
  }

  /** Lays the cloth out flat and still. */
  start(pose: ColliderPose, forces: ClothForces): void {
    const { sheet } = this;
    this.measure(pose);
    for (let vertex = 0; vertex < sheet.count; vertex++) sheet.place(vertex, pose.matrices[0]);
    sheet.velocities.fill(0);
    this.collisions.touches.fill(0);
    this.meet(pose, forces);
  }

  /** One step from `time`, while the world goes from one pose to the other. */
  step(from: ColliderPose, to: ColliderPose, forces: ClothForces, time: number): void {
    const { positions, previous, velocities } = this.sheet;
    const rate = 1 / this.#substep;
    this.#weave.tune(forces, this.#substep);
    this.#air.tune(forces, time);
    this.holds.tune(forces.stiffness, this.collisions.touches);
    this.collisions.travel(from, to, this.#substeps, forces);
    for (let substep = 0; substep < this.#substeps; substep++) {
      this.#air.carry();
      this.#constrain(from, to, substep, this.#substeps);
      for (let i = 0; i < positions.length; i++) velocities[i] = (positions[i] - previous[i]) * rate;
    }
  }

  /** Follows a jump of the pins or colliders in no time: the cloth is moved out of the way, but not flung. */
  shove(from: ColliderPose, to: ColliderPose, forces: ClothForces): void {
    this.#glide(from, to, forces);
    this.#glide(to, to, forces);
  }

  /** Makes room for colliders that have come from nowhere. */
  meet(pose: ColliderPose, forces: ClothForces): void {
    this.collisions.travel(pose, pose, 1, forces);
    if (this.collisions.appear()) this.shove(pose, pose, forces);
  }

  #glide(from: ColliderPose, to: ColliderPose, forces: ClothForces): void {
    const { positions, previous } = this.sheet;
    this.#weave.tune(forces, this.#substep);
    this.collisions.travel(from, to, SHOVE_SUBSTEPS, forces);
    previous.set(positions);
    for (let substep = 0; substep < SHOVE_SUBSTEPS; substep++) {
      this.holds.tune(forces.stiffness, this.collisions.touches);
      for (let i = 0; i < positions.length; i++) {
        const move = (positions[i] - previous[i]) * SHOVE_MOMENTUM;
        previous[i] = positions[i];
        positions[i] += move;
      }
      this.#constrain(from, to, substep, SHOVE_SUBSTEPS);
    }
  }

  #constrain(from: ColliderPose, to: ColliderPose, substep: number, substeps: number): void {
    const { holds } = this;
    const frame = this.#frame;
    blend(frame, from.matrices[0], to.matrices[0], (substep + 1) / substeps);
    holds.pin(frame);
    holds.moveHand(this.#substep);
    this.#weave.solve();
    holds.solve(frame);
    this.collisions.solve(substep);
    holds.pin(frame);
  }
}
