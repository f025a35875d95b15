import type { Vec3 } from '../../geometry/types.js';
import type { ClothSheet } from './sheet.js';
import { Tethers } from './tethers.js';
import type { ClothShape } from './types.js';

/** How far the tethers of the stiffest cloth stretch. With none, an edge between two pins could not sag. */
const SLACK = 0.0035;
/** How hard tethers pull against a collider that forces them longer, as a fraction of their length. */
const RESISTANCE = 0.003;
/** The fastest that a grabbed vertex follows the pointer, in cloth sizes a second. */
const HAND_SPEED = 6;

/** What holds the cloth: its pins, and the hand that has grabbed it. */
export class Holds {
  readonly pins: Int32Array;
  /** The grabbed vertex, or -1. */
  grabbed = -1;

  readonly #anchorRules: ((vertex: number) => number)[];
  readonly #pinTethers: Tethers[];
  readonly #handTethers: Tethers;
  readonly #target = new Float64Array(3);
  readonly #hand = new Float64Array(3);
  #limit = 1 + SLACK;
  readonly #sheet: ClothSheet;

  constructor(sheet: ClothSheet) {
    this.#sheet = sheet;
    const { side, shape } = sheet;
    const corners = pinnedCorners(shape.pins, side);
    this.pins = shape.pins === 'edge' ? Int32Array.from({ length: side }, (_, i) => i) : Int32Array.from(corners);
    this.#anchorRules = corners.map((corner) => () => corner);
    if (shape.pins === 'edge') this.#anchorRules.push((vertex) => vertex % side);
    this.#pinTethers = this.#anchorRules.map(() => new Tethers(sheet));
    this.#handTethers = new Tethers(sheet);
  }

  /** Follows a change in the sheet's rest lengths. */
  measure(): void {
    this.#pinTethers.forEach((tethers, i) => tethers.tie(this.#anchorRules[i]));
    if (this.grabbed >= 0) this.#handTethers.tie(() => this.grabbed);
  }

  grab(point: Vec3): void {
    this.grabbed = this.#sheet.nearest(point, this.pins);
    if (this.grabbed < 0) return;
    this.#handTethers.tie(() => this.grabbed);
    this.#target.set(this.#sheet.positions.subarray(this.grabbed * 3, this.grabbed * 3 + 3));
  }

  dragTo(point: Vec3): void {
    if (point.every(Number.isFinite)) this.#target.set(point);
  }

  /** Tethers give way to a collider: one pressed into pinned cloth would otherwise burst through between vertices. */
  tune(stiffness: number, touching: Uint8Array): void {
    let limit = 1 + SLACK + (1 - stiffness) ** 2;
    for (let i = 0; i < this.#pinTethers.length; i++) {
      limit = Math.max(limit, this.#pinTethers[i].longest(touching) - RESISTANCE);
    }
    this.#limit = limit;
  }

  /** Moves the hand towards the pointer, no further than the pins let the cloth go. */
  moveHand(duration: number): void {
    if (this.grabbed < 0) return;
    const { grabbed } = this;
    const target = this.#target;
    const hand = this.#hand;
    const { positions, previous, size } = this.#sheet;
    const at = grabbed * 3;
    let squared = 0;
    for (let i = 0; i < 3; i++) squared += (target[i] - previous[at + i]) ** 2;
    const fraction = Math.min(0.1, (HAND_SPEED * size * duration) / (Math.sqrt(squared) || 1));
    for (let i = 0; i < 3; i++) positions[at + i] = previous[at + i] + (target[i] - previous[at + i]) * fraction;
    for (let i = 0; i < this.#pinTethers.length; i++) this.#pinTethers[i].solve(this.#limit, grabbed, grabbed + 1);
    for (let i = 0; i < 3; i++) hand[i] = positions[at + i];
  }

  pin(matrix: Float64Array): void {
    for (let i = 0; i < this.pins.length; i++) this.#sheet.place(this.pins[i], matrix);
  }

  solve(matrix: Float64Array): void {
    if (this.grabbed >= 0) {
      this.#sheet.positions.set(this.#hand, this.grabbed * 3);
      this.#handTethers.solve(this.#limit);
    }
    this.pin(matrix);
    for (let i = 0; i < this.#pinTethers.length; i++) this.#pinTethers[i].solve(this.#limit);
  }
}

function pinnedCorners(pins: ClothShape['pins'], side: number): number[] {
  if (pins === 'none') return [];
  return pins === 'corners' ? [0, side - 1, side * (side - 1), side * side - 1] : [0, side - 1];
}
