import { skim } from '../formula/parse.js';
import { Sampler, type BoundFormula } from '../formula/sampler.js';
import { substitute } from '../formula/scalar.js';
import type { Definition } from '../formula/scope.js';
import { FormulaError, namesIn, type Tree } from '../formula/tree.js';
import { asSingle } from '../formula/values.js';
import type { Vec3 } from '../geometry/types.js';
import { distance } from '../math.js';
import { forEachSliced, mapSliced, type Sliced } from '../sliced.js';
import { whyEmpty } from './empty.js';
import { extremesOf, linesOf, MAX_MARKS, XYZ, type Span } from './lattice.js';
import type { Columns } from './plot-mesh.js';
import { finishRows, givePoints, type PlotFormula, type PlotSource } from './sampled.js';
import { Trace, type Row } from './trace.js';

/** Ends that are closer than this fraction of the curve's size meet. */
const MEETING = 1e-5;

/** Lines or arrows, with values that have a number for each of their points in turn. */
export interface Strokes {
  shape: 'line' | 'arrow';
  runs: Vec3[][];
  /** The one run ends where it starts. */
  closed?: boolean;
  /** The last so many runs are arrowheads on the lines. */
  heads?: number;
  columns: Columns;
  source?: PlotSource;
  /** Set if there are no runs. */
  whyEmpty?: string;
}

const isEquation = (tree: Tree): tree is Tree & { type: 'binary' } => tree.type === 'binary' && tree.operator === '==';

/** The coordinate that an equation such as `y = x²` gives, and the formula for it. */
function graphOf(tree: Tree): [coordinate: string, formula: Tree] | undefined {
  if (!isEquation(tree)) return undefined;
  for (const [side, other] of [
    [tree.left, tree.right],
    [tree.right, tree.left],
  ]) {
    if (side.type === 'name' && XYZ.includes(side.name) && !namesIn(other).has(side.name)) return [side.name, other];
  }
  return undefined;
}

/** What a curve's text says of its names: the variable that suits it, and the coordinates that are no page variables. */
export function readCurve(text: string): { variable: string; coordinates: string[] } {
  const tree = skim(text);
  if (!tree) return { variable: 't', coordinates: [] };
  const names = namesIn(tree);
  const [given] = graphOf(tree) ?? [];
  const variables = ['t', ...XYZ].filter((name) => name !== given);
  return {
    variable: variables.find((name) => names.has(name)) ?? variables[given ? 1 : 0],
    coordinates: given ? [given] : isEquation(tree) ? XYZ : [],
  };
}

/** A number is a graph: y over x, unless an equation names another coordinate or the range another axis. */
function samplerOf({ tree, known }: BoundFormula, name: string): Sampler {
  const [given = 'y', formula = tree] = graphOf(tree) ?? [];
  if (isEquation(formula) || (formula !== tree && given === name))
    throw new FormulaError(
      `an equation must give one coordinate from ${name}, as in y = x². A circle is (cos(t), sin(t)).`,
    );
  const sampler = new Sampler(formula, [name], known);
  if (!sampler.givesVector && (name === 'x' || formula !== tree)) {
    const across = XYZ.includes(name) ? name : XYZ.find((axis) => axis !== given)!;
    const steps = { [given]: sampler.outputs[0], [across]: sampler.inputs[0] };
    sampler.outputs = XYZ.map((axis) => steps[axis] ?? sampler.constant(0));
  }
  givePoints(sampler);
  return sampler;
}

/** A curve as a function from its variable to its point. */
export function curveFunction(formula: BoundFormula, name: string): Definition {
  const { inputs, outputs } = samplerOf(formula, name);
  return {
    ...formula,
    parameters: [name],
    call: ([at]) => outputs.slice(0, 3).map(({ node }) => substitute(node, [inputs[0].node], [asSingle(at)])),
  };
}

/** A curve, in one run from each break to the next. */
export function* curveOver(formula: PlotFormula, spans: Span[]): Sliced<Strokes> {
  if (spans.length !== 1) throw new FormulaError('range must name one variable, as in "t: 0..2pi".');
  const [{ name }] = spans;
  const sampler = samplerOf(formula, name);
  finishRows(sampler, formula);
  const trace = yield* Trace.of(sampler, linesOf(spans, MAX_MARKS));
  const pieces: Row[][] = [[]];
  const add = (row?: Row): void => {
    const last = pieces.at(-1)!.at(-1);
    // A segment of no length has no direction for its joints.
    if (row && !(last && XYZ.every((_, axis) => last[axis] === row[axis]))) pieces.at(-1)!.push(row);
  };
  yield* forEachSliced(trace.shown, (isShown, sample) => {
    if (isShown) add(trace.rowAt(sample));
    const [end, start] = [0, 1].map((side) => trace.breaks.get(Trace.breakKey(sample, 0, side)));
    add(end);
    if (end ?? start) pieces.push([]);
    add(start);
  });
  const kept = pieces.filter((piece) => piece.length > 1);
  const rows = kept.flat();
  const [x, y, z, own] = [0, 1, 2, 3].map((at) => Float64Array.from(rows, (row) => row[at]));
  yield;
  const runs = yield* mapSliced(kept, (piece) => piece.map((row) => row.slice(0, 3) as Vec3));
  const size = Math.max(...[x, y, z].map(extremesOf).map(([low, high]) => high - low));
  const closed = runs.length === 1 && rows.length > 3 && distance(runs[0][0], runs[0].at(-1)!) < MEETING * size;
  const reason = runs.length ? undefined : whyEmpty(trace.columns, spans, 'it gives only single points');
  const source = { sampler, spans, parameters: [own] };
  return { shape: 'line', runs, closed, columns: { [name]: own, x, y, z }, source, whyEmpty: reason };
}
