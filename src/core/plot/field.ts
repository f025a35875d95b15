import type { Sampler } from '../formula/sampler.js';
import { apply } from '../formula/scalar.js';
import { FormulaError } from '../formula/tree.js';
import { length } from '../formula/vectors.js';
import type { Vec3 } from '../geometry/types.js';
import { forEachSliced, mapSliced, type Sliced } from '../sliced.js';
import type { Strokes } from './curve.js';
import { whyEmpty } from './empty.js';
import { extremesOf, linesOf, MAX_MARKS, quantiles, XYZ, type Span } from './lattice.js';
import { keepWhere, placeOf, refuseDependent, samplerOver, type PlotFormula } from './sampled.js';

/** The longest arrow, as a fraction of a cell. */
const LONGEST = 0.9;
/** Each arrow, where all are of one length. */
const EQUAL = 0.7;
/** Vectors over this many times the ninth decile are drawn no longer than that, so that a pole leaves the rest visible. */
const OUTLIER = 2;

/** Gives x, y and z, and then the three parts of the vector there. A vector of two lies in the plane of the two variables. */
export function fieldSampler(formula: PlotFormula, given: Span[]): [Sampler, Span[]] {
  const spans = XYZ.flatMap((axis) => given.filter(({ name }) => name === axis));
  if (spans.length < 2 || spans.length < given.length)
    throw new FormulaError('range must name two or three of x, y and z.');
  refuseDependent(spans, formula.log);
  const sampler = samplerOver(formula, spans);
  const { inputs, outputs } = sampler;
  if (outputs.length < 2 || outputs.length > 3) throw new FormulaError('a vector is needed, as in (-y, x, 0).');
  const zero = sampler.constant(0);
  const inSpace = (steps: typeof inputs): typeof inputs =>
    XYZ.map((axis) => steps[spans.findIndex(({ name }) => name === axis)] ?? zero);
  // A part may be a coordinate itself, which `keepWhere` would leave as it is.
  const parts = (outputs.length === 3 ? outputs : inSpace(outputs)).map((step) =>
    formula.where && inputs.includes(step) ? sampler.stepOf(apply('+', step.node, zero.node)) : step,
  );
  sampler.outputs = [...inSpace(inputs), ...parts];
  if (formula.where) {
    const magnitude = sampler.stepOf(length(parts.map(({ node }) => node)));
    keepWhere(sampler, formula.where, [...placeOf(sampler), ['magnitude', magnitude]]);
  }
  return [sampler, spans];
}

/** An arrow from each sample: all to one scale, or all of one length. */
export function* fieldOver(formula: PlotFormula, given: Span[], equalLength = false): Sliced<Strokes> {
  const [sampler, spans] = fieldSampler(formula, given);
  const names = spans.map(({ name }) => name);
  const [x, y, z, ...parts] = yield* sampler.overLattice(linesOf(spans, MAX_MARKS));

  const sizes = spans.map(({ from, to, cells }) => (to - from) / cells);
  const cell = XYZ.map((name) => sizes[names.indexOf(name)] ?? Math.min(...sizes));
  const inCells = x.map((_, i) => Math.hypot(parts[0][i] / cell[0], parts[1][i] / cell[1], parts[2][i] / cell[2]));
  yield;
  const greatest = extremesOf(inCells)[1];
  const longest = Math.min(greatest, quantiles(inCells, 0.9)[0] * OUTLIER || greatest);
  const samples = [...x.keys()].filter((i) => inCells[i] > 0 && inCells[i] < Infinity);
  const magnitudeAt = (i: number): number => Math.hypot(parts[0][i], parts[1][i], parts[2][i]);
  const runs = yield* mapSliced(samples, (i): Vec3[] => {
    const tail: Vec3 = [x[i], y[i], z[i]];
    const scale = equalLength ? (EQUAL * Math.min(...cell)) / magnitudeAt(i) : LONGEST / Math.max(longest, inCells[i]);
    return [tail, tail.map((start, axis) => start + parts[axis][i] * scale) as Vec3];
  });
  const atBothEnds = (): Float64Array => new Float64Array(samples.length * 2);
  const columns = { x: atBothEnds(), y: atBothEnds(), z: atBothEnds(), magnitude: atBothEnds() };
  yield* forEachSliced(samples, (i, arrow) => {
    const [tail, head] = [arrow * 2, arrow * 2 + 1];
    columns.x[tail] = columns.x[head] = x[i];
    columns.y[tail] = columns.y[head] = y[i];
    columns.z[tail] = columns.z[head] = z[i];
    columns.magnitude[tail] = columns.magnitude[head] = magnitudeAt(i);
  });
  return { shape: 'arrow', runs, columns, whyEmpty: runs.length ? undefined : whyEmpty(parts, spans, 'it is zero') };
}
