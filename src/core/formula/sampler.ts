import { lower } from './lower.js';
import { PRIMITIVES, type Primitive } from './primitives.js';
import { constant, inOrder, isConstant, variable, type Scalar } from './scalar.js';
import { FormulaError, type Tree, type Value } from './tree.js';
import { isPoints, mapParts } from './values.js';
import type { Term } from './vectors.js';

/** Samples worked on at a time: few enough that all of a formula's steps stay in the processor's cache. */
const BLOCK = 256;

type Kernel = (out: Float64Array, count: number, a: Float64Array, b: Float64Array, c: Float64Array) => void;

/** One number of a formula, for a block of samples. */
export interface Step {
  out: Float64Array;
  /** A bit for each free variable that it depends on. */
  reads: number;
  run?(count: number): void;
}

// The commonest operations have loops of their own, which an engine compiles to plain arithmetic.
// prettier-ignore
const KERNELS: Record<string, Kernel | undefined> = {
  '+': (out, count, a, b) => { for (let i = 0; i < count; i++) out[i] = a[i] + b[i]; },
  '-': (out, count, a, b) => { for (let i = 0; i < count; i++) out[i] = a[i] - b[i]; },
  '*': (out, count, a, b) => { for (let i = 0; i < count; i++) out[i] = a[i] * b[i]; },
  '/': (out, count, a, b) => { for (let i = 0; i < count; i++) out[i] = a[i] / b[i]; },
  '^2': (out, count, a) => { for (let i = 0; i < count; i++) out[i] = a[i] * a[i]; },
  '^3': (out, count, a) => { for (let i = 0; i < count; i++) out[i] = a[i] * a[i] * a[i]; },
  '^4': (out, count, a) => { for (let i = 0; i < count; i++) out[i] = a[i] * a[i] * (a[i] * a[i]); },
  '?': (out, count, a, b, c) => { for (let i = 0; i < count; i++) out[i] = a[i] ? b[i] : c[i]; },
  sqrt: (out, count, a) => { for (let i = 0; i < count; i++) out[i] = Math.sqrt(a[i]); },
  sin: (out, count, a) => { for (let i = 0; i < count; i++) out[i] = Math.sin(a[i]); },
  cos: (out, count, a) => { for (let i = 0; i < count; i++) out[i] = Math.cos(a[i]); },
};

function kernelOf({ operation, operands }: Scalar): Kernel {
  const apply = PRIMITIVES[operation as Primitive];
  const general: Kernel = (out, count, a, b, c) => {
    if (operands.length === 1) for (let i = 0; i < count; i++) out[i] = apply(a[i], 0, 0);
    else if (operands.length === 2) for (let i = 0; i < count; i++) out[i] = apply(a[i], b[i], 0);
    else for (let i = 0; i < count; i++) out[i] = apply(a[i], b[i], c[i]);
  };
  return KERNELS[operation === '^' ? `^${operands[1].value}` : operation] ?? general;
}

/** Works a formula out over whole arrays of its free variables. Throws a `FormulaError` for a value of the wrong kind. */
export class Sampler {
  readonly inputs: Step[];
  /** The numbers that it gives for each sample. A plot rearranges them to suit itself. */
  outputs: Step[];
  readonly givesVector: boolean;
  readonly #steps: Step[] = [];

  constructor(tree: Tree, free: string[], known: ReadonlyMap<string, Value>) {
    const variables = free.map(() => variable());
    const termOf = (name: string): Term => variables[free.indexOf(name)] ?? mapParts(known.get(name)!, constant);
    const result = lower(tree, { termOf, overSamples: true });
    if (isPoints(result)) throw new FormulaError('a plot cannot use a list of points.', tree.at);
    this.inputs = free.map((_, index) => ({ out: new Float64Array(BLOCK), reads: 1 << Math.min(index, 30) }));
    const steps = new Map(variables.map((node, index) => [node, this.inputs[index]]));
    const stepOf = (node: Scalar): Step => steps.get(node)!;
    for (const node of inOrder([result].flat())) {
      if (isConstant(node)) steps.set(node, this.constant(node.value));
      else if (!steps.has(node)) steps.set(node, this.#step(kernelOf(node), node.operands.map(stepOf)));
    }
    this.givesVector = Array.isArray(result);
    this.outputs = [result].flat().map(stepOf);
  }

  constant(value: number): Step {
    return { out: new Float64Array(BLOCK).fill(value), reads: 0 };
  }

  /** The outputs at scattered samples, given as one array for each free variable. */
  at(columns: (Float64Array | Float32Array)[], count = columns[0].length): Float64Array[] {
    const results = this.outputs.map(() => new Float64Array(count));
    for (let start = 0; start < count; start += BLOCK) {
      const size = Math.min(BLOCK, count - start);
      this.inputs.forEach(({ out }, index) => out.set(columns[index].subarray(start, start + size)));
      for (const step of this.#steps) step.run!(size);
      this.outputs.forEach(({ out }, index) => results[index].set(out.subarray(0, size), start));
    }
    return results;
  }

  /** The outputs at every crossing of the lines, the first varying fastest. From row to row, only what changes is redone. */
  overLattice(lines: Float64Array[]): Float64Array[] {
    const [first, ...others] = lines;
    const rows = others.reduce((product, { length }) => product * length, 1);
    const results = this.outputs.map(() => new Float64Array(first.length * rows));
    for (let start = 0; start < first.length; start += BLOCK) {
      const size = Math.min(BLOCK, first.length - start);
      const blocks = this.outputs.map(({ out }) => out.subarray(0, size));
      this.inputs[0].out.set(first.subarray(start, start + size));
      for (let row = 0; row < rows; row++) {
        let changed = row ? 0 : 1;
        for (let axis = 1, rest = row; axis < lines.length; axis++) {
          const place = rest % lines[axis].length;
          this.inputs[axis].out.fill(lines[axis][place], 0, size);
          changed |= 1 << axis;
          if (place) break;
          rest /= lines[axis].length;
        }
        for (const step of this.#steps) {
          if (!(step.reads & changed)) continue;
          step.run!(step.reads & 1 ? size : 1);
          if (!(step.reads & 1)) step.out.fill(step.out[0], 1, size);
        }
        for (let index = 0; index < blocks.length; index++)
          results[index].set(blocks[index], row * first.length + start);
      }
    }
    return results;
  }

  #step(kernel: Kernel, operands: Step[]): Step {
    const out = new Float64Array(BLOCK);
    const [a, b = a, c = a] = operands.map((operand) => operand.out);
    const reads = operands.reduce((all, operand) => all | operand.reads, 0);
    this.#steps.push({ out, reads, run: (count) => kernel(out, count, a, b, c) });
    return this.#steps.at(-1)!;
  }
}
