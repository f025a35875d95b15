import { enclose, UNKNOWN, type Interval } from './intervals.js';
import type { Primitive } from './primitives.js';
import { inOrder, isConstant, type Scalar } from './scalar.js';
import { spend } from './work.js';

/** A sum or an integral. */
export interface LoopBody {
  /** Its index, and then the nodes of its body that stand for its operands after the two ends. */
  inputs: Scalar[];
  body: Scalar;
}

const GENTLE = new Set<Scalar['operation']>(['constant', '+', '-', '*', 'sqrt', 'sin', 'cos', 'hypot', 'abs', 'log']);
const GENTLE_POWER = 8;

/** Whether an operation makes no spike of operands that have none. */
function isGentle({ operation, operands: [, second] }: Scalar): boolean {
  if (operation === '/') return isConstant(second);
  if (operation === '^') return isConstant(second) && second.value >= 0 && second.value <= GENTLE_POWER;
  return GENTLE.has(operation) || typeof operation !== 'string';
}

/** Bounds on the parts of a loop's body that may have a spike, and on those of the loops within it. */
export class PartBounds {
  readonly hasParts: boolean;
  readonly #steps: { node: Scalar; from: number[]; isPart: boolean; inner?: PartBounds }[];

  constructor({ inputs, body }: LoopBody, loopOf: (node: Scalar) => LoopBody | undefined) {
    const given = new Set(inputs);
    const nodes = inOrder([body], given).filter((node) => !given.has(node));
    const places = new Map([...inputs, ...nodes].map((node, place) => [node, place]));
    const parts = new Set<Scalar>();
    this.#steps = nodes.map((node) => {
      if (!isGentle(node) || node.operands.some((operand) => parts.has(operand))) parts.add(node);
      const loop = loopOf(node);
      const from = node.operands.map((operand) => places.get(operand)!);
      return { node, from, isPart: parts.has(node), inner: loop && new PartBounds(loop, loopOf) };
    });
    this.hasParts = this.#steps.some(({ isPart, inner }) => isPart || inner?.hasParts);
  }

  /** `given` are the bounds on the inputs. */
  within(given: Interval[], parts: Interval[] = []): Interval[] {
    const known = [...given];
    for (const { node, from, isPart, inner } of this.#steps) {
      const { operation, value, type } = node;
      const operands = from.map((place) => known[place]);
      if (operation === 'constant' && type !== 'string') known.push([value, value]);
      else
        known.push(
          operands.length && typeof operation === 'string' ? enclose(operation as Primitive, operands) : UNKNOWN,
        );
      if (isPart) parts.push(known.at(-1)!);
      if (!inner?.hasParts) continue;
      const [start, end, ...read] = operands;
      inner.within([[Math.min(start[0], end[0]), Math.max(start[1], end[1])], ...read], parts);
    }
    spend(this.#steps.length);
    return parts;
  }
}
