import { parse } from '../formula/parse.js';
import { Sampler } from '../formula/sampler.js';
import { FormulaError, namesIn, type Tree } from '../formula/tree.js';
import { XYZ, type Span } from './lattice.js';
import type { PlotMesh } from './plot-mesh.js';
import { givePoints, type BoundFormula } from './sampled.js';
import { latticeSurface } from './lattice-surface.js';

/** The axis along which a height over these variables runs, if they are two of x, y and z. */
export function heightAxis(names: string[]): string | undefined {
  const others = XYZ.filter((name) => !names.includes(name));
  return names.length === 2 && others.length === 1 ? others[0] : undefined;
}

/** Whether a text, given with no range, is an equation other than z = f(x, y). */
export function isEquation(text: string): boolean {
  try {
    return !!differenceOf(parse(text)) && !/^\s*z\s*=[^z]*$/.test(text);
  } catch {
    return false;
  }
}

/** `f` of `z = f`, or else the whole tree. */
function withoutName(tree: Tree, name?: string): Tree {
  const isNamed =
    tree.type === 'binary' && tree.operator === '==' && tree.left.type === 'name' && tree.left.name === name;
  return isNamed ? tree.right : tree;
}

/** What is zero where an equation holds, and negative where an inequality does; nothing for any other formula. */
export function differenceOf(tree: Tree): Tree | undefined {
  if (tree.type !== 'binary' || !/^(==|[<>]=?)$/.test(tree.operator)) return undefined;
  const [left, right] = tree.operator.startsWith('>') ? [tree.right, tree.left] : [tree.left, tree.right];
  return { ...tree, operator: '-', left, right };
}

/** A height or a parametric surface. */
export function surfaceOver({ tree: whole, known }: BoundFormula, spans: Span[]): PlotMesh {
  if (spans.length !== 2) throw new FormulaError('range must name two variables or, for an equation, x, y and z.');
  const names = spans.map(({ name }) => name);
  const height = heightAxis(names);
  const tree = withoutName(whole, height);
  if ((tree.type === 'binary' && tree.operator === '==') || (tree !== whole && namesIn(tree).has(height!))) {
    throw new FormulaError('an equation needs a range for each of x, y and z.');
  }
  const sampler = new Sampler(tree, names, known);
  if (sampler.givesVector) {
    givePoints(sampler);
    return latticeSurface(sampler, spans, true);
  }
  if (!height)
    throw new FormulaError(
      `over ${names.join(' and ')} it must be a point (x, y, z). A height needs two of x, y and z.`,
    );
  // In this order of its variables, the surface faces up its third axis.
  if (names[0] !== XYZ[(XYZ.indexOf(height) + 1) % 3]) return surfaceOver({ tree, known }, spans.toReversed());
  const { inputs, outputs } = sampler;
  sampler.outputs = [...XYZ.map((name) => inputs[names.indexOf(name)] ?? outputs[0]), ...inputs];
  return latticeSurface(sampler, spans, false);
}
