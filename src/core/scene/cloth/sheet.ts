import type { ClothShape } from './types.js';

/** Cloth of fewer segments collides at points between its vertices too, as if it had at least this many. */
export const COARSEST = 8;

/** The cloth's vertices in world space, and its measurements at rest. */
export class ClothSheet {
  /** Vertices in a row. */
  readonly side: number;
  readonly count: number;
  /** Positions, then velocities: all that one step hands to the next. */
  readonly state: Float64Array;
  readonly positions: Float64Array;
  readonly velocities: Float64Array;
  /** Positions at the start of the substep. */
  readonly previous: Float64Array;

  /** The longer side. */
  size = 0.5;
  /** A cell's two sides, squared, and their dot product, which a skewed parent makes other than zero. */
  readonly #metric = new Float64Array(3);

  constructor(readonly shape: ClothShape) {
    this.side = shape.segments + 1;
    this.count = this.side * this.side;
    this.state = new Float64Array(this.count * 6);
    this.positions = this.state.subarray(0, this.count * 3);
    this.velocities = this.state.subarray(this.count * 3);
    this.previous = new Float64Array(this.count * 3);
  }

  /** Takes the rest lengths from the flat cloth under this matrix. */
  measure(m: Float64Array): void {
    const { width, depth, segments } = this.shape;
    const across = width / segments;
    const down = depth / segments;
    // A cloth scaled to nothing keeps a speck of size, so that nothing divides by zero.
    this.#metric[0] = Math.max((m[0] * m[0] + m[1] * m[1] + m[2] * m[2]) * across * across, 1e-24);
    this.#metric[1] = Math.max((m[8] * m[8] + m[9] * m[9] + m[10] * m[10]) * down * down, 1e-24);
    this.#metric[2] = (m[0] * m[8] + m[1] * m[9] + m[2] * m[10]) * across * down;
    this.size = Math.sqrt(Math.max(this.#metric[0], this.#metric[1])) * segments;
  }

  /** The squared distance at rest between vertices that lie so many columns and rows apart. */
  restSquared(columns: number, rows: number): number {
    const metric = this.#metric;
    return Math.abs(columns * columns * metric[0] + rows * rows * metric[1] + 2 * columns * rows * metric[2]);
  }

  /** How far the middle of a cell can be from the nearest point that collides. */
  get cellRadius(): number {
    const diagonal = Math.sqrt(Math.max(this.restSquared(1, 1), this.restSquared(1, -1)));
    return diagonal / 2 / Math.ceil(COARSEST / this.shape.segments);
  }

  /** Puts a vertex where it lies in the flat cloth under this matrix. */
  place(vertex: number, matrix: Float64Array): void {
    const { width, depth, segments } = this.shape;
    const x = ((vertex % this.side) / segments - 0.5) * width;
    const z = (Math.floor(vertex / this.side) / segments - 0.5) * depth;
    for (let i = 0; i < 3; i++) this.positions[vertex * 3 + i] = matrix[i] * x + matrix[8 + i] * z + matrix[12 + i];
  }

  /** The unit normal at a vertex, or zero where the cloth is crushed to a line. */
  normalAt(vertex: number, out: Float64Array, at: number): void {
    const { positions: p, side } = this;
    const column = vertex % side;
    const left = (column > 0 ? vertex - 1 : vertex) * 3;
    const right = (column < side - 1 ? vertex + 1 : vertex) * 3;
    const back = (vertex >= side ? vertex - side : vertex) * 3;
    const front = (vertex + side < this.count ? vertex + side : vertex) * 3;
    const ux = p[right] - p[left];
    const uy = p[right + 1] - p[left + 1];
    const uz = p[right + 2] - p[left + 2];
    const vx = p[front] - p[back];
    const vy = p[front + 1] - p[back + 1];
    const vz = p[front + 2] - p[back + 2];
    const x = vy * uz - vz * uy;
    const y = vz * ux - vx * uz;
    const z = vx * uy - vy * ux;
    const scale = 1 / (Math.sqrt(x * x + y * y + z * z) || 1);
    out[at] = x * scale;
    out[at + 1] = y * scale;
    out[at + 2] = z * scale;
  }

  /** The vertex nearest to a point, or -1 if every one is skipped. */
  nearest(point: ArrayLike<number>, skipped?: Int32Array): number {
    const p = this.positions;
    let nearest = -1;
    let least = Infinity;
    for (let vertex = 0, i = 0; vertex < this.count; vertex++, i += 3) {
      const squared = (p[i] - point[0]) ** 2 + (p[i + 1] - point[1]) ** 2 + (p[i + 2] - point[2]) ** 2;
      if (squared >= least || skipped?.includes(vertex)) continue;
      least = squared;
      nearest = vertex;
    }
    return nearest;
  }
}
