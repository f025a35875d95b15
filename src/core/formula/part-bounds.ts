import { enclose, hull, only, UNKNOWN, type Interval } from './intervals.js';
import type { Primitive } from './primitives.js';
import { dependents, inOrder, isConstant, type Routine, type Scalar } from './scalar.js';
import { spend } from './work.js';

/** A sum, a product or an integral. Its first two operands are the ends of its range. */
export interface LoopBody {
  /** Its index, and then the nodes of its body that stand for its operands after the two ends. */
  inputs: Scalar[];
  body: Scalar;
  /** The values of its index, if they can be counted. */
  indices?: (from: number, to: number) => number[];
}

const GENTLE = new Set<Scalar['operation']>(['+', '-', '*', 'sqrt', 'sin', 'cos', 'hypot', 'abs', 'log']);
const GENTLE_POWER = 8;
/** An operation on bounds takes about as long as this many steps of arithmetic. */
const BOUNDS_WORK = 4;

const loopOf = ({ operation }: Scalar): LoopBody | undefined =>
  typeof operation !== 'string' && 'body' in operation ? (operation as Routine & LoopBody) : undefined;

/** Whether an operation makes no spike of operands that have none. */
function isGentle(node: Scalar, varying: Set<Scalar>): boolean {
  const [, second] = node.operands;
  if (!varying.has(node) || loopOf(node)) return true;
  if (node.operation === '/') return !varying.has(second);
  if (node.operation === '^') return isConstant(second) && second.value >= 0 && second.value <= GENTLE_POWER;
  return GENTLE.has(node.operation);
}

interface Step {
  node: Scalar;
  from: number[];
  isPart: boolean;
  /** The bounds of a loop are dear, so they are skipped unless a sharp operation reads them. */
  isSkipped: boolean;
  /** Of a loop that has parts. With `indices`, each term is searched on its own. */
  inner?: { bounds: PartBounds; indices?: LoopBody['indices'] };
}

function innerOf(node: Scalar, varying: Set<Scalar>): Step['inner'] {
  const loop = loopOf(node);
  if (!loop || !varying.has(node)) return undefined;
  const [from, to, ...read] = node.operands.map((operand) => varying.has(operand));
  const indices = from || to ? undefined : loop.indices;
  const bounds = new PartBounds(
    loop,
    loop.inputs.filter((_, at) => (at ? read[at - 1] : !indices)),
  );
  return bounds.hasParts ? { bounds, indices } : undefined;
}

/** Bounds on a formula, and on those of its parts that may have a spike, also within its loops. */
export class PartBounds {
  readonly hasParts: boolean;
  readonly #steps: Step[];
  readonly #result: number;

  /** A spike is looked for along the inputs that are `searched`. */
  constructor({ inputs, body }: LoopBody, searched = inputs.slice(0, 1)) {
    const given = new Set(inputs);
    const nodes = inOrder([body], given).filter((node) => !given.has(node));
    const places = new Map([...inputs, ...nodes].map((node, place) => [node, place]));
    const varying = dependents(body, searched);
    const inners = new Map(nodes.map((node) => [node, innerOf(node, varying)]));
    const sharp = nodes.filter((node) => !isGentle(node, varying) || inners.get(node));
    const read = new Set(
      inOrder(
        sharp.flatMap(({ operands }) => operands),
        given,
      ),
    );
    const parts = new Set<Scalar>();
    this.#steps = nodes.map((node) => {
      if (!isGentle(node, varying) || node.operands.some((operand) => parts.has(operand))) parts.add(node);
      const from = node.operands.map((operand) => places.get(operand)!);
      return {
        node,
        from,
        isPart: parts.has(node),
        isSkipped: !!loopOf(node) && !read.has(node),
        inner: inners.get(node),
      };
    });
    this.hasParts = sharp.length > 0;
    this.#result = places.get(body)!;
  }

  /** On the whole formula. `given` are the bounds on the inputs. */
  whole(given: Interval[]): Interval {
    const known = [...given];
    spend(this.#steps.length * BOUNDS_WORK);
    for (const { node, from } of this.#steps)
      known.push(
        boundsOf(
          node,
          from.map((place) => known[place]),
        ),
      );
    return known[this.#result];
  }

  /** On each part, always in the same order. */
  parts(given: Interval[], parts: Interval[] = []): Interval[] {
    const known = [...given];
    spend(this.#steps.length * BOUNDS_WORK);
    for (const { node, from, isPart, isSkipped, inner } of this.#steps) {
      const operands = from.map((place) => known[place]);
      known.push(isSkipped ? UNKNOWN : boundsOf(node, operands));
      if (isPart) parts.push(known.at(-1)!);
      if (!inner) continue;
      const [start, end, ...read] = operands;
      for (const index of inner.indices?.(start[0], end[0]).map(only) ?? [hull(...start, ...end)])
        inner.bounds.parts([index, ...read], parts);
    }
    return parts;
  }
}

function boundsOf({ operation, value, type }: Scalar, operands: Interval[]): Interval {
  if (typeof operation !== 'string') return operation.bounds(operands);
  if (operation === 'constant' && type !== 'string') return only(value);
  return operands.length ? enclose(operation as Primitive, operands) : UNKNOWN;
}
