import { PRIMITIVES } from './primitives.js';
import { inOrder, type Scalar } from './scalar.js';

type Step = (a: number, b: number, c: number) => number;

/** These are worked out in the loop itself, since a call costs many times what they do. */
const INLINE = ['+', '-', '*', '/'];

/** Works a graph out for one set of inputs at a time. Thousands may run in a frame, so each has a few flat arrays. */
export class Program {
  /** The inputs come first. Write them, call `run`, and read the results at the places that `outputs` gives. */
  readonly numbers: number[];
  readonly outputs: number[];
  readonly #steps: Step[] = [];
  /** For each step, its place in `INLINE`, and the places of its result and of three operands. */
  readonly #code: number[] = [];

  constructor(inputs: Scalar[], outputs: Scalar[]) {
    const given = new Set(inputs);
    const others = inOrder(outputs, given).filter((node) => !given.has(node));
    const nodes = [...inputs, ...others];
    const slots = new Map(nodes.map((node, slot) => [node, slot]));
    const numbers = (this.numbers = nodes.map(({ value }) => value));
    this.outputs = outputs.map((node) => slots.get(node)!);
    for (const node of others) {
      const { operation, operands } = node;
      if (operation === 'constant' || operation === 'variable') continue;
      const places = operands.map((operand) => slots.get(operand)!);
      this.#steps.push(
        typeof operation === 'string' ? PRIMITIVES[operation] : () => operation.run(places.map((at) => numbers[at])),
      );
      const isSquare = operation === '^' && operands[1].value === 2;
      const inline = INLINE.indexOf(isSquare ? '*' : (operation as string));
      this.#code.push(inline, slots.get(node)!, places[0], places[isSquare ? 0 : 1] ?? 0, places[2] ?? 0);
    }
  }

  /** The work of one run. */
  get size(): number {
    return this.#steps.length + 1;
  }

  run(): void {
    const { numbers } = this;
    const steps = this.#steps;
    const code = this.#code;
    for (let i = 0, at = 0; i < steps.length; i++, at += 5) {
      const inline = code[at];
      const result = code[at + 1];
      const a = numbers[code[at + 2]];
      const b = numbers[code[at + 3]];
      if (inline === 0) numbers[result] = a + b;
      else if (inline === 1) numbers[result] = a - b;
      else if (inline === 2) numbers[result] = a * b;
      else if (inline === 3) numbers[result] = a / b;
      else numbers[result] = steps[i](a, b, numbers[code[at + 4]]);
    }
  }
}
