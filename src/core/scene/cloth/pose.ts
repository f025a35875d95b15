import type { ClothWorld, Collider } from './types.js';

/** A copy of where the cloth's frame and the colliders stand at one moment. */
export class ColliderPose {
  /** The cloth's matrix, then one for each collider. */
  readonly matrices = [new Float64Array(16)];
  readonly kinds: Collider['kind'][] = [];

  read({ matrix, colliders }: ClothWorld): void {
    this.#resize(colliders.length);
    this.matrices[0].set(matrix);
    for (let i = 0; i < colliders.length; i++) {
      this.kinds[i] = colliders[i].kind;
      this.matrices[i + 1].set(colliders[i].matrix);
    }
  }

  copy({ matrices, kinds }: ColliderPose): void {
    this.#resize(kinds.length);
    for (let i = 0; i < kinds.length; i++) this.kinds[i] = kinds[i];
    for (let i = 0; i < matrices.length; i++) this.matrices[i].set(matrices[i]);
  }

  /** Adds a fraction of the way from one pose to another. All three have the same colliders. */
  shift(from: ColliderPose, to: ColliderPose, fraction: number): void {
    for (let i = 0; i < this.matrices.length; i++) {
      for (let j = 0; j < 16; j++) this.matrices[i][j] += (to.matrices[i][j] - from.matrices[i][j]) * fraction;
    }
  }

  hasSameColliders({ kinds }: ColliderPose): boolean {
    if (kinds.length !== this.kinds.length) return false;
    for (let i = 0; i < kinds.length; i++) if (kinds[i] !== this.kinds[i]) return false;
    return true;
  }

  /** The largest difference in any matrix: roughly how far the furthest-moved thing has gone. */
  distanceTo(other: ColliderPose): number {
    if (!this.hasSameColliders(other)) return Infinity;
    let distance = 0;
    for (let i = 0; i < this.matrices.length; i++) {
      for (let j = 0; j < 16; j++) distance = Math.max(distance, Math.abs(this.matrices[i][j] - other.matrices[i][j]));
    }
    return distance;
  }

  #resize(colliders: number): void {
    while (this.matrices.length <= colliders) this.matrices.push(new Float64Array(16));
    this.matrices.length = colliders + 1;
    this.kinds.length = colliders;
  }
}
