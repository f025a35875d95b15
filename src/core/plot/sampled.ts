import { Sampler, type BoundFormula, type Step } from '../formula/sampler.js';
import { apply, constant, type Scalar } from '../formula/scalar.js';
import { FormulaError } from '../formula/tree.js';
import { describeValue } from '../formula/values.js';
import type { Term } from '../formula/vectors.js';
import { XYZ, type Span } from './lattice.js';

export interface PlotFormula extends BoundFormula {
  /** The plot is drawn only where this is true. */
  where?: BoundFormula;
  /** By axis, whether it is drawn at the logarithm of its coordinate. */
  log?: boolean[];
}

/** What a plot was sampled from, so that a point can be put on the plot itself and not just on its triangles. */
export interface PlotSource {
  sampler: Sampler;
  spans: Span[];
  /**
   * The sampler's inputs at each vertex, from which it gives x, y and z. Without them, the sampler takes x, y and z, and
   * one of its outputs is zero on the surface.
   */
  parameters?: Float64Array[];
}

/** A mistake in `where`, as against one in the plot's own formula. */
export class WhereError extends FormulaError {}

export const samplerOver = ({ tree, known }: BoundFormula, spans: Span[]): Sampler =>
  new Sampler(
    tree,
    spans.map(({ name }) => name),
    known,
    { ends: spans.map(({ ends }) => ends) },
  );

/** For the plots that need a box with even steps. */
export function refuseDependent(spans: Span[], log: boolean[] = []): void {
  if (log.includes(true)) throw new FormulaError('an equation, a solid or a field cannot be drawn on log axes.');
  const name = spans.find(({ ends }) => ends)?.name;
  if (name) throw new FormulaError(`the range of ${name} cannot depend on another here. Give a condition as where.`);
}

/** Makes a sampler of a point give a `Row`. A vector of two lies in the plane z = 0. */
export function givePoints(sampler: Sampler): void {
  const { outputs, inputs } = sampler;
  if (outputs.length < 2 || outputs.length > 3) throw new FormulaError(`a point is needed, as in (cos(t), sin(t), t).`);
  sampler.outputs = [outputs[0], outputs[1], outputs[2] ?? sampler.constant(0), ...inputs];
}

function asCondition(term: Term): Scalar {
  if (!Array.isArray(term) && term.type !== 'string') return term;
  throw new FormulaError(`a condition such as x > 0 is needed, but this is ${describeValue(term)}.`);
}

/** `names` are what the condition may read besides the free variables. */
export function conditionOf(sampler: Sampler, where: BoundFormula, names: [string, Step][] = []): Scalar {
  try {
    return asCondition(sampler.lower(where, names));
  } catch (error) {
    throw error instanceof FormulaError ? new WhereError(error.message, error.at) : error;
  }
}

/** The sampler's first three outputs, by the names x, y and z. */
export const placeOf = ({ outputs }: Sampler): [string, Step][] => XYZ.map((name, axis) => [name, outputs[axis]]);

/** Has the sampler give NaN where a condition fails, so that the plot ends there as it does where it has no value. */
export function keepWhere(sampler: Sampler, where: BoundFormula | undefined, names?: [string, Step][]): void {
  if (!where) return;
  const test = conditionOf(sampler, where, names);
  sampler.outputs = sampler.outputs.map((step) =>
    sampler.inputs.includes(step) ? step : sampler.stepOf(apply('?', test, step.node, constant(NaN))),
  );
}

/** Ends the making of a sampler of a `Row`: it leaves out what `where` does, and takes the logarithms. */
export function finishRows(sampler: Sampler, { where, log = [] }: PlotFormula): void {
  keepWhere(sampler, where, placeOf(sampler));
  sampler.outputs = sampler.outputs.map((step, axis) => (log[axis] ? sampler.stepOf(apply('log10', step.node)) : step));
}
