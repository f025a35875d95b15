import type { ClothSheet } from './sheet.js';
import type { ClothForces } from './types.js';

// Stiffnesses are for a cloth of size 1 and grow with it, so that under the same gravity every size hangs alike.
/** Resistance to stretch, as the square of a wave's speed, where `stiffness` is 0. */
const SOFTEST = 12;
/** Resistance to being squeezed. It is low, as real cloth buckles in folds finer than any cell. */
const SQUEEZE = 30;
const SQUEEZE_DIAGONAL = 1;
/** Flexural rigidity over density where `bending` is 1. */
const RIGIDITY = 0.1;

/** Pairs of vertices with one rest length. */
interface Threads {
  /** Offsets into the positions. */
  starts: Int32Array;
  stride: number;
  columns: number;
  rows: number;
  restSquared: number;
  /** The fraction of the error that one substep removes, when too long and when too short. */
  pull: number;
  push: number;
}

/** Runs of three vertices, which resist bending. */
interface Stays {
  middles: Int32Array;
  stride: number;
  columns: number;
  rows: number;
  fraction: number;
}

/**
 * Stretch, shear and bending as XPBD constraints. With one pass a substep every multiplier starts at zero, so a
 * compliance comes down to the fraction of the error that the pass removes.
 */
export class Weave {
  readonly #threads: Threads[];
  readonly #stays: Stays[];
  readonly #sheet: ClothSheet;

  constructor(sheet: ClothSheet) {
    this.#sheet = sheet;
    const { side } = sheet;
    this.#threads = [threads(side, 1, 1), threads(side, -1, 1), threads(side, 1, 0), threads(side, 0, 1)];
    this.#stays = [stays(side, 1, 0), stays(side, 0, 1)];
  }

  tune({ stiffness, bending }: ClothForces, substep: number): void {
    const sheet = this.#sheet;
    const stretchCompliance = (1 - stiffness) ** 2 / SOFTEST;
    for (const set of this.#threads) {
      set.restSquared = sheet.restSquared(set.columns, set.rows) + 1e-30;
      const inertia = set.restSquared / (sheet.size * substep * substep);
      const squeeze = set.columns && set.rows ? SQUEEZE_DIAGONAL : SQUEEZE;
      set.pull = 1 / (2 + stretchCompliance * inertia);
      set.push = Math.min(set.pull, 1 / (2 + inertia / squeeze));
    }
    const rigidity = RIGIDITY * bending ** 2.2 * sheet.size ** 3;
    for (const set of this.#stays) {
      const strength = (rigidity * substep * substep) / sheet.restSquared(set.columns, set.rows) ** 2;
      set.fraction = strength / (1 + 6 * strength);
    }
  }

  solve(): void {
    const { positions } = this.#sheet;
    for (let i = 0; i < this.#stays.length; i++) straighten(positions, this.#stays[i]);
    for (let i = 0; i < this.#threads.length; i++) keepLengths(positions, this.#threads[i]);
  }
}

function keepLengths(p: Float64Array, { starts, stride, restSquared, pull, push }: Threads): void {
  const mean = (pull + push) / 2;
  const bias = (pull - push) / 2;
  for (let i = 0; i < starts.length; i++) {
    const a = starts[i];
    const b = a + stride;
    const x = p[b] - p[a];
    const y = p[b + 1] - p[a + 1];
    const z = p[b + 2] - p[a + 2];
    const squared = x * x + y * y + z * z;
    // Equal to 1 - rest / length near the rest length, with no root, and bounded far from it.
    const strain = (squared - restSquared) / (squared + restSquared);
    // Picks pull or push without a branch, which the processor would guess wrong half of the time.
    const move = strain * mean + Math.abs(strain) * bias;
    p[a] += x * move;
    p[a + 1] += y * move;
    p[a + 2] += z * move;
    p[b] -= x * move;
    p[b + 1] -= y * move;
    p[b + 2] -= z * move;
  }
}

/** Draws each middle vertex and the midpoint of its neighbours together. */
function straighten(p: Float64Array, { middles, stride, fraction }: Stays): void {
  if (fraction === 0) return;
  for (let i = 0; i < middles.length; i++) {
    const b = middles[i];
    const a = b - stride;
    const c = b + stride;
    const x = (p[a] + p[c] - 2 * p[b]) * fraction;
    const y = (p[a + 1] + p[c + 1] - 2 * p[b + 1]) * fraction;
    const z = (p[a + 2] + p[c + 2] - 2 * p[b + 2]) * fraction;
    p[a] -= x;
    p[a + 1] -= y;
    p[a + 2] -= z;
    p[b] += 2 * x;
    p[b + 1] += 2 * y;
    p[b + 2] += 2 * z;
    p[c] -= x;
    p[c + 1] -= y;
    p[c + 2] -= z;
  }
}

function threads(side: number, columns: number, rows: number): Threads {
  const starts = inBatches(side, columns, rows, 2);
  return { starts, stride: (rows * side + columns) * 3, columns, rows, restSquared: 0.5, pull: 0.5, push: 0.5 };
}

function stays(side: number, columns: number, rows: number): Stays {
  const stride = (rows * side + columns) * 3;
  return {
    middles: inBatches(side, columns, rows, 3).map((start) => start + stride),
    stride,
    columns,
    rows,
    fraction: 0.5,
  };
}

/**
 * The first vertex of every run of `length` in one direction, ordered so that runs which follow each other share no
 * vertex: the processor can then overlap them, and the cloth does not lean the way it is swept.
 */
function inBatches(side: number, columns: number, rows: number, length: number): Int32Array {
  const starts: number[] = [];
  for (let batch = 0; batch < length; batch++) {
    for (let row = 0; row + rows * (length - 1) < side; row++) {
      for (let column = 0; column < side; column++) {
        const lastColumn = column + columns * (length - 1);
        if (lastColumn < 0 || lastColumn >= side) continue;
        if ((rows ? row : column) % length === batch) starts.push((row * side + column) * 3);
      }
    }
  }
  return Int32Array.from(starts);
}
