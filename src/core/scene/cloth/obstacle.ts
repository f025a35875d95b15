import type { Vec3 } from '../../geometry/types.js';
import { blend, PrincipalAxes } from './affine.js';
import type { ClothSheet } from './sheet.js';

/** A collider on its way from one matrix to another, over a number of substeps. */
export abstract class Obstacle {
  friction = 0.5;
  /** The direction in which a vertex leaves when nothing else decides: against gravity. */
  readonly up = new Float64Array(3);

  protected readonly from = new Float64Array(16);
  protected readonly to = new Float64Array(16);
  protected readonly axes = new PrincipalAxes();
  /** The unit normal of the contact at hand, then its depth. */
  protected readonly contact = new Float64Array(4);
  protected substeps = 1;

  /** Takes a point of the surface to how far it moves in a substep. */
  readonly #motion = new Float64Array(16);
  readonly #midway = new Float64Array(16);
  readonly #inverse = new Float64Array(16);

  constructor(protected readonly sheet: ClothSheet) {}

  tune(friction: number, gravity: Vec3): void {
    this.friction = friction;
    // The small bias settles ties when gravity is zero or runs along the surface.
    for (let i = 0; i < 3; i++) this.up[i] = (i === 1 ? 1e-3 : 1e-6) - gravity[i];
  }

  travel(from: Float64Array, to: Float64Array, substeps: number): void {
    const motion = this.#motion;
    const midway = this.#midway;
    const inverse = this.#inverse;
    this.from.set(from);
    this.to.set(to);
    this.substeps = substeps;
    blend(midway, from, to, 0.5);
    this.axes.measure(midway);
    this.axes.invert(inverse, midway);
    for (let column = 0; column < 16; column += 4) {
      for (let row = 0; row < 3; row++) {
        let sum = 0;
        for (let k = 0; k < 4; k++) sum += (to[k * 4 + row] - from[k * 4 + row]) * inverse[column + k];
        motion[column + row] = sum / substeps;
      }
    }
  }

  /** Takes up its place for this substep. */
  abstract enter(substep: number): void;

  /** Pushes out the vertices from `first` up to `end`, and counts each contact in `touches`. */
  abstract collide(first: number, end: number, touches: Uint8Array): void;

  /** Frees cloth that it overlaps without having moved there. True if there was any. */
  abstract appear(): boolean;

  /** The cloth's normal where it is nearest to a centre, on the side away from that. */
  protected wayOff(centre: Float64Array): Float64Array | undefined {
    const { sheet, up } = this;
    const nearest = sheet.nearest(centre);
    if (nearest < 0) return undefined;
    const normal = new Float64Array(3);
    sheet.normalAt(nearest, normal, 0);
    const side = normal.reduce(
      (sum, part, axis) =>
        sum + part * (sheet.positions[nearest * 3 + axis] - centre[axis] + up[axis] * sheet.size * 1e-6),
      0,
    );
    return normal.map((part) => part * Math.sign(side));
  }

  /** Resolves `contact` with Coulomb friction: sliding is undone by up to the depth times the coefficient. */
  protected touch(i: number): void {
    const { contact } = this;
    const m = this.#motion;
    const { positions: p, previous } = this.sheet;
    const nx = contact[0];
    const ny = contact[1];
    const nz = contact[2];
    const depth = contact[3];
    const px = p[i] + nx * depth;
    const py = p[i + 1] + ny * depth;
    const pz = p[i + 2] + nz * depth;
    let x = px - previous[i] - (m[0] * px + m[4] * py + m[8] * pz + m[12]);
    let y = py - previous[i + 1] - (m[1] * px + m[5] * py + m[9] * pz + m[13]);
    let z = pz - previous[i + 2] - (m[2] * px + m[6] * py + m[10] * pz + m[14]);
    const outward = x * nx + y * ny + z * nz;
    x -= nx * outward;
    y -= ny * outward;
    z -= nz * outward;
    const slide = Math.sqrt(x * x + y * y + z * z);
    const grip = this.friction * depth;
    const undone = slide <= grip ? 1 : grip / slide;
    p[i] = px - x * undone;
    p[i + 1] = py - y * undone;
    p[i + 2] = pz - z * undone;
  }
}
