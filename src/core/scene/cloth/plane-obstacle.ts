import { blend } from './affine.js';
import { Obstacle } from './obstacle.js';

/** The gap left between cloth and plane, as a fraction of the cloth's size. */
const GAP = 0.004;

// A frame is three linear functions of a point, four numbers each: its height, and two that run from -1 to 1 across.
const ACROSS = 4;
const ALONG = 8;

/** A finite square under any matrix. A vertex stays on the side that it came from. */
export class PlaneObstacle extends Obstacle {
  readonly #matrix = new Float64Array(16);
  readonly #before = new Float64Array(12);
  readonly #frame = new Float64Array(12);
  #solid = true;

  enter(substep: number): void {
    const before = this.#before;
    const frame = this.#frame;
    blend(this.#matrix, this.from, this.to, substep / this.substeps);
    const wasSolid = this.#describe(before);
    blend(this.#matrix, this.from, this.to, (substep + 1) / this.substeps);
    this.#solid = this.#describe(frame) && wasSolid;
    // A scale that changes sign turns the normal over without moving the surface.
    if (before[0] * frame[0] + before[1] * frame[1] + before[2] * frame[2] < 0) {
      for (let i = 0; i < ACROSS; i++) before[i] = -before[i];
    }
  }

  collide(first: number, end: number, touches: Uint8Array): void {
    if (!this.#solid) return;
    const { contact, up } = this;
    const before = this.#before;
    const frame = this.#frame;
    const { positions: p, previous, size } = this.sheet;
    const gap = GAP * size;
    const tie = Math.sign(frame[0] * up[0] + frame[1] * up[1] + frame[2] * up[2]) * gap * 1e-3;
    for (let vertex = first, i = first * 3; vertex < end; vertex++, i += 3) {
      const heightBefore = evaluate(before, 0, previous, i);
      const side = heightBefore + tie < 0 ? -1 : 1;
      const depth = gap - side * evaluate(frame, 0, p, i);
      if (depth <= 0) continue;
      // Judged where the vertex met the surface, since a fast one may end the substep beyond the rim.
      const clearance = Math.max(0, side * heightBefore - gap);
      const fraction = clearance / (clearance + depth);
      const across = evaluate(before, ACROSS, previous, i) * (1 - fraction) + evaluate(frame, ACROSS, p, i) * fraction;
      const along = evaluate(before, ALONG, previous, i) * (1 - fraction) + evaluate(frame, ALONG, p, i) * fraction;
      if (Math.abs(across) > 1 || Math.abs(along) > 1) continue;
      contact[0] = frame[0] * side;
      contact[1] = frame[1] * side;
      contact[2] = frame[2] * side;
      contact[3] = depth;
      this.touch(i);
      touches[vertex]++;
    }
  }

  appear(): boolean {
    const p = this.sheet.positions;
    const frame = this.#frame;
    if (!this.#solid) return false;
    for (let i = 0; i < p.length; i += 3) {
      if (Math.abs(evaluate(frame, 0, p, i)) >= GAP * this.sheet.size) continue;
      if (Math.abs(evaluate(frame, ACROSS, p, i)) <= 1 && Math.abs(evaluate(frame, ALONG, p, i)) <= 1) return true;
    }
    return false;
  }

  /** False if the square has no area. */
  #describe(frame: Float64Array): boolean {
    const m = this.#matrix;
    const x = m[9] * m[2] - m[10] * m[1];
    const y = m[10] * m[0] - m[8] * m[2];
    const z = m[8] * m[1] - m[9] * m[0];
    const area = Math.sqrt(x * x + y * y + z * z);
    if (!(area > 1e-20)) return false;
    frame[0] = x / area;
    frame[1] = y / area;
    frame[2] = z / area;
    // The rim reaches a little further than the one drawn, which would show through the cells that fold over it.
    const rim = this.sheet.cellRadius * 1.5;
    for (let row = ACROSS; row <= ALONG; row += 4) {
      const edge = row === ACROSS ? 8 : 0;
      const length = Math.sqrt(m[edge] ** 2 + m[edge + 1] ** 2 + m[edge + 2] ** 2);
      const scale = 1 / (area / 2 + rim * length);
      frame[row] = (frame[1] * m[edge + 2] - frame[2] * m[edge + 1]) * scale;
      frame[row + 1] = (frame[2] * m[edge] - frame[0] * m[edge + 2]) * scale;
      frame[row + 2] = (frame[0] * m[edge + 1] - frame[1] * m[edge]) * scale;
    }
    for (let row = 0; row <= ALONG; row += 4) {
      frame[row + 3] = -(frame[row] * m[12] + frame[row + 1] * m[13] + frame[row + 2] * m[14]);
    }
    return true;
  }
}

function evaluate(frame: Float64Array, row: number, points: Float64Array, i: number): number {
  return frame[row] * points[i] + frame[row + 1] * points[i + 1] + frame[row + 2] * points[i + 2] + frame[row + 3];
}
