import type { Vec3 } from '../../geometry/types.js';
import { along, cross, dot, unit } from '../../math.js';
import type { Lathed } from '../surface-node.js';
import { blend } from './affine.js';
import { Obstacle } from './obstacle.js';
import type { ClothSheet } from './sheet.js';
import { distanceToBox, distanceToLathed } from './solid-distance.js';

/** The cloth keeps this many cell radii away, so that a cell whose corners do clears an edge or a tip. */
const SKIN = 1.1;
/** Cloth that starts within a solid is lifted out in at most this many steps. */
const MOST_STEPS = 200;
const AXES = [0, 1, 2];

/** A box, a cylinder, a cone or a torus. */
export class SolidObstacle extends Obstacle {
  readonly #matrix = new Float64Array(16);
  readonly #scale = new Float64Array(3);
  /** Three rows, which take a way in the world to lengths along the solid's axes. */
  readonly #toOwn = new Float64Array(9);
  readonly #point = new Float64Array(3);
  readonly #outwards = new Float64Array(3);
  #skin = 0;
  /** The square of the radius beyond which nothing touches it. */
  #reach = 0;

  constructor(
    sheet: ClothSheet,
    readonly shape: 'box' | Lathed,
  ) {
    super(sheet);
  }

  enter(substep: number): void {
    const { shape } = this;
    const m = this.#matrix;
    blend(m, this.from, this.to, (substep + 1) / this.substeps);
    const columns = AXES.map((axis) => [...m.subarray(axis * 4, axis * 4 + 3)] as Vec3);
    const lengths = columns.map((column) => Math.hypot(...column));
    const others = (vectors: Vec3[], axis: number): Vec3 => cross(vectors[(axis + 1) % 3], vectors[(axis + 2) % 3]);
    // One axis may be scaled to nothing.
    const axes = columns.map((column, axis) => unit(lengths[axis] ? column : others(columns, axis)));
    const volume = dot(axes[0], others(axes, 0));
    for (const axis of AXES) {
      this.#toOwn.set(along([0, 0, 0], others(axes, axis), 1 / volume), axis * 3);
      this.#scale[axis] = Math.max(lengths[axis], 1e-9);
    }
    this.#skin = this.sheet.cellRadius * SKIN;
    const unitReach = shape === 'box' ? 0.5 : 1 + shape.size;
    this.#reach = volume ? ((lengths[0] + lengths[1] + lengths[2]) * unitReach + this.#skin) ** 2 : 0;
  }

  collide(first: number, end: number, touches: Uint8Array): void {
    for (let vertex = first; vertex < end; vertex++) {
      if (!this.#meets(vertex * 3)) continue;
      this.touch(vertex * 3);
      touches[vertex]++;
    }
  }

  /** Lifts the whole cloth to one side. Moving only the vertices within would leave long cells across the solid's edges. */
  appear(): boolean {
    const p = this.sheet.positions;
    const ray = this.wayOff(this.#matrix.subarray(12, 15));
    if (!ray) return false;
    let steps = 0;
    for (; steps < MOST_STEPS; steps++) {
      let deepest = 0;
      for (let i = 0; i < p.length; i += 3) if (this.#meets(i)) deepest = Math.max(deepest, this.contact[3]);
      // Cloth that rests on it is a little within the skin.
      if (deepest < this.#skin / 2) break;
      for (let i = 0; i < p.length; i++) p[i] += ray[i % 3] * deepest;
    }
    return steps > 0;
  }

  /** Fills `contact` if the vertex is within the skin. */
  #meets(i: number): boolean {
    const { shape, contact } = this;
    const p = this.sheet.positions;
    const m = this.#matrix;
    const toOwn = this.#toOwn;
    const point = this.#point;
    const out = this.#outwards;
    const x = p[i] - m[12];
    const y = p[i + 1] - m[13];
    const z = p[i + 2] - m[14];
    if (!(x * x + y * y + z * z < this.#reach)) return false;
    for (let axis = 0; axis < 3; axis++)
      point[axis] = toOwn[axis * 3] * x + toOwn[axis * 3 + 1] * y + toOwn[axis * 3 + 2] * z;
    const distance =
      shape === 'box' ? distanceToBox(point, this.#scale, out) : distanceToLathed(shape, point, this.#scale, out);
    if (!(distance < this.#skin)) return false;
    for (let axis = 0; axis < 3; axis++)
      contact[axis] = toOwn[axis] * out[0] + toOwn[3 + axis] * out[1] + toOwn[6 + axis] * out[2];
    const length = Math.sqrt(contact[0] ** 2 + contact[1] ** 2 + contact[2] ** 2);
    for (let axis = 0; axis < 3; axis++) contact[axis] /= length;
    contact[3] = (this.#skin - distance) / length;
    return true;
  }
}
