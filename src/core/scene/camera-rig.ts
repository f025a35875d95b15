import { along, clamp, distance } from '../math.js';
import { axesOf, between, eyeOf, upright, type CameraPose } from './camera.js';

/** Seconds in which the camera covers 63% of the way to its goal. */
const LAG = 0.06;
const MAX_PITCH = 89.9;

/** A pose that glides towards where the reader has sent it. Linked viewers share one. */
export class CameraRig {
  pose: CameraPose = { yaw: 0, pitch: 0, distance: 1, target: [0, 0, 0] };
  /** Whether a reader has taken it away from the attributes' camera. */
  moved = false;
  /** Set while the content is framed tightly: the pose that does so at each pitch. */
  frameAt?: (pitch: number) => CameraPose;
  #goal = this.pose;

  get gliding(): boolean {
    return this.pose !== this.#goal;
  }

  jumpTo(pose: CameraPose): void {
    this.pose = this.#goal = pose;
  }

  /** Turns the pose and its goal alike, as auto-rotate does. */
  spin(degrees: number): void {
    const goal = { ...this.#goal, yaw: this.#goal.yaw + degrees };
    this.pose = this.gliding ? { ...this.pose, yaw: this.pose.yaw + degrees } : goal;
    this.#goal = goal;
  }

  orbit(yaw: number, pitch: number): void {
    const goal = this.#goal;
    const turned = { yaw: goal.yaw + yaw, pitch: clamp(goal.pitch + pitch, -MAX_PITCH, MAX_PITCH) };
    if (!this.frameAt || !goal.shift) return this.#send(turned);
    // The reader's own zoom is kept, on top of what the frame needs.
    const [from, to] = [this.frameAt(goal.pitch), this.frameAt(turned.pitch)];
    this.#send({ ...turned, distance: (goal.distance * to.distance) / from.distance, shift: to.shift });
  }

  /** Turns the head: the eye stays where it is. */
  look(yaw: number, pitch: number): void {
    const eye = eyeOf(this.#goal);
    this.orbit(yaw, pitch);
    this.jumpTo({ ...this.#goal, shift: undefined, target: along(eye, axesOf(this.#goal).back, -this.#goal.distance) });
  }

  /** Moves eye and target together: along the camera's own axes, and by `rise` along the world's up. */
  shift(toRight: number, toTop: number, toBack: number, rise = 0): void {
    const { right, up, back } = axesOf(this.#goal);
    const target = along(along(along(this.#goal.target, right, toRight), up, toTop), back, toBack);
    this.#send({ target: along(target, upright([0, 1, 0], this.#goal.zUp), rise) });
  }

  /** A camera that starts outside the limits may only go towards them. */
  zoom(factor: number, [nearest, farthest]: [number, number]): void {
    const { distance: now } = this.#goal;
    this.#send({ distance: clamp(now * factor, Math.min(now, nearest), Math.max(now, farthest)) });
  }

  /** An exponential approach, so that two short steps end where one long step does. */
  glide(seconds: number): void {
    const { pose } = this;
    const goal = this.#goal;
    const next = between(pose, goal, 1 - Math.exp(-seconds / LAG));
    const gap = distance(eyeOf(next), eyeOf(goal)) + distance(next.target, goal.target);
    const arrived = gap < goal.distance * 3e-4 && Math.abs(next.yaw - goal.yaw) < 0.02;
    this.pose = arrived ? goal : next;
  }

  #send(change: Partial<CameraPose>): void {
    this.#goal = { ...this.#goal, ...change };
    this.moved = true;
  }
}
