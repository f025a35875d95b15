import type { Vec3 } from '../../geometry/types.js';
import { PrincipalAxes } from './affine.js';
import { Checkpoints } from './checkpoints.js';
import { ColliderPose } from './pose.js';
import { ClothSolver, STEPS_PER_SECOND } from './solver.js';
import type { ClothForces, ClothShape, ClothWorld } from './types.js';

/** A move of more than this many cloth sizes a step, made from outside, is a jump and gives the cloth no speed. */
const JUMP = 0.04;
/** The most steps over which a smaller move is spread, so that it has its true speed at a low frame rate. */
const LONGEST_MOVE = 6;

/** Cloth as a function of time: fixed steps forwards, and a replay to go back. */
export class ClothTimeline {
  /** The present shape in the cloth's own space, row by row. */
  readonly positions: Float32Array;
  /** Changes whenever `positions` do. */
  steps = 0;

  readonly #solver: ClothSolver;
  readonly #checkpoints = new Checkpoints();
  readonly #axes = new PrincipalAxes();
  readonly #toOwnSpace = new Float64Array(16);
  /** The world at the present step, as last read. */
  readonly #known = new ColliderPose();
  /** The world as the cloth has felt it, which trails `known` while a move from outside is played out. */
  readonly #felt = new ColliderPose();
  readonly #fresh = new ColliderPose();
  readonly #goal = new ColliderPose();
  #applied: ClothForces;
  #step = 0;
  #lastTime = 0;
  /** Whether something has happened in this run that a replay would not repeat. */
  #disturbed = false;
  #mustRestart = false;
  #moved = false;
  readonly #worldAt: (time: number) => ClothWorld;

  constructor(
    shape: ClothShape,
    /** May be replaced at any moment; the cloth carries on from where it is. */
    public forces: ClothForces,
    worldAt: (time: number) => ClothWorld,
  ) {
    this.#worldAt = worldAt;
    this.#solver = new ClothSolver({ ...shape });
    this.positions = new Float32Array(this.#solver.sheet.count * 3);
    this.#applied = copyForces(forces);
    this.#start();
    this.#publish();
  }

  /**
   * Steps towards `time` for about `budgetMs`, and at least once. True when it is there. After a change to the forces or
   * the world it carries on from where it is or, with `replay`, shows what they would have made from the start.
   */
  advanceTo(time: number, budgetMs: number, replay = false): boolean {
    const deadline = performance.now() + budgetMs;
    // The allowance puts a time that rounding has left a hair short of a step on that step.
    const target = time > 0 ? Math.floor(time * STEPS_PER_SECOND + 1e-6) : 0;
    const edited = this.#noticeEdits();
    if (this.#mustRestart || target < this.#step || (edited && (replay || this.#step === 0)))
      this.#rewind(target, true);
    else if (this.#disturbed) this.#followEdits(target, time === this.#lastTime);
    else this.#rewind(target, false);
    this.#lastTime = time;
    while (this.#step < target) {
      this.#takeStep(Math.min(target - this.#step, LONGEST_MOVE));
      if (performance.now() >= deadline) break;
    }
    if (this.#moved) this.#publish();
    return this.#step === target;
  }

  /** Forgets everything: the next `advanceTo` replays from 0. */
  restart(): void {
    this.release();
    this.#disturb();
    this.#mustRestart = true;
  }

  /** Takes hold of the unpinned vertex nearest to a point in world space. */
  grab(point: Vec3): void {
    this.#solver.holds.grab(point);
  }

  dragTo(point: Vec3): void {
    this.#solver.holds.dragTo(point);
  }

  release(): void {
    this.#solver.holds.grabbed = -1;
  }

  #disturb(): void {
    this.#disturbed = true;
    this.#checkpoints.clear();
  }

  /** Whether the forces, or the world at the present step, differ from what they were. */
  #noticeEdits(): boolean {
    const fresh = this.#fresh;
    const known = this.#known;
    const forcesChanged = !sameForces(this.forces, this.#applied);
    if (forcesChanged) this.#applied = copyForces(this.forces);
    this.#read(fresh, this.#step);
    const worldChanged = fresh.distanceTo(known) > 0;
    if (worldChanged) {
      const ownChanged = fresh.matrices[0].some((value, i) => value !== known.matrices[0][i]);
      known.copy(fresh);
      if (ownChanged) {
        this.#read(fresh, 0);
        this.#solver.measure(fresh);
        this.#moved = true;
      }
    }
    if (forcesChanged || worldChanged || this.#solver.holds.grabbed >= 0) this.#disturb();
    return forcesChanged || worldChanged;
  }

  /** Deals at once with changes to the world that the coming steps cannot play out. */
  #followEdits(target: number, paused: boolean): void {
    const felt = this.#felt;
    const known = this.#known;
    const solver = this.#solver;
    const distance = felt.distanceTo(known);
    const stepsDue = Math.min(target - this.#step, LONGEST_MOVE);
    const allowed = stepsDue === 0 && paused ? 0 : JUMP * solver.sheet.size * Math.max(stepsDue, 1);
    if (distance <= allowed) return;
    if (!felt.hasSameColliders(known)) this.#exchangeColliders(known);
    if (felt.distanceTo(known) > 0) solver.shove(felt, known, this.#applied);
    felt.copy(known);
    this.#moved = true;
  }

  /** Colliders have no identity, so when one comes or goes all are taken as new where they stand. */
  #exchangeColliders(pose: ColliderPose): void {
    const felt = this.#felt;
    const goal = this.#goal;
    goal.copy(pose);
    goal.matrices[0].set(felt.matrices[0]);
    felt.copy(goal);
    this.#solver.meet(felt, this.#applied);
  }

  /** Goes to the last saved state up to `target`: if it must, or else if that lies ahead. */
  #rewind(target: number, must: boolean): void {
    const checkpoint = this.#checkpoints.latestUpTo(target);
    if (checkpoint && (must || checkpoint.step > this.#step)) {
      // A changed spin does not show at time 0, so the present agreeing is no proof that the checkpoint does.
      this.#read(this.#fresh, checkpoint.step);
      if (this.#fresh.distanceTo(checkpoint.pose) === 0) {
        this.#solver.sheet.state.set(checkpoint.state);
        this.#solver.collisions.touches.set(checkpoint.touches);
        this.#resume(checkpoint.step, checkpoint.pose);
        return;
      }
      this.#checkpoints.clear();
    }
    if (must) this.#start();
  }

  #start(): void {
    this.#read(this.#fresh, 0);
    this.#solver.start(this.#fresh, this.#applied);
    this.#resume(0, this.#fresh);
  }

  #resume(step: number, pose: ColliderPose): void {
    this.#step = step;
    this.#known.copy(pose);
    this.#felt.copy(pose);
    this.#disturbed = this.#solver.holds.grabbed >= 0;
    this.#mustRestart = false;
    this.#moved = true;
  }

  #takeStep(stepsToCatchUp: number): void {
    const fresh = this.#fresh;
    const goal = this.#goal;
    const known = this.#known;
    const felt = this.#felt;
    const solver = this.#solver;
    this.#read(fresh, this.#step + 1);
    if (!fresh.hasSameColliders(felt)) {
      this.#exchangeColliders(fresh);
      known.copy(felt);
    }
    goal.copy(fresh);
    goal.shift(known, felt, 1 - 1 / stepsToCatchUp);
    solver.step(felt, goal, this.#applied, this.#step / STEPS_PER_SECOND);
    felt.copy(goal);
    known.copy(fresh);
    this.#step++;
    this.#moved = true;
    if (!this.#disturbed) this.#checkpoints.offer(this.#step, known, solver.sheet.state, solver.collisions.touches);
  }

  #read(pose: ColliderPose, step: number): void {
    pose.read(this.#worldAt(step / STEPS_PER_SECOND));
  }

  #publish(): void {
    const { positions } = this;
    const m = this.#toOwnSpace;
    const world = this.#solver.sheet.positions;
    this.#axes.measure(this.#known.matrices[0]);
    this.#axes.invert(m, this.#known.matrices[0]);
    for (let i = 0; i < world.length; i += 3) {
      for (let row = 0; row < 3; row++) {
        positions[i + row] = m[row] * world[i] + m[4 + row] * world[i + 1] + m[8 + row] * world[i + 2] + m[12 + row];
      }
    }
    this.#moved = false;
    this.steps++;
  }
}

function copyForces(forces: ClothForces): ClothForces {
  const { gravity, wind, stiffness, bending, friction } = forces;
  return { gravity: [...gravity], wind: [...wind], stiffness, bending, friction };
}

function sameForces(a: ClothForces, b: ClothForces): boolean {
  for (let i = 0; i < 3; i++) if (a.gravity[i] !== b.gravity[i] || a.wind[i] !== b.wind[i]) return false;
  return a.stiffness === b.stiffness && a.bending === b.bending && a.friction === b.friction;
}
