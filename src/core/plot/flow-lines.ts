// Evenly spaced flow lines. The seeds are fixed, and a line fades out of being by getting shorter as an earlier one comes
// near it. So the lines are a continuous function of the field, and they do not flicker as a variable moves.
import { Program } from '../formula/program.js';
import { spend } from '../formula/work.js';
import type { Vec3 } from '../geometry/types.js';
import { along, distance, dot, fractionAlong, subtract } from '../math.js';
import { mapSliced, type Sliced } from '../sliced.js';
import type { Strokes } from './curve.js';
import { whyEmpty } from './empty.js';
import { fieldSampler } from './field.js';
import { XYZ, type Span } from './lattice.js';
import type { PlotFormula } from './sampled.js';

// All lengths are in a box whose longest side is 1.
/** No side of that box is shorter, since unlike units are stretched to be seen. */
const SHORTEST_SIDE = 0.25;
const SEEDS_PER_LINE = 8;
/** No line comes nearer to another than this fraction of the spacing. */
const NEAREST = 0.45;
/** A line halfway between that and the full spacing from another runs on for this length. */
const PATIENCE = 0.6;
const LONGEST = 8;
/** The stretch of a line that carries its arrowhead, in a square and in a cube, which is seen at a slant. */
const HEAD = [0.04, 0.09];
/** A line that is shorter than this many spacings is left out. */
const SHORTEST = 1.2;
/** The cosine of the greatest turn within a step, and how often a step is halved to keep to it. */
const [SMOOTH, HALVINGS] = [0.99, 7];
/** Looking for the neighbours of a point, in steps of work. */
const SEARCH_WORK = 100;
/** Multiples of these spread evenly over a square and a cube: they are powers of the roots of xⁿ⁺¹ = x + 1. */
const STRIDES = [
  [0.7548776662466927, 0.5698402909980532],
  [0.8191725133961645, 0.6710436067037893, 0.5497004779019703],
];

/** The unit vector along the field. Nothing where it is zero or has no value. */
type Direction = (point: Vec3) => Vec3 | undefined;

/** Points in the cells of a grid, for finding those within one spacing of a place. */
class Neighbours {
  readonly #cells = new Map<number, Vec3[]>();

  constructor(readonly spacing: number) {}

  add(point: Vec3): void {
    const key = this.#keyOf(point);
    if (!this.#cells.get(key)?.push(point)) this.#cells.set(key, [point]);
  }

  /** The distance to the nearest point that counts, in spacings, and at most 1. */
  clearance(point: Vec3, counts?: (other: Vec3) => boolean): number {
    const middle = this.#keyOf(point);
    let nearest = this.spacing;
    for (let cell = 0; cell < 27; cell++) {
      const key = middle + ((cell % 3) - 1) + ((((cell / 3) | 0) % 3) - 1) * 1024 + (((cell / 9) | 0) - 1) * 1024 ** 2;
      for (const other of this.#cells.get(key) ?? []) {
        const away = distance(point, other);
        if (away < nearest && (counts?.(other) ?? true)) nearest = away;
      }
    }
    return nearest / this.spacing;
  }

  #keyOf([x, y, z]: Vec3): number {
    return (
      Math.floor(x / this.spacing) + Math.floor(y / this.spacing) * 1024 + Math.floor(z / this.spacing) * 1024 ** 2
    );
  }
}

/** One step of the classical Runge–Kutta method. Nothing where the field turns too sharply within it. */
function stepAlong(direction: Direction, point: Vec3, first: Vec3, step: number): Vec3 | undefined {
  let [next, slope]: [Vec3, Vec3 | undefined] = [along(point, first, step / 6), first];
  for (const [reach, weight] of [
    [0.5, 1 / 3],
    [0.5, 1 / 3],
    [1, 1 / 6],
  ]) {
    slope = direction(along(point, slope, step * reach));
    if (!slope || dot(slope, first) < SMOOTH) return undefined;
    next = along(next, slope, step * weight);
  }
  return next;
}

class Tracer {
  readonly #direction: Direction;
  readonly #sides: Vec3;
  readonly #others: Neighbours;
  readonly #step: number;

  constructor(direction: Direction, sides: Vec3, spacing: number) {
    [this.#direction, this.#sides, this.#others] = [direction, sides, new Neighbours(spacing)];
    this.#step = Math.min(spacing / 4, 1 / 80);
  }

  /** The line through a seed, in the direction of the field. Nothing if there is no room for one. */
  lineThrough(seed: Vec3): Vec3[] | undefined {
    const others = this.#others;
    if (others.clearance(seed) <= NEAREST) return undefined;
    const own = new Neighbours(others.spacing);
    const ahead = this.#follow(seed, 1, own);
    const line = ahead.at(-1) === seed ? [seed, ...ahead] : [...this.#follow(seed, -1, own).reverse(), seed, ...ahead];
    if (lengthsAlong(line).at(-1)! < SHORTEST * others.spacing) return undefined;
    for (const point of line) others.add(point);
    return line;
  }

  /** The points after the seed. A closed line ends with the seed itself. */
  #follow(seed: Vec3, way: number, own: Neighbours): Vec3[] {
    const points: Vec3[] = [];
    // A line's newest points are near it whatever it does, so they are not its neighbours yet.
    const recent: [point: Vec3, length: number][] = [];
    let [point, length, patience, step] = [seed, 0, PATIENCE, this.#step];
    for (let heading = this.#direction(seed); heading && length < LONGEST; heading = this.#direction(point)) {
      spend(SEARCH_WORK);
      const next = stepAlong(this.#direction, point, heading, way * step);
      if (!next) {
        if ((step /= 2) < this.#step / 2 ** HALVINGS) break;
        continue;
      }
      if (length > 4 * step && passes(point, next, seed, this.#step / 8)) return [...points, seed];
      const isAbeam = (other: Vec3): boolean => Math.abs(dot(subtract(other, next), heading)) < this.#step / 2;
      const clearance = Math.min(this.#others.clearance(next), length > this.#step ? own.clearance(next, isAbeam) : 1);
      const crowding = (step * (1 - clearance)) / Math.max(clearance - NEAREST, 0);
      const fraction = Math.min(patience / crowding, this.#fractionInside(point, next));
      const isClosing =
        way > 0 &&
        length > 4 * step &&
        distance(next, seed) < this.#step * 2 &&
        passes(point, along(point, heading, this.#step * 4), seed, this.#step / 4);
      if (fraction < 1 && isClosing) return [...points, seed];
      if (fraction < 1) return fraction > 1e-6 ? [...points, along(point, subtract(next, point), fraction)] : points;
      patience -= crowding;
      points.push((point = next));
      recent.push([point, (length += step)]);
      while (length - recent[0][1] > this.#step * 2) own.add(recent.shift()![0]);
      step = Math.min(step * 2, this.#step);
    }
    return points;
  }

  #fractionInside(from: Vec3, to: Vec3): number {
    const fractions = to.map((at, axis) => {
      const border = Math.min(Math.max(at, 0), this.#sides[axis]);
      return border === at ? 1 : (border - from[axis]) / (at - from[axis]);
    });
    return Math.min(...fractions);
  }
}

/** Whether a segment goes past a point within a distance. */
function passes(from: Vec3, to: Vec3, point: Vec3, within: number): boolean {
  const fraction = fractionAlong(from, to, point);
  return fraction > 0 && fraction <= 1 && distance(along(from, subtract(to, from), fraction), point) < within;
}

function lengthsAlong(line: Vec3[]): number[] {
  let length = 0;
  return line.map((point, index) => (length += index && distance(line[index - 1], point)));
}

/** A short arrow along a line, at half its length. */
function headOf(line: Vec3[], size: number): Vec3[] {
  const lengths = lengthsAlong(line);
  const total = lengths.at(-1)!;
  return [-1, 1].map((side) => {
    const wanted = (total + side * Math.min(size, total / 4)) / 2;
    const end = lengths.findIndex((length) => length > wanted);
    const fraction = (wanted - lengths[end - 1]) / (lengths[end] - lengths[end - 1]);
    return along(line[end - 1], subtract(line[end], line[end - 1]), fraction);
  });
}

/** About `count` flow lines of a field, each with an arrowhead. A draft has only the first `fraction` of the seeds. */
export function* flowLines(formula: PlotFormula, given: Span[], count: number, fraction = 1): Sliced<Strokes> {
  const [sampler, spans] = fieldSampler(formula, given);
  const byAxis = XYZ.map((axis) => spans.find(({ name }) => name === axis));
  const sizes = byAxis.map((span) => (span ? span.to - span.from : 0));
  const sides = sizes.map((size) => size && Math.max(size / Math.max(...sizes), SHORTEST_SIDE)) as Vec3;
  const scales = sizes.map((size, axis) => size && size / sides[axis]);
  const placeOf = (point: Vec3): Vec3 => point.map((at, axis) => (byAxis[axis]?.from ?? 0) + at * scales[axis]) as Vec3;
  const axes = spans.map(({ name }) => XYZ.indexOf(name));
  const program = new Program(
    sampler.inputs.map(({ node }) => node),
    sampler.outputs.slice(3).map(({ node }) => node),
  );
  const vectorAt = (point: Vec3): number[] => {
    spend(program.size);
    axes.forEach((axis, input) => (program.numbers[input] = spans[input].from + point[axis] * scales[axis]));
    program.run();
    return program.outputs.map((at) => program.numbers[at]);
  };
  const direction: Direction = (point) => {
    const vector = vectorAt(point).map((part, axis) => (scales[axis] ? part / scales[axis] : part * 0));
    const size = Math.hypot(vector[0], vector[1], vector[2]);
    return size > 0 && size < Infinity ? [vector[0] / size, vector[1] / size, vector[2] / size] : undefined;
  };

  const room = axes.reduce((product, axis) => product * sides[axis], 1);
  const spacing = axes.length > 2 ? (1.25 * Math.cbrt(room)) / Math.sqrt(count) : (2.6 * Math.sqrt(room)) / count;
  const tracer = new Tracer(direction, sides, Math.min(spacing, 0.5));
  const lines: Vec3[][] = [];
  for (let index = 1; index <= Math.ceil(count * SEEDS_PER_LINE * fraction); index++) {
    const seed: Vec3 = [0, 0, 0];
    STRIDES[axes.length - 2].forEach((stride, at) => (seed[axes[at]] = ((0.5 + index * stride) % 1) * sides[axes[at]]));
    const line = tracer.lineThrough(seed);
    if (line) lines.push(line);
    yield;
  }
  const all = [...lines, ...lines.map((line) => headOf(line, Math.min(spacing, HEAD[axes.length - 2])))];
  const runs = yield* mapSliced(all, (run) => run.map(placeOf));
  const [x, y, z] = XYZ.map((_, axis) => Float64Array.from(runs.flat(), (place) => place[axis]));
  const magnitude = Float64Array.from(yield* mapSliced(all.flat(), (point) => Math.hypot(...vectorAt(point))));
  const reason = runs.length
    ? undefined
    : whyEmpty([Float64Array.from(vectorAt(along([0, 0, 0], sides, 0.4)))], spans, 'it is zero');
  return { shape: 'line', runs, heads: lines.length, columns: { x, y, z, magnitude }, whyEmpty: reason };
}
