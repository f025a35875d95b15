// The surfaces along which space is cut, so that a condition either holds or fails throughout each piece.
import { areContinuous } from '../formula/continuity.js';
import { apply, constant, inOrder, isConstant, type Scalar } from '../formula/scalar.js';
import { FormulaError } from '../formula/tree.js';

/** Each guide cuts through the whole solid, so a formula with more than this many gets only the first. */
const MOST_GUIDES = 24;
const LOGIC = new Set<Scalar['operation']>(['&&', '||', '!', '?']);
const COMPARISONS = new Set<Scalar['operation']>(['<', '<=', '>', '>=']);

/** As a number: 1 for true, 0 for false, and this for a truth that may be either. */
export const UNSURE = 0.5;

/**
 * It parts the places where its test is true from those where it is false. It is either one of the condition's
 * inequalities, or a _guide_: a crease or a jump within one, or where a square is zero. A part that is thinner than a
 * cell lies round a guide, or between two inequalities.
 */
export interface Cutter {
  test: Scalar;
  /** It is zero on the cut, and negative where the test is true. A test that is no inequality has none. */
  level?: Scalar;
  /** The guides within it, by their places in the list. */
  guides: number[];
  /** Whether faces bend along it. */
  isCrease: boolean;
}

/** The inequalities of a condition, or whatever else stands in their places. */
function leavesOf(condition: Scalar): Scalar[] {
  const parts = new Set([condition]);
  for (const { operation, operands } of parts) {
    if (operation === '==')
      throw new FormulaError('a solid needs inequalities. For part of a surface, give the rest as where.');
    if (LOGIC.has(operation)) for (const operand of operands) parts.add(operand);
  }
  return [...parts].filter((node) => !LOGIC.has(node.operation) && !isConstant(node));
}

interface Guide {
  /** The two numbers that are equal on it. */
  sides: Scalar[];
  kind: 'square' | 'crease' | 'jump';
}

const whereZero = (node: Scalar, kind: Guide['kind']): Guide => ({ sides: [node, constant(0)], kind });
const whereWhole = (node: Scalar): Guide => whereZero(apply('sin', apply('*', node, constant(Math.PI))), 'jump');

function guidesAt({ operation, operands: [a, b] }: Scalar): Guide[] {
  if (operation === 'abs') return [whereZero(a, 'crease')];
  if (operation === 'min' || operation === 'max') return [{ sides: [a, b], kind: 'crease' }];
  if (operation === 'sign') return [whereZero(a, 'jump')];
  if (COMPARISONS.has(operation)) return [{ sides: [a, b], kind: 'jump' }];
  if (operation === 'floor' || operation === 'ceil') return [whereWhole(a)];
  if (operation === 'round') return [whereWhole(apply('+', a, constant(0.5)))];
  if (operation === 'mod' || operation === '%') return [whereWhole(apply('/', a, b))];
  const isSquare = (operation === '^' && b.value > 0 && b.value % 2 === 0) || (operation === '*' && a === b);
  const squared = operation === 'hypot' ? [a, b] : isSquare ? [a] : [];
  return squared
    .filter((node) => !isConstant(node) && node.operation !== 'hypot')
    .map((node) => whereZero(node, 'square'));
}

/** Gives the same number to nodes that are written alike. */
function shapeNumbers(): (root: Scalar) => number {
  const [byNode, byShape] = [new Map<Scalar, number>(), new Map<string, number>()];
  return (root) => {
    for (const node of inOrder([root], byNode).filter((own) => !byNode.has(own))) {
      const { operation, operands, value, id } = node;
      const name = operation === 'variable' || typeof operation !== 'string' ? id : operation;
      const shape = [name, value, ...operands.map((operand) => byNode.get(operand))].join();
      byNode.set(node, byShape.get(shape) ?? byShape.set(shape, byShape.size).size - 1);
    }
    return byNode.get(root)!;
  };
}

/** The cutter that tells whether an inequality holds. */
interface Reading {
  index: number;
  isOpposite: boolean;
}

export class Cutters {
  /** A guide comes before those that it lies within. */
  readonly list: Cutter[] = [];
  readonly #shapeOf = shapeNumbers();
  readonly #byShape = new Map<string, number>();
  /** The condition's nodes, each after its operands, as steps that read the cutters' truths and the earlier results. */
  readonly #steps: ((truths: ArrayLike<number>, results: number[]) => number)[];

  constructor(condition: Scalar) {
    const leaves = leavesOf(condition);
    const guidesByNode = new Map<Scalar, number[]>();
    const guidesIn = (roots: Scalar[]): number[] => inOrder(roots).flatMap((node) => guidesByNode.get(node) ?? []);
    for (const node of inOrder(leaves.flatMap(({ operands }) => operands))) {
      if (this.list.length >= MOST_GUIDES) break;
      guidesByNode.set(
        node,
        guidesAt(node).flatMap((guide) => this.#addGuide(guide, guidesIn(guide.sides))),
      );
    }
    const readings = new Map(leaves.map((leaf) => [leaf, this.#addLeaf(leaf, guidesIn(leaf.operands))]));
    const nodes = inOrder([condition], readings);
    this.#steps = nodes.map((node) => {
      const reading = readings.get(node);
      if (reading) return (truths) => (reading.isOpposite ? 1 - truths[reading.index] : truths[reading.index]);
      const [a, b, c] = node.operands.map((operand) => nodes.indexOf(operand));
      if (node.operation === '&&') return (_, known) => Math.min(known[a], known[b]);
      if (node.operation === '||') return (_, known) => Math.max(known[a], known[b]);
      if (node.operation === '!') return (_, known) => 1 - known[a];
      if (node.operation !== '?') return () => (node.value ? 1 : 0);
      return (_, known) => (known[a] !== UNSURE ? known[known[a] ? b : c] : known[b] === known[c] ? known[b] : UNSURE);
    });
  }

  /** Whether the condition holds, given the truth of each cutter's test. */
  holds(truths: ArrayLike<number>): number {
    const results: number[] = [];
    for (const step of this.#steps) results.push(step(truths, results));
    return results.at(-1)!;
  }

  #addLeaf(leaf: Scalar, guides: number[]): Reading {
    const { operation, operands } = leaf;
    if (COMPARISONS.has(operation))
      return this.#lessThan((operation as string).startsWith('<') ? operands : operands.toReversed(), guides);
    // A test must give 1 or 0, whatever number the leaf is.
    return { index: this.list.push({ test: apply('&&', leaf, leaf), guides, isCrease: false }) - 1, isOpposite: false };
  }

  #addGuide({ sides, kind }: Guide, within: number[]): number[] {
    const { index } = this.#lessThan(sides, within);
    const cutter = this.list[index];
    cutter.isCrease ||= kind !== 'square';
    if (kind !== 'jump') return [index];
    // A cut's vertices lie just on its true side. A second cut puts some on the other, and the wall stands between them.
    return [index, this.list.push({ test: apply('!', cutter.test), guides: [...within, index], isCrease: true }) - 1];
  }

  /** Two cuts along one surface would leave a crack, so inequalities with the same sides share a cutter. */
  #lessThan([less, more]: Scalar[], guides: number[]): Reading {
    const shapes = [less, more].map(this.#shapeOf);
    // Where a side has no value, an inequality and its opposite are both false.
    const opposite = areContinuous([less, more]) ? this.#byShape.get(shapes.toReversed().join()) : undefined;
    if (opposite !== undefined) return { index: opposite, isOpposite: true };
    if (!this.#byShape.has(shapes.join())) {
      this.#byShape.set(shapes.join(), this.list.length);
      this.list.push({ test: apply('<', less, more), level: apply('-', less, more), guides, isCrease: false });
    }
    return { index: this.#byShape.get(shapes.join())!, isOpposite: false };
  }
}
