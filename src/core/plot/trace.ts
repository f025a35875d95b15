import { areContinuous, pieceOf } from '../formula/continuity.js';
import type { Sampler, Step } from '../formula/sampler.js';
import { BATCH, mapSliced, type Sliced } from '../sliced.js';
import { crossingsOf } from './crossings.js';
import { stepsBetween } from './jumps.js';
import { extremesOf, quantiles } from './lattice.js';
import { hasPole } from './poles.js';

const BISECTIONS = 32;
/** Halving an interval halves a smooth change. One that keeps this fraction of it, every time, is a jump. */
const KEPT_BY_JUMP = 0.7;
/** A smaller jump would not show. As a fraction of the spread of the values. */
const LEAST_JUMP = 1e-3;
/** A pole is cut off this many spreads beyond the middle eight tenths of the values: where it runs one way, and both. */
const [ROOM_ONE_WAY, ROOM_BOTH_WAYS] = [2, 0.5];
/** The squares of larger numbers do not fit a 32-bit float. */
const LARGEST = 1e18;
const MAX_BREAKS = 200_000;
const ROWS_IN_A_SLICE = 32;

/** A point of the plot: x, y, z, and then its free variables. */
export type Row = number[];

/** The part of an edge of the lattice in which the plot may break off. */
interface Bracket {
  edge: number;
  ends: [Row, Row];
}

/** What is known of one coordinate that a formula gives. */
interface Coordinate {
  axis: number;
  /** The least and greatest sample. */
  extremes: number[];
  /** What is drawn of it: all, unless it has a pole. */
  window: number[];
  /** What would be, with a pole at each end. */
  usualWindow: number[];
  leastJump: number;
}

function canBeDrawn(values: Float64Array): boolean {
  for (let i = 0; i < values.length; i++) if (!(Math.abs(values[i]) <= LARGEST)) return false;
  return true;
}

/** A curve or a surface at the samples of its lattice, with the places between them where it ends or jumps. */
export class Trace {
  /** By sample. */
  readonly shown: Uint8Array;
  /** The last point before a break, by `breakKey`. */
  readonly breaks = new Map<number, Row>();
  readonly #sampler: Sampler;
  readonly #coordinates: Coordinate[] = [];

  private constructor(
    sampler: Sampler,
    readonly lines: Float64Array[],
    /** As a `Row`, an array for each number. */
    readonly columns: Float64Array[],
  ) {
    this.#sampler = sampler;
    this.shown = new Uint8Array(columns[0].length);
  }

  /** The sampler's outputs must be those of a `Row`. */
  static *of(sampler: Sampler, lines: Float64Array[]): Sliced<Trace> {
    const { inputs, outputs } = sampler;
    const computed = [0, 1, 2].filter((axis) => !inputs.includes(outputs[axis]));
    const steps = computed.map((axis) => outputs[axis]);
    const crossings = yield* crossingsOf(lines);
    const nodes = steps.map(({ node }) => node);
    const piece = pieceOf(nodes);
    const pieceStep = piece && sampler.stepOf(piece);
    const values = yield* sampler.overLattice(lines, pieceStep ? [...steps, pieceStep] : steps);
    const columns = outputs.map((step) => crossings[inputs.indexOf(step)] ?? values[steps.indexOf(step)]);
    const trace = new Trace(sampler, lines, columns);
    if (areContinuous(nodes) && values.every(canBeDrawn)) {
      trace.shown.fill(1);
      return trace;
    }
    for (const axis of computed) trace.#coordinates.push(yield* trace.#survey(axis));
    // Twice, for the sample where two lines of them cross.
    if (trace.#markShown() && (yield* trace.#fillPinholes())) yield* trace.#fillPinholes();
    yield* trace.#findBreaks();
    if (trace.#limitMissedPoles()) {
      trace.#markShown();
      yield* trace.#findBreaks();
    }
    if (pieceStep) yield* trace.#findSmallJumps(pieceStep, values.at(-1)!);
    return trace;
  }

  /** Stands for the edge from a sample to the next along `direction`, seen from its start (0) or its end (1). */
  static breakKey(sample: number, direction: number, side: number): number {
    return sample * 4 + direction * 2 + side;
  }

  rowAt(sample: number): Row {
    return this.columns.map((column) => column[sample]);
  }

  *#survey(axis: number): Sliced<Coordinate> {
    const values = this.columns[axis];
    const extremes = extremesOf(values);
    const [low, middle, high] = quantiles(values, 0.1, 0.5, 0.9);
    const poles: boolean[] = [];
    for (const [end, sign] of [-1, 1].entries()) {
      const sample = values.indexOf(extremes[end]);
      poles.push(sample >= 0 && (yield* hasPole(this.#sampler, this.lines, sample, axis, sign, middle)));
    }
    const room = (high - low) * (poles[0] === poles[1] ? ROOM_BOTH_WAYS : ROOM_ONE_WAY) || 1;
    const usualWindow = [low - room, high + room];
    const window = [poles[0] ? usualWindow[0] : -LARGEST, poles[1] ? usualWindow[1] : LARGEST];
    // Rounding makes small jumps in what is really flat.
    const noise = 1e-11 * (Math.abs(middle) + this.lines[0].at(-1)! - this.lines[0][0]);
    return { axis, extremes, window, usualWindow, leastJump: LEAST_JUMP * Math.max(high - low, noise) };
  }

  /** A weak pole may pass between the samples, and show only where the plot breaks. True if one did. */
  #limitMissedPoles(): boolean {
    let found = false;
    for (const row of this.breaks.values()) {
      for (const { axis, extremes, window, usualWindow } of this.#coordinates) {
        const end = row[axis] > extremes[1] ? 1 : 0;
        const beyond = (row[axis] - extremes[end]) * (end ? 1 : -1);
        if (beyond <= 2 * (extremes[1] - extremes[0]) || Math.abs(window[end]) < LARGEST) continue;
        window[end] = usualWindow[end];
        found = true;
      }
    }
    return found;
  }

  #isShown(row: Row): boolean {
    return this.#coordinates.every(({ axis, window }) => row[axis] >= window[0] && row[axis] <= window[1]);
  }

  /** True if any sample is left out. */
  #markShown(): boolean {
    const { shown } = this;
    shown.fill(1);
    for (const { axis, window } of this.#coordinates) {
      const [values, low, high] = [this.columns[axis], window[0], window[1]];
      for (let i = 0; i < values.length; i++) if (!(values[i] >= low && values[i] <= high)) shown[i] = 0;
    }
    return shown.includes(0);
  }

  /** `placeOf` gives each item's free variables. */
  *#rowsAt<Item>(items: Item[], placeOf: (item: Item, axis: number) => number): Sliced<Row[]> {
    const places = this.lines.map((_, axis) => new Float64Array(items.length).map((_, i) => placeOf(items[i], axis)));
    const results = yield* this.#sampler.sample(places);
    return yield* mapSliced(items, (_, index) => results.map((column) => column[index]));
  }

  /** A formula such as sin(r) / r has no value at one sample, and the value right beside it stands in. True if there were any. */
  *#fillPinholes(): Sliced<boolean> {
    const { shown, lines, columns } = this;
    const width = lines[0].length;
    const holes: number[] = [];
    for (let i = shown.indexOf(0), seen = 1; i >= 0; i = shown.indexOf(0, i + 1), seen++) {
      if (seen % BATCH === 0) yield;
      const isBetween =
        (shown[i - 1] && shown[i + 1] && i % width && (i + 1) % width) || (shown[i - width] && shown[i + width]);
      if (isBetween && this.rowAt(i).some(Number.isNaN)) holes.push(i);
    }
    const beside = (sample: number, axis: number): number =>
      columns[3 + axis][sample] + ((lines[axis][1] - lines[axis][0]) * 1e-3) / (axis + 1);
    (yield* this.#rowsAt(holes, beside)).forEach((row, index) => {
      if (!this.#isShown(row)) return;
      for (const { axis } of this.#coordinates) columns[axis][holes[index]] = row[axis];
      shown[holes[index]] = 1;
    });
    return holes.length > 0;
  }

  /** The edges with just one end shown, and those along which the plot changes unlike along their neighbours. */
  *#suspects(direction: number): Sliced<number[]> {
    const width = this.lines[0].length;
    const edges = new Set<number>();
    for (const coordinate of this.#coordinates) {
      for (let row = 0; row * width < this.shown.length; row++) {
        this.#addSuspects(edges, coordinate, direction, row);
        if (edges.size > MAX_BREAKS) {
          throw new RangeError(
            `The plot may break off in more than the limit of ${MAX_BREAKS.toLocaleString('en')} places.`,
          );
        }
        if (row % ROWS_IN_A_SLICE === 0) yield;
      }
    }
    return [...edges];
  }

  /** For the edges that start in one row of the lattice. */
  #addSuspects(edges: Set<number>, { axis, leastJump }: Coordinate, direction: number, row: number): void {
    const { shown, lines } = this;
    const values = this.columns[axis];
    const width = lines[0].length;
    const stride = direction ? width : 1;
    const last = lines[direction].length - 1;
    for (let column = 0, i = row * width; column < width; column++, i++) {
      const place = direction ? row : column;
      if (place === last || !(shown[i] | shown[i + stride])) continue;
      const change = values[i + stride] - values[i];
      // The third difference of the four nearest samples, which is small wherever the plot is smooth.
      const at = i - stride * (place === 0 ? 0 : place + 1 === last ? 2 : 1);
      const third = values[at + 3 * stride] - 3 * (values[at + 2 * stride] - values[at + stride]) - values[at];
      const isSmooth = Math.abs(change) <= leastJump || (last > 2 && Math.abs(third) < Math.abs(change) / 2);
      if (!isSmooth || shown[i] !== shown[i + stride]) edges.add(i);
    }
  }

  /** In least jumps. */
  #gap(a: Row, b: Row): number {
    return this.#coordinates.reduce(
      (most, { axis, leastJump }) => Math.max(most, Math.abs(a[axis] - b[axis]) / leastJump),
      0,
    );
  }

  /** The halves of a bracket that still hold a break. */
  #halve({ edge, ends: [start, end] }: Bracket, middle: Row): Bracket[] {
    const [first, second]: Bracket[] = [
      { edge, ends: [start, middle] },
      { edge, ends: [middle, end] },
    ];
    const [startShows, middleShows] = [this.#isShown(start), this.#isShown(middle)];
    if (startShows !== this.#isShown(end)) return [startShows === middleShows ? second : first];
    if (!middleShows) return [first, second];
    const [before, after] = [this.#gap(start, middle), this.#gap(middle, end)];
    if (Math.max(before, after) < Math.max(1, KEPT_BY_JUMP * this.#gap(start, end))) return [];
    return [before > after ? first : second];
  }

  *#findBreaks(): Sliced {
    const suspects: number[][] = [];
    for (const direction of this.lines.keys()) suspects.push(yield* this.#suspects(direction));
    this.breaks.clear();
    for (const [direction, samples] of suspects.entries()) {
      const stride = direction ? this.lines[0].length : 1;
      // A batch at a time, so that its rows are short-lived.
      for (let start = 0; start < samples.length; start += BATCH) {
        const batch = samples.slice(start, start + BATCH);
        yield* this.#narrow(
          batch.map((i) => ({ edge: Trace.breakKey(i, direction, 0), ends: [this.rowAt(i), this.rowAt(i + stride)] })),
        );
      }
    }
  }

  /** A jump that is smaller than the rise across a cell shows only in the formula. `pieces` are by sample. */
  *#findSmallJumps(piece: Step, pieces: Float64Array): Sliced {
    const { shown, lines, breaks, columns } = this;
    const width = lines[0].length;
    for (const [direction, line] of lines.entries()) {
      const stride = direction ? width : 1;
      const edges: number[] = [];
      for (let i = 0; i < shown.length; i++) {
        if (i % (ROWS_IN_A_SLICE * BATCH) === 0) yield;
        if (pieces[i] === pieces[i + stride] || !shown[i] || !shown[i + stride]) continue;
        const key = Trace.breakKey(i, direction, 0);
        if (columns[3 + direction][i] !== line.at(-1) && !breaks.has(key)) edges.push(i);
      }
      for (let start = 0; start < edges.length && breaks.size < MAX_BREAKS; start += BATCH) {
        const batch = edges.slice(start, start + BATCH);
        const ends = [0, stride].map((offset) =>
          columns.slice(3).map((column) => Float64Array.from(batch, (i) => column[i + offset])),
        );
        for (const [index, sides] of yield* stepsBetween(this.#sampler, piece, ends)) {
          if (!sides.every((row) => this.#isShown(row)) || this.#gap(sides[0], sides[1]) < 1) continue;
          sides.forEach((row, side) => breaks.set(Trace.breakKey(batch[index], direction, side), row));
        }
      }
    }
  }

  /** Bisects the brackets, and keeps those that hold a break to the end. */
  *#narrow(brackets: Bracket[]): Sliced {
    for (let round = 0; round < BISECTIONS && brackets.length; round++) {
      const middles = yield* this.#rowsAt(brackets, ({ ends }, axis) => (ends[0][3 + axis] + ends[1][3 + axis]) / 2);
      brackets = brackets.flatMap((bracket, index) => this.#halve(bracket, middles[index]));
    }
    for (const { edge, ends } of brackets) {
      ends.forEach((row, side) => this.#isShown(row) && this.breaks.set(edge + side, row));
    }
  }
}
