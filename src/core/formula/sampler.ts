import { atOnce, type Sliced } from '../sliced.js';
import { constantOf } from './compile.js';
import { lower } from './lower.js';
import { PRIMITIVES, type Primitive } from './primitives.js';
import { apply, constant, inOrder, isConstant, variable, type Routine, type Scalar } from './scalar.js';
import { scopeOf, type Bindings } from './scope.js';
import { FormulaError, type Tree } from './tree.js';
import { asSingle, isPoints } from './values.js';
import type { Term } from './vectors.js';
import { spend } from './work.js';

/** A formula, with what all its names but the free ones mean. */
export interface BoundFormula {
  tree: Tree;
  known: Bindings;
}

/** The limit on samples covers a formula of this many steps. Only functions and derivatives make longer ones. */
const USUAL_STEPS = 2000;
/** Samples worked on at a time: few enough that all of a formula's steps stay in the processor's cache. */
const BLOCK = 256;
/** Steps, each over one block, between two chances to pause. */
const STEPS_IN_A_SLICE = 500;

type Kernel = (out: Float64Array, count: number, a: Float64Array, b: Float64Array, c: Float64Array) => void;

/** One number of a formula, for a block of samples. */
export interface Step {
  node: Scalar;
  out: Float64Array;
  /** A bit for each free variable that it depends on. */
  reads: number;
  run?(count: number): void;
  /** In place of `run` for a sum or an integral, where a single sample may take long. */
  runSlowly?(count: number): Sliced;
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

function* runRoutine(routine: Routine, operands: Step[], out: Float64Array, count: number): Sliced {
  for (let i = 0; i < count; i++) {
    out[i] = routine.run(operands.map((operand) => operand.out[i]));
    yield;
  }
}

function kernelOf(operation: Primitive, operands: Scalar[]): Kernel {
  const apply = PRIMITIVES[operation];
  const general: Kernel = (out, count, a, b, c) => {
    if (operands.length === 1) for (let i = 0; i < count; i++) out[i] = apply(a[i], 0, 0);
    else if (operands.length === 2) for (let i = 0; i < count; i++) out[i] = apply(a[i], b[i], 0);
    else for (let i = 0; i < count; i++) out[i] = apply(a[i], b[i], c[i]);
  };
  return KERNELS[operation === '^' ? `^${operands[1].value}` : operation] ?? general;
}

export interface SamplerOptions {
  /** For each free variable whose range depends on the others, its two ends. */
  ends?: (BoundFormula[] | undefined)[];
  /** The free variables that are text, whose inputs are what `codeOf` gives. */
  texts?: string[];
}

/** Works a formula out over whole arrays of its free variables. Throws a `FormulaError` for a value of the wrong kind. */
export class Sampler {
  readonly inputs: Step[];
  /** The numbers that it gives for each sample. A plot rearranges them to suit itself. */
  outputs: Step[];
  readonly givesVector: boolean;
  /** The free variables by name. One whose ends are formulas is not its input, which runs from 0 to 1. */
  readonly variables = new Map<string, Step>();
  readonly #steps: Step[] = [];
  readonly #stepsByNode = new Map<Scalar, Step>();
  /** The number that stands for each text in the arrays. */
  readonly #codes = new Map<unknown, number>();

  constructor(tree: Tree, free: string[], known: Bindings, { ends = [], texts = [] }: SamplerOptions = {}) {
    this.inputs = free.map((name, index) => {
      const step = {
        node: variable(texts.includes(name) ? 'string' : 'number'),
        out: new Float64Array(BLOCK),
        reads: 1 << Math.min(index, 30),
      };
      this.#stepsByNode.set(step.node, step);
      this.variables.set(name, step);
      return step;
    });
    ends.forEach((own, index) => {
      const pair = own?.map((end) => asSingle(this.lower(end)));
      if (pair) this.variables.set(free[index], this.stepOf(apply('mix', ...pair, this.inputs[index].node)));
    });
    const result = this.lower({ tree, known });
    if (isPoints(result)) throw new FormulaError('a plot cannot use a list of points.', tree.at);
    if (!Array.isArray(result) && result.type === 'string') throw new FormulaError('a plot cannot use text.', tree.at);
    this.givesVector = Array.isArray(result);
    this.outputs = [result].flat().map((node) => this.stepOf(node));
  }

  /** Another formula of the free variables, and of `more` names. */
  lower({ tree, known }: BoundFormula, more: [string, Step][] = []): Term {
    const locals = new Map([...more, ...this.variables].map(([name, { node }]) => [name, node]));
    return lower(tree, scopeOf({ termOf: constantOf, overSamples: true }, known, locals));
  }

  /** The step that gives a node of the free variables. It is added, if it is new. */
  stepOf(root: Scalar): Step {
    const steps = this.#stepsByNode;
    const nodes = inOrder([root], steps).filter((node) => !steps.has(node));
    if (nodes.length > USUAL_STEPS) spend(nodes.length * BLOCK * 4);
    for (const node of nodes) steps.set(node, isConstant(node) ? this.#constantStep(node) : this.#step(node));
    return steps.get(root)!;
  }

  constant(value: number): Step {
    return this.stepOf(constant(value));
  }

  codeOf(text: unknown): number {
    return this.#codes.get(text) ?? this.#codes.set(text, this.#codes.size).size - 1;
  }

  /** The outputs at scattered samples, given as one array for each free variable. */
  at(columns: (Float64Array | Float32Array)[], outputs = this.outputs): Float64Array[] {
    return atOnce(this.sample(columns, outputs));
  }

  /** As `at`, in slices. */
  *sample(columns: (Float64Array | Float32Array)[], outputs = this.outputs): Sliced<Float64Array[]> {
    const count = columns[0].length;
    this.#charge(count);
    const steps = outputs === this.outputs ? this.#steps : this.#stepsFor(outputs);
    const results = outputs.map(() => new Float64Array(count));
    for (let start = 0; start < count; start += BLOCK) {
      const size = Math.min(BLOCK, count - start);
      this.inputs.forEach(({ out }, index) => out.set(columns[index].subarray(start, start + size)));
      for (const step of steps) {
        if (step.run) step.run(size);
        else yield* step.runSlowly!(size);
      }
      outputs.forEach(({ out }, index) => results[index].set(out.subarray(0, size), start));
      yield;
    }
    return results;
  }

  /** The outputs at every crossing of the lines, the first varying fastest. From row to row, only what changes is redone. */
  *overLattice(lines: Float64Array[], wanted = this.outputs): Sliced<Float64Array[]> {
    const [first, ...others] = lines;
    const rows = others.reduce((product, { length }) => product * length, 1);
    this.#charge(first.length * rows);
    // Outputs that are the same step share one array.
    const outputs = [...new Set(wanted)];
    const results = outputs.map(() => new Float64Array(first.length * rows));
    for (let start = 0, sincePause = 0; start < first.length; start += BLOCK) {
      const size = Math.min(BLOCK, first.length - start);
      const blocks = outputs.map(({ out }) => out.subarray(0, size));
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
          const count = step.reads & 1 ? size : 1;
          if (step.run) step.run(count);
          else yield* step.runSlowly!(count);
          if (!(step.reads & 1)) step.out.fill(step.out[0], 1, size);
        }
        for (let index = 0; index < blocks.length; index++)
          results[index].set(blocks[index], row * first.length + start);
        if ((sincePause += this.#steps.length + 1) < STEPS_IN_A_SLICE) continue;
        sincePause = 0;
        yield;
      }
    }
    return wanted.map((step) => results[outputs.indexOf(step)]);
  }

  #stepsFor(outputs: Step[]): Step[] {
    const nodes = inOrder(outputs.map(({ node }) => node));
    return nodes.filter(({ operands }) => operands.length).map((node) => this.#stepsByNode.get(node)!);
  }

  #charge(samples: number): void {
    spend(Math.max(this.#steps.length - USUAL_STEPS, 0) * samples);
  }

  #constantStep(node: Scalar): Step {
    const value = node.type === 'string' ? this.codeOf(node.value) : node.value;
    return { node, out: new Float64Array(BLOCK).fill(value), reads: 0 };
  }

  #step(node: Scalar): Step {
    const { operation } = node;
    const operands = node.operands.map((operand) => this.#stepsByNode.get(operand)!);
    const out = new Float64Array(BLOCK);
    const reads = operands.reduce((all, operand) => all | operand.reads, 0);
    if (typeof operation === 'string') {
      const kernel = kernelOf(operation as Primitive, node.operands);
      const [a, b = a, c = a] = operands.map((operand) => operand.out);
      this.#steps.push({ node, out, reads, run: (count) => kernel(out, count, a, b, c) });
    } else this.#steps.push({ node, out, reads, runSlowly: (count) => runRoutine(operation, operands, out, count) });
    return this.#steps.at(-1)!;
  }
}
