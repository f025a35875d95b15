import type { ClothSheet } from './sheet.js';
import type { ClothForces } from './types.js';

/** How fast the cloth takes up the air's speed, for each unit of wind: through its face, and along it. */
const FACE_DRAG = 3;
const SKIN_DRAG = 0.4;
/** The speed of eddies across the wind, as a fraction of the wind's. */
const EDDIES = 0.28;
/** The wind above which eddies fade, for a cloth of size 1. In a gale they would tear it out of shape. */
const GALE = 10;
/** How fast motion within the cloth dies away, per second. Cloth larger than 2 swings slower, and gets less. */
const DAMPING = 3;

/**
 * Gravity, wind and damping. Drag grows with the wind and so vanishes in still air, and damping acts only on motion
 * relative to the pins, or to the whole cloth when it has none: a dropped cloth falls freely.
 */
export class Air {
  /** For each vertex, its normal and then the air's velocity there. */
  readonly #flow: Float64Array;
  readonly #drift = new Float64Array(3);
  readonly #fall = new Float64Array(3);
  #faceShare = 0.5;
  #skinShare = 0.5;
  #kept = 0.5;
  readonly #sheet: ClothSheet;
  readonly #pins: Int32Array;
  readonly #substep: number;

  constructor(sheet: ClothSheet, pins: Int32Array, substep: number) {
    this.#sheet = sheet;
    this.#pins = pins;
    this.#substep = substep;
    this.#flow = new Float64Array(sheet.count * 6);
  }

  tune({ gravity, wind }: ClothForces, time: number): void {
    const substep = this.#substep;
    const speed = Math.sqrt(wind[0] ** 2 + wind[1] ** 2 + wind[2] ** 2);
    this.#faceShare = 1 - Math.exp(-FACE_DRAG * speed * substep);
    this.#skinShare = 1 - Math.exp(-SKIN_DRAG * speed * substep);
    this.#kept = Math.exp(-DAMPING * Math.sqrt(Math.min(1, 2 / this.#sheet.size)) * substep);
    for (let i = 0; i < 3; i++) this.#fall[i] = gravity[i] * substep;
    if (this.#skinShare > 0) this.#sampleWind(wind, speed, time);
  }

  /** Starts a substep: moves every vertex as if nothing held it. */
  carry(): void {
    const { positions: p, velocities: v, previous } = this.#sheet;
    const kept = this.#kept;
    const substep = this.#substep;
    const drift = this.#drift;
    const fall = this.#fall;
    if (this.#skinShare > 0) this.#blow();
    this.#measureDrift();
    const x = drift[0] * (1 - kept) + fall[0];
    const y = drift[1] * (1 - kept) + fall[1];
    const z = drift[2] * (1 - kept) + fall[2];
    previous.set(p);
    for (let i = 0; i < p.length; i += 3) {
      p[i] += (v[i] * kept + x) * substep;
      p[i + 1] += (v[i + 1] * kept + y) * substep;
      p[i + 2] += (v[i + 2] * kept + z) * substep;
    }
  }

  #measureDrift(): void {
    const pins = this.#pins;
    const drift = this.#drift;
    const v = this.#sheet.velocities;
    const count = pins.length || this.#sheet.count;
    let x = 0;
    let y = 0;
    let z = 0;
    for (let n = 0; n < count; n++) {
      const i = (pins.length ? pins[n] : n) * 3;
      x += v[i];
      y += v[i + 1];
      z += v[i + 2];
    }
    drift[0] = x / count;
    drift[1] = y / count;
    drift[2] = z / count;
  }

  #blow(): void {
    const flow = this.#flow;
    const skinFraction = this.#skinShare;
    const v = this.#sheet.velocities;
    const faceFraction = this.#faceShare - skinFraction;
    for (let i = 0, f = 0; i < v.length; i += 3, f += 6) {
      const x = flow[f + 3] - v[i];
      const y = flow[f + 4] - v[i + 1];
      const z = flow[f + 5] - v[i + 2];
      const through = (x * flow[f] + y * flow[f + 1] + z * flow[f + 2]) * faceFraction;
      v[i] += x * skinFraction + flow[f] * through;
      v[i + 1] += y * skinFraction + flow[f + 1] * through;
      v[i + 2] += z * skinFraction + flow[f + 2] * through;
    }
  }

  /** Gusts, and eddies about as large as the cloth that travel downwind. No two periods match, so it never repeats. */
  #sampleWind(wind: ClothForces['wind'], speed: number, time: number): void {
    const sheet = this.#sheet;
    const flow = this.#flow;
    const p = sheet.positions;
    const gust = 1 + 0.16 * Math.sin(0.83 * time) + 0.1 * Math.sin(2.17 * time + 1);
    const eddy = (EDDIES * speed * gust) / (1 + (speed / GALE) ** 2 / sheet.size);
    const travelled = (0.5 * speed * time) / sheet.size;
    for (let vertex = 0, i = 0, f = 0; vertex < sheet.count; vertex++, i += 3, f += 6) {
      const x = p[i] / sheet.size;
      const y = p[i + 1] / sheet.size;
      const z = p[i + 2] / sheet.size;
      const downwind = (x * wind[0] + y * wind[1] + z * wind[2]) / speed - travelled;
      const aslant = 0.5 * x + 3 * y + 1.5 * z;
      const large = Math.sin(8.3 * downwind + aslant);
      const small = Math.sin(14.9 * downwind - 1.3 * aslant + 2);
      sheet.normalAt(vertex, flow, f);
      // Eddies act along the normal, so they stir a cloth that lies exactly in the plane of the wind.
      const stir = eddy * (large + 0.6 * small);
      flow[f + 3] = wind[0] * gust + flow[f] * stir;
      flow[f + 4] = wind[1] * gust + flow[f + 1] * stir;
      flow[f + 5] = wind[2] * gust + flow[f + 2] * stir;
    }
  }
}
