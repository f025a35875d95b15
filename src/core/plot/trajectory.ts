import { scaleSlope } from '../formula/derivative.js';
import { hull, UNKNOWN } from '../formula/intervals.js';
import { PartBounds } from '../formula/part-bounds.js';
import { Program } from '../formula/program.js';
import { Sampler, type BoundFormula } from '../formula/sampler.js';
import { apply, substitute, type Routine, type Scalar } from '../formula/scalar.js';
import type { Definition } from '../formula/scope.js';
import { SpikeSearch } from '../formula/spikes.js';
import { FormulaError, type Tree } from '../formula/tree.js';
import { asSingle } from '../formula/values.js';
import { inSpace } from '../formula/vectors.js';
import { spend } from '../formula/work.js';
import type { Vec3 } from '../geometry/types.js';
import type { Sliced } from '../sliced.js';
import { XYZ } from './lattice.js';
import { MAX_STEPS, Solution, type Rate } from './ode.js';

/** The solver's own work for each value of the rate, in steps. */
const SOLVER_WORK = 10;

/** The solution of a differential equation, in the forms that a curve needs. */
export interface Trajectory {
  /** Its point, from the range's variable. */
  formula: BoundFormula;
  definition: Definition;
  /** Of the solver. */
  steps: number;
  /** Why it ends early, as a sentence. */
  warning?: string;
}

function warningOf({ fault, times }: Solution, name: string): string | undefined {
  const where = `${name} = ${+times.at(-1)!.toPrecision(6)}`;
  if (fault !== 'is stiff') return fault && `the solution ${fault} at ${where}, and the curve ends there.`;
  const limit = MAX_STEPS.toLocaleString('en');
  return `the curve ends at ${where}, after the limit of ${limit} steps. The equation is stiff, or its range is too long.`;
}

/** Times that close in on each short pulse of the rate, which the solver would step over. They are in the order of the range. */
function pulsesOf(rate: Scalar[], [x, y, z, time]: Scalar[], from: number, to: number): number[] {
  const bounds = new PartBounds({ inputs: [time, x, y, z], body: rate.reduce((sum, part) => apply('+', sum, part)) });
  if (!bounds.hasParts || from === to) return [];
  const search = new SpikeSearch((stretch) => bounds.parts([stretch, UNKNOWN, UNKNOWN, UNKNOWN]), ...hull(from, to));
  if (search.hasTooMany) throw new FormulaError('the rate has too many short pulses. Shorten the range.');
  return [...new Set(search.places)].sort((a, b) => (a - b) * (to - from));
}

/** Solves dp/dt = `rate` from `start`, as the variable runs through its range. */
export function* trajectoryOf(
  rate: BoundFormula,
  start: Vec3,
  range: { name: string; from: number; to: number },
): Sliced<Trajectory> {
  const { name, from, to } = range;
  if (XYZ.includes(name))
    throw new FormulaError(`the range must name a variable such as t, since ${name} is a coordinate.`);
  const sampler = new Sampler(rate.tree, [...XYZ, name], rate.known);
  if (sampler.outputs.length < 2 || sampler.outputs.length > 3)
    throw new FormulaError('a vector is needed, as in (-y, x, 0).');
  const inputs = sampler.inputs.map(({ node }) => node);
  const parts = inSpace(sampler.outputs.map(({ node }) => node));
  const program = new Program(inputs, parts);
  const { numbers, outputs } = program;
  const rateAt: Rate = (point, time, out) => {
    spend(program.size + SOLVER_WORK);
    for (let axis = 0; axis < 3; axis++) numbers[axis] = point[axis];
    numbers[3] = time;
    program.run();
    for (let axis = 0; axis < 3; axis++) out[axis] = numbers[outputs[axis]];
  };
  const solution = new Solution();
  yield* solution.solve(rateAt, start, from, to, pulsesOf(parts, inputs, from, to));

  const pointAt = (time: Scalar): Scalar[] => coordinates.map((routine) => apply(routine, time));
  const coordinates = parts.map((part, axis): Routine => ({
    run: ([time]) => solution.at(time, axis),
    bounds: ([time]) => solution.bounds(time, axis),
    // The equation itself gives the derivatives.
    slope: ({ operands: [time] }, [slope]) => scaleSlope(slope!, substitute(part, inputs, [...pointAt(time), time])),
  }));
  const definition: Definition = { ...rate, parameters: [name], call: ([time]) => pointAt(asSingle(time)) };
  const tree: Tree = { type: 'call', at: 0, name: 'the solution', primes: 0, items: [{ type: 'name', at: 0, name }] };
  const formula = { tree, known: new Map([[tree.name, { definition }]]) };
  return { formula, definition, steps: solution.times.length, warning: warningOf(solution, name) };
}
