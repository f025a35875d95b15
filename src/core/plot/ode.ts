// Solves dp/dt = f(p, t) by the adaptive Runge–Kutta method of Dormand and Prince, of orders 5 and 4.
import { hull, UNKNOWN, type Interval } from '../formula/intervals.js';
import { spend } from '../formula/work.js';
import { BATCH, type Sliced } from '../sliced.js';

/** Writes the rate at a point and a time into `out`. */
export type Rate = (point: number[], time: number, out: number[]) => void;

// prettier-ignore
const STAGES = [
  [1 / 5],
  [3 / 40, 9 / 40],
  [44 / 45, -56 / 15, 32 / 9],
  [19372 / 6561, -25360 / 2187, 64448 / 6561, -212 / 729],
  [9017 / 3168, -355 / 33, 46732 / 5247, 49 / 176, -5103 / 18656],
  [35 / 384, 0, 500 / 1113, 125 / 192, -2187 / 6784, 11 / 84],
];
const TIMES = [1 / 5, 3 / 10, 4 / 5, 8 / 9, 1, 1];
/** They give the difference between the results of the two orders. */
const ERROR = [71 / 57600, 0, -71 / 16695, 71 / 1920, -17253 / 339200, 22 / 525, -1 / 40];

/** The error of a step, as a fraction of the size of the solution. */
const TOLERANCE = 1e-10;
/** The error is not held below the tolerance of this fraction of the greatest size so far. */
const FLOOR = 1e-3;
/** A range takes at least this many steps, so that none passes over much. */
const LEAST_STEPS = 200;
export const MAX_STEPS = 100_000;
const LARGEST = 1e18;

export class Solution {
  /** Of the steps, from the start. They fall if the range does. */
  readonly times: number[] = [];
  /** Why it ends before its range does. */
  fault?: 'blows up' | 'has no value' | 'is stiff';
  /** At each time, the point and its rate. */
  readonly #rows: number[] = [];

  /** A step ends at each of the `stops`, which are in the order of the range. */
  *solve(rate: Rate, start: number[], from: number, to: number, stops: number[] = []): Sliced {
    const goals = [to, ...stops.toReversed()];
    const slopes = Array.from({ length: 7 }, () => [0, 0, 0]);
    const longest = Math.abs(to - from) / LEAST_STEPS;
    const sizeOf = (point: number[]): number => Math.max(Math.abs(point[0]), Math.abs(point[1]), Math.abs(point[2]));
    let [time, point, next, step] = [from, [...start], [0, 0, 0], (to - from) / LEAST_STEPS / 100];
    let greatest = sizeOf(point);
    rate(point, time, slopes[0]);
    this.#add(time, point, slopes[0]);
    for (let tries = 0; time !== to; tries++) {
      const [goal, planned] = [goals.at(-1)!, step];
      const arrives = Math.abs(step) >= Math.abs(goal - time);
      if (arrives) step = goal - time;
      for (let stage = 0; stage < STAGES.length; stage++) {
        for (let axis = 0; axis < 3; axis++) next[axis] = point[axis] + step * weigh(STAGES[stage], slopes, axis);
        rate(next, time + step * TIMES[stage], slopes[stage + 1]);
      }
      const size = Math.max(sizeOf(point), sizeOf(next), greatest * FLOOR, Number.MIN_VALUE / TOLERANCE);
      const error = Math.abs(
        step * Math.hypot(weigh(ERROR, slopes, 0), weigh(ERROR, slopes, 1), weigh(ERROR, slopes, 2)),
      );
      const excess = error / (TOLERANCE * size);
      if (excess <= 1) {
        time = arrives ? goals.pop()! : time + step;
        [point, next] = [next, point];
        [slopes[0], slopes[6]] = [slopes[6], slopes[0]];
        greatest = Math.max(greatest, sizeOf(point));
        this.#add(time, point, slopes[0]);
      }
      const growth = Number.isNaN(excess) ? 0.2 : Math.min(Math.max(0.9 * excess ** -0.2, 0.2), 5);
      // A step that a stop cut short says little about the next.
      step = arrives && excess <= 1 ? planned : Math.sign(step) * Math.min(Math.abs(step) * growth, longest);
      if (time === to) break;
      if (greatest > LARGEST || Math.abs(step) < 4e-16 * Math.max(Math.abs(time), longest))
        this.fault = Number.isNaN(excess) ? 'has no value' : 'blows up';
      else if (tries >= MAX_STEPS) this.fault = 'is stiff';
      if (this.fault) break;
      if (tries % BATCH === 0) yield;
    }
  }

  /** The step that holds a time, or nothing beyond the ends. */
  #stepAt(time: number): number | undefined {
    const { times } = this;
    const way = Math.sign(times.at(-1)! - times[0]) || 1;
    if (!((time - times[0]) * way >= 0 && (times.at(-1)! - time) * way >= 0)) return undefined;
    let [low, high] = [0, times.length - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((time - times[middle]) * way < 0) high = middle;
      else low = middle;
    }
    return low;
  }

  /** One coordinate at a time between the steps, by Hermite's cubic. NaN beyond the ends. */
  at(time: number, axis: number): number {
    const { times } = this;
    const low = this.#stepAt(time);
    if (low === undefined) return NaN;
    const high = Math.min(low + 1, times.length - 1);
    const rows = this.#rows;
    const step = times[high] - times[low];
    const [a, b, u] = [low * 6 + axis, high * 6 + axis, (time - times[low]) / step || 0];
    const rise = rows[b] - rows[a];
    return rows[a] + u * rise + u * (1 - u) * ((1 - u) * (step * rows[a + 3] - rise) - u * (step * rows[b + 3] - rise));
  }

  /** On one coordinate between two times. The steps are so short that it hardly turns within one. */
  bounds(stretch: Interval, axis: number): Interval {
    const [first, last] = hull(...stretch.map((time) => this.#stepAt(time) ?? NaN));
    if (Number.isNaN(first)) return UNKNOWN;
    let [low, high] = hull(...stretch.map((time) => this.at(time, axis)));
    spend(last - first);
    for (let row = first + 1; row <= last; row++) {
      low = Math.min(low, this.#rows[row * 6 + axis]);
      high = Math.max(high, this.#rows[row * 6 + axis]);
    }
    return [low, high];
  }

  #add(time: number, point: number[], slope: number[]): void {
    this.times.push(time);
    this.#rows.push(point[0], point[1], point[2], slope[0], slope[1], slope[2]);
  }
}

function weigh(weights: number[], slopes: number[][], axis: number): number {
  let sum = 0;
  for (let i = 0; i < weights.length; i++) sum += weights[i] * slopes[i][axis];
  return sum;
}
