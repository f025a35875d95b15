import { ColliderPose } from './pose.js';

const MOST = 24;
const FIRST_INTERVAL = 30;

export interface Checkpoint {
  step: number;
  pose: ColliderPose;
  state: Float64Array;
  touches: Uint8Array;
}

/** A bounded set of past states, evenly spread over the run: when it is full, every other one goes. */
export class Checkpoints {
  #kept: Checkpoint[] = [];
  #interval = FIRST_INTERVAL;

  clear(): void {
    this.#kept.length = 0;
    this.#interval = FIRST_INTERVAL;
  }

  /** Copies the state if one is due at this step. */
  offer(step: number, pose: ColliderPose, state: Float64Array, touches: Uint8Array): void {
    if (step % this.#interval !== 0 || step <= (this.#kept.at(-1)?.step ?? 0)) return;
    const checkpoint = { step, pose: new ColliderPose(), state: state.slice(), touches: touches.slice() };
    checkpoint.pose.copy(pose);
    this.#kept.push(checkpoint);
    if (this.#kept.length < MOST) return;
    this.#interval *= 2;
    this.#kept = this.#kept.filter((kept) => kept.step % this.#interval === 0);
  }

  latestUpTo(step: number): Checkpoint | undefined {
    for (let i = this.#kept.length - 1; i >= 0; i--) if (this.#kept[i].step <= step) return this.#kept[i];
    return undefined;
  }
}
