import { blend } from './affine.js';
import { Obstacle } from './obstacle.js';

/** The gap left between cloth and sphere, as a fraction of the smaller of the two. */
const GAP = 0.006;

// A form is the symmetric matrix Q of the ellipsoid d·Qd = 1 (xx, yy, zz, xy, xz, yz), its centre and its least radius.
const CENTRE = 6;
const LEAST_RADIUS = 9;

/** A sphere under any matrix, so an ellipsoid. */
export class SphereObstacle extends Obstacle {
  // Blending forms and not matrices keeps a spinning sphere from shrinking between steps.
  readonly #start = new Float64Array(10);
  readonly #finish = new Float64Array(10);
  readonly #form = new Float64Array(10);
  readonly #ray = new Float64Array(3);
  #solid = true;

  override travel(from: Float64Array, to: Float64Array, substeps: number): void {
    super.travel(from, to, substeps);
    this.#describe(this.#start, from);
    this.#describe(this.#finish, to);
    this.#solid = this.axes.radii[0] + this.axes.radii[1] + this.axes.radii[2] > 0;
  }

  enter(substep: number): void {
    const form = this.#form;
    const start = this.#start;
    const finish = this.#finish;
    const fraction = (substep + 1) / this.substeps;
    blend(form, start, finish, fraction);
    // Q goes as 1 / radius², so its plain blend would do nearly all of a large growth in the last substep.
    const before = 1 / Math.sqrt(start[0] + start[1] + start[2]);
    const after = 1 / Math.sqrt(finish[0] + finish[1] + finish[2]);
    const scale = 1 / ((before + (after - before) * fraction) ** 2 * (form[0] + form[1] + form[2]));
    for (let i = 0; i < CENTRE; i++) form[i] *= scale;
  }

  collide(first: number, end: number, touches: Uint8Array): void {
    if (!this.#solid) return;
    const { substeps } = this;
    const form = this.#form;
    const start = this.#start;
    const finish = this.#finish;
    const ray = this.#ray;
    const { positions: p, previous } = this.sheet;
    const xx = form[0];
    const yy = form[1];
    const zz = form[2];
    const xy = form[3];
    const xz = form[4];
    const yz = form[5];
    const shiftX = (finish[CENTRE] - start[CENTRE]) / substeps;
    const shiftY = (finish[CENTRE + 1] - start[CENTRE + 1]) / substeps;
    const shiftZ = (finish[CENTRE + 2] - start[CENTRE + 2]) / substeps;
    const leapSquared = (form[LEAST_RADIUS] / 2) ** 2;
    for (let vertex = first, i = first * 3; vertex < end; vertex++, i += 3) {
      const backX = previous[i] + shiftX - p[i];
      const backY = previous[i + 1] + shiftY - p[i + 1];
      const backZ = previous[i + 2] + shiftZ - p[i + 2];
      if (backX * backX + backY * backY + backZ * backZ > leapSquared) {
        // Fast enough to pass the middle in one substep: go back to where it first met the surface.
        ray[0] = backX;
        ray[1] = backY;
        ray[2] = backZ;
        const fraction = this.#exit(i, ray);
        if (fraction > 0 && fraction <= 1.001) {
          for (let axis = 0; axis < 3; axis++) p[i + axis] += ray[axis] * fraction;
          touches[vertex]++;
          continue;
        }
      }
      const x = p[i] - form[CENTRE];
      const y = p[i + 1] - form[CENTRE + 1];
      const z = p[i + 2] - form[CENTRE + 2];
      const nx = xx * x + xy * y + xz * z;
      const ny = xy * x + yy * y + yz * z;
      const nz = xz * x + yz * y + zz * z;
      if (x * nx + y * ny + z * nz >= 1) continue;
      const { contact } = this;
      const length = Math.sqrt(nx * nx + ny * ny + nz * nz);
      contact[0] = length ? nx / length : 0;
      contact[1] = length ? ny / length : 1;
      contact[2] = length ? nz / length : 0;
      contact[3] = this.#exit(i, contact);
      this.touch(i);
      touches[vertex]++;
    }
  }

  /** Lifts the cloth to one side. Pushed out from the centre, it would ring the sphere and its cells cut through. */
  appear(): boolean {
    const p = this.sheet.positions;
    const ray = this.#solid && this.wayOff(this.#form.subarray(CENTRE));
    if (!ray) return false;
    let overlapped = false;
    for (let i = 0; i < p.length; i += 3) {
      if (this.#level(i) >= 1) continue;
      const distance = this.#exit(i, ray);
      for (let axis = 0; axis < 3; axis++) p[i + axis] += ray[axis] * distance;
      overlapped = true;
    }
    return overlapped;
  }

  /** Under 1 for a vertex inside. */
  #level(i: number): number {
    const q = this.#form;
    const p = this.sheet.positions;
    const x = p[i] - q[CENTRE];
    const y = p[i + 1] - q[CENTRE + 1];
    const z = p[i + 2] - q[CENTRE + 2];
    return q[0] * x * x + q[1] * y * y + q[2] * z * z + 2 * (q[3] * x * y + q[4] * x * z + q[5] * y * z);
  }

  /** Where the line from a vertex along `ray` leaves the surface, in lengths of the ray; 0 if it misses. */
  #exit(i: number, ray: Float64Array): number {
    const q = this.#form;
    const p = this.sheet.positions;
    const x = q[0] * ray[0] + q[3] * ray[1] + q[4] * ray[2];
    const y = q[3] * ray[0] + q[1] * ray[1] + q[5] * ray[2];
    const z = q[4] * ray[0] + q[5] * ray[1] + q[2] * ray[2];
    const a = x * ray[0] + y * ray[1] + z * ray[2];
    const b = x * (p[i] - q[CENTRE]) + y * (p[i + 1] - q[CENTRE + 1]) + z * (p[i + 2] - q[CENTRE + 2]);
    const discriminant = b * b - a * (this.#level(i) - 1);
    return discriminant > 0 && a > 0 ? (Math.sqrt(discriminant) - b) / a : 0;
  }

  /** The ellipsoid, grown so that a cell with its corners on it clears the real one. */
  #describe(form: Float64Array, matrix: Float64Array): void {
    this.axes.measure(matrix);
    const { radii, directions: d } = this.axes;
    const cell = this.sheet.cellRadius * 1.1;
    const least = Math.min(radii[0], radii[1], radii[2]);
    const gap = GAP * Math.min(this.sheet.size, Math.max(radii[0], radii[1], radii[2], cell));
    form.fill(0);
    form[LEAST_RADIUS] = Infinity;
    for (let axis = 0, i = 0; axis < 3; axis++, i += 3) {
      const skin = least > 0 ? Math.min(cell, radii[axis] * (Math.sqrt(1 + (cell / least) ** 2) - 1)) : cell;
      const radius = radii[axis] + skin + gap;
      const weight = 1 / (radius * radius);
      form[0] += d[i] * d[i] * weight;
      form[1] += d[i + 1] * d[i + 1] * weight;
      form[2] += d[i + 2] * d[i + 2] * weight;
      form[3] += d[i] * d[i + 1] * weight;
      form[4] += d[i] * d[i + 2] * weight;
      form[5] += d[i + 1] * d[i + 2] * weight;
      form[CENTRE + axis] = matrix[12 + axis];
      form[LEAST_RADIUS] = Math.min(form[LEAST_RADIUS], radius);
    }
  }
}
