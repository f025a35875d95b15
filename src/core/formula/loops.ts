import { JUMPS } from './continuity.js';
import { addSlopes, derivative, scaleSlope } from './derivative.js';
import { enclose, hull, only, UNKNOWN, type Interval } from './intervals.js';
import { integralOf } from './integral.js';
import { PartBounds, type LoopBody } from './part-bounds.js';
import { Program } from './program.js';
import { FIXED_RULE } from './quadrature.js';
import { apply, constant, dependents, inOrder, isConstant, substitute, variable } from './scalar.js';
import type { Routine, Scalar, Slope } from './scalar.js';
import { FormulaError, type LoopKind } from './tree.js';
import { noValue, spend } from './work.js';

/** An end such as 0.3 / 0.1 is meant to be whole. */
const ROUNDING = 1e-9;
/** The bookkeeping for each value of an integrand, in steps. */
const SAMPLE_WORK = 4;
/** The same for the bounds on each term of a sum. */
const TERM_WORK = 40;

const BENDS_WHERE_EQUAL = ['<', '<=', '>', '>=', 'min', 'max'];

/** The first whole number of a range, and how many there are. */
export function wholeSteps(from: number, to: number): [first: number, count: number] {
  const first = Math.ceil(from - ROUNDING) + 0;
  return [first, Math.max(Math.floor(to + ROUNDING) - first + 1, 0)];
}

function wholeNumbers(from: number, to: number): number[] {
  const [first, count] = wholeSteps(from, to);
  if (!Number.isFinite(count)) return [];
  // Charged before the list is made, so that a vast range is refused at once.
  spend(count * TERM_WORK);
  return Array.from({ length: count }, (_, i) => first + i);
}

/** What changes sign where a node jumps or bends. */
function switchOf({ operation, operands }: Scalar): Scalar[] {
  if (BENDS_WHERE_EQUAL.includes(operation as string)) return [apply('-', ...operands)];
  const isRoot = operation === 'cbrt' || (operation === '^' && operands[1].value % 1);
  return isRoot || operation === 'abs' || operation === 'sign' ? [operands[0]] : [];
}

/** What changes sign at the top of a bell, which may be so narrow that its tails are zero at every sample. */
function peakOf({ operation, operands: [inner] }: Scalar, [index, ...others]: Scalar[]): Scalar[] {
  if (operation === 'cosh') return [inner];
  if (operation !== 'exp' || ![...dependents(inner, [index])].every(hasPlainSlope)) return [];
  const slope = derivative(
    inner,
    new Map([[index, constant(1)], ...others.map((other) => [other, undefined] as const)]),
  );
  return slope && dependents(slope, [index]).has(slope) ? [slope] : [];
}

/** Whether its derivative always exists as a formula, and is as cheap as itself. */
const hasPlainSlope = ({ operation }: Scalar): boolean =>
  typeof operation === 'string' && operation !== 'factorial' && operation !== 'random';

/** Its operands are the two ends, and then all that its body reads and that stays the same from step to step. */
class Loop implements Routine, LoopBody {
  readonly #kind: LoopKind;
  readonly body: Scalar;
  /** The body's nodes for the index, and for the operands after the ends. */
  readonly inputs: Scalar[];
  /** For the body and, in an integral, for each place where it may jump, bend or peak. */
  readonly #programs: Program[];
  readonly #mayJump: boolean;
  #madeBounds?: PartBounds;

  constructor(kind: LoopKind, index: Scalar, body: Scalar) {
    const varying = dependents(body, [index]);
    const read = [body, ...[...varying].flatMap(({ operands }) => operands)];
    [this.#kind, this.body] = [kind, body];
    this.inputs = [index, ...new Set(read.filter((node) => !varying.has(node) && !isConstant(node)))];
    const switches =
      kind === 'integral' ? [...varying].flatMap((node) => [...switchOf(node), ...peakOf(node, this.inputs)]) : [];
    this.#mayJump = inOrder([body]).some(({ operation }) =>
      operation instanceof Loop ? operation.#mayJump : JUMPS.has(operation),
    );
    this.#programs = [body, ...switches].map((output) => new Program(this.inputs, [output]));
  }

  get indices(): LoopBody['indices'] {
    return this.#kind === 'integral' ? undefined : wholeNumbers;
  }

  get #bounds(): PartBounds {
    return (this.#madeBounds ??= new PartBounds(this));
  }

  run(operands: number[]): number {
    const [from, to] = operands;
    if (Number.isNaN(from) || Number.isNaN(to)) return NaN;
    if (!Number.isFinite(to - from)) return noValue(`the ends of a range must be finite.`);
    for (const { numbers } of this.#programs) for (let i = 2; i < operands.length; i++) numbers[i - 1] = operands[i];
    if (this.#kind === 'integral')
      return from <= to ? this.#integral(from, to, operands) : -this.#integral(to, from, operands);
    const [program] = this.#programs;
    const { numbers, outputs } = program;
    const [first, count] = wholeSteps(from, to);
    const isSum = this.#kind === 'sum';
    spend(count * program.size);
    let result = isSum ? 0 : 1;
    for (let i = 0; i < count; i++) {
      numbers[0] = first + i;
      program.run();
      result = isSum ? result + numbers[outputs[0]] : result * numbers[outputs[0]];
    }
    return result;
  }

  bounds([from, to, ...read]: Interval[]): Interval {
    const termAt = (index: Interval): Interval => this.#bounds.whole([index, ...read]);
    if (this.#kind === 'integral') {
      const length = enclose('-', [to, from]);
      const terms = FIXED_RULE.map(({ at, weight }) =>
        enclose('*', [only(weight), termAt(enclose('mix', [from, to, only(at)]))]),
      );
      return enclose('*', [length, terms.reduce((sum, term) => enclose('+', [sum, term]))]);
    }
    if (!Number.isFinite(to[1] - from[0])) return UNKNOWN;
    const [operation, neutral] = this.#kind === 'sum' ? (['+', 0] as const) : (['*', 1] as const);
    let result = only(neutral);
    for (const index of wholeNumbers(from[0], to[1])) {
      const term = termAt(only(index));
      const isCertain = index >= from[1] - ROUNDING && index <= to[0] + ROUNDING;
      result = enclose(operation, [result, isCertain ? term : hull(neutral, ...term)]);
    }
    return result;
  }

  slope({ operands: [from, to, ...read] }: Scalar, [atFrom, atTo, ...slopes]: Slope[]): Slope {
    const kind = this.#kind;
    const [own, ...inputs] = this.inputs;
    const bodyAt = (index: Scalar, root = this.body): Scalar => substitute(root, this.inputs, [index, ...read]);
    // Stand-ins, because the slopes belong to the graph outside the body.
    const standIns = slopes.map((slope) => slope && variable());
    const inside = derivative(this.body, new Map(inputs.map((input, at) => [input, standIns[at]])));
    const index = variable();
    const known = [standIns, slopes].map((all) => all.filter((slope) => !!slope));
    let term = inside && substitute(bodyAt(index, inside), known[0], known[1]);
    if (term && kind === 'product') {
      const other = variable();
      const factor = apply('?', apply('==', other, index), constant(1), bodyAt(other));
      term = apply('*', term, loop('product', other, from, to, factor));
    }
    const within = term && loop(kind === 'integral' ? kind : 'sum', index, from, to, term);
    if (kind !== 'integral') return within;

    const moved = dependents(
      this.body,
      inputs.filter((_, at) => slopes[at]),
    );
    if ([...dependents(this.body, [own])].some((node) => moved.has(node) && JUMPS.has(node.operation)))
      throw new FormulaError(
        'an integral cannot be differentiated by what moves a jump within it. Split its range there.',
      );
    const atEnds = addSlopes(
      atTo && scaleSlope(atTo, bodyAt(to)),
      atFrom && scaleSlope(atFrom, apply('*', constant(-1), bodyAt(from))),
    );
    return addSlopes(within, atEnds);
  }

  #integral(from: number, to: number, operands: number[]): number {
    if (from === to) return 0;
    const [at, ...switches] = this.#programs.map((program) => {
      const { numbers, outputs, size } = program;
      return (x: number): number => {
        spend(size + SAMPLE_WORK);
        numbers[0] = x;
        program.run();
        return numbers[outputs[0]];
      };
    });
    const fixed = operands.slice(2).map(only);
    const body = this.#bounds;
    return integralOf(
      {
        at,
        switches,
        mayJump: this.#mayJump,
        bounds: (stretch) => body.whole([stretch, ...fixed]),
        parts: body.hasParts ? (stretch) => body.parts([stretch, ...fixed]) : undefined,
      },
      from,
      to,
    );
  }
}

/** The sum, product or integral of `body` as the variable `index` runs from one end to the other. */
export function loop(kind: LoopKind, index: Scalar, from: Scalar, to: Scalar, body: Scalar): Scalar {
  if (body.type === 'string') throw new FormulaError('a number is needed, but this is text.');
  if (kind === 'integral' && !dependents(body, [index]).has(body)) return apply('*', body, apply('-', to, from));
  const routine = new Loop(kind, index, body);
  return apply(routine, from, to, ...routine.inputs.slice(1));
}
