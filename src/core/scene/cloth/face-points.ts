import type { Obstacle } from './obstacle.js';
import { COARSEST, type ClothSheet } from './sheet.js';

interface FacePoint {
  corners: number[];
  weights: number[];
}

function lattice({ side, shape: { segments } }: ClothSheet): FacePoint[] {
  const steps = Math.ceil(COARSEST / segments);
  const points: FacePoint[] = [];
  for (let row = 0; steps > 1 && row <= segments * steps; row++) {
    for (let column = 0; column <= segments * steps; column++) {
      if (row % steps === 0 && column % steps === 0) continue;
      const [x, z] = [column, row].map((step) => Math.min(Math.floor(step / steps), segments - 1));
      const [u, v] = [column / steps - x, row / steps - z];
      const first = z * side + x;
      const corners = [u + v > 1 ? first + side + 1 : first, first + 1, first + side];
      points.push({ corners, weights: u + v > 1 ? [u + v - 1, 1 - v, 1 - u] : [1 - u - v, u, v] });
    }
  }
  return points;
}

/** Points on the faces of a coarse cloth, which keep out a ball that would fit between its vertices. */
export class FacePoints {
  readonly #sheet: ClothSheet;
  readonly #points: FacePoint[];
  readonly #saved = new Float64Array(9);
  readonly #touched = new Uint8Array(1);

  constructor(sheet: ClothSheet) {
    this.#sheet = sheet;
    this.#points = lattice(sheet);
  }

  /** An obstacle knows only vertices, so each point takes the place of the first for a moment. */
  collide(obstacle: Obstacle): void {
    const { positions, previous } = this.#sheet;
    const saved = this.#saved;
    for (const { corners, weights } of this.#points) {
      const mean = (of: Float64Array, axis: number): number =>
        corners.reduce((sum, corner, i) => sum + of[corner * 3 + axis] * weights[i], 0);
      for (let axis = 0; axis < 3; axis++) {
        saved[axis] = positions[axis];
        saved[3 + axis] = previous[axis];
        positions[axis] = saved[6 + axis] = mean(positions, axis);
        previous[axis] = mean(previous, axis);
      }
      obstacle.collide(0, 1, this.#touched);
      const spread = weights[0] ** 2 + weights[1] ** 2 + weights[2] ** 2;
      for (let axis = 0; axis < 3; axis++) {
        const push = (positions[axis] - saved[6 + axis]) / spread;
        positions[axis] = saved[axis];
        previous[axis] = saved[3 + axis];
        for (let i = 0; i < 3; i++) positions[corners[i] * 3 + axis] += push * weights[i];
      }
    }
  }
}
