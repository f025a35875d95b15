import { skim } from '../formula/parse.js';
import { FormulaError, namesIn, type Tree } from '../formula/tree.js';
import type { Sliced } from '../sliced.js';
import { XYZ, type Span } from './lattice.js';
import type { PlotMesh } from './plot-mesh.js';
import { finishRows, givePoints, samplerOver, type PlotFormula } from './sampled.js';
import { latticeSurface } from './lattice-surface.js';

/** The axis along which a height over these variables runs, if they are two of x, y and z. */
export function heightAxis(names: string[]): string | undefined {
  const others = XYZ.filter((name) => !names.includes(name));
  return names.length === 2 && others.length === 1 ? others[0] : undefined;
}

/** Whether a text, given with no range, is a condition, or an equation other than z = f(x, y). */
export function isEquation(text: string): boolean {
  const tree = skim(text);
  const operator = tree && 'operator' in tree ? tree.operator : '';
  return (tree?.type === 'chain' || /^(==|[<>]=?|&&|\|\||!)$/.test(operator)) && !/^\s*z\s*=[^z]*$/.test(text);
}

/** `f` of `z = f`, or else the whole tree. */
function withoutName(tree: Tree, name?: string): Tree {
  const isNamed =
    tree.type === 'binary' && tree.operator === '==' && tree.left.type === 'name' && tree.left.name === name;
  return isNamed ? tree.right : tree;
}

/** A height or a parametric surface. */
export function surfaceOver(formula: PlotFormula, spans: Span[]): Sliced<PlotMesh> {
  const { tree: whole, known } = formula;
  if (spans.length !== 2) throw new FormulaError('range must name two variables or, for an equation, x, y and z.');
  const names = spans.map(({ name }) => name);
  const height = heightAxis(names);
  const tree = withoutName(whole, height);
  if ((tree.type === 'binary' && tree.operator === '==') || (tree !== whole && namesIn(tree).has(height!))) {
    throw new FormulaError('an equation needs a range for each of x, y and z.');
  }
  const sampler = samplerOver({ tree, known }, spans);
  if (sampler.givesVector) {
    givePoints(sampler);
    finishRows(sampler, formula);
    return latticeSurface(sampler, spans, true);
  }
  if (!height)
    throw new FormulaError(
      `over ${names.join(' and ')} it must be a point (x, y, z). A height needs two of x, y and z.`,
    );
  // In this order of its variables, the surface faces up its third axis.
  if (names[0] !== XYZ[(XYZ.indexOf(height) + 1) % 3]) return surfaceOver({ ...formula, tree }, spans.toReversed());
  const { inputs, outputs, variables } = sampler;
  sampler.outputs = [...XYZ.map((name) => variables.get(name) ?? outputs[0]), ...inputs];
  finishRows(sampler, formula);
  return latticeSurface(sampler, spans, false);
}
