import { columnsOf } from '../../../core/cells/columns.js';
import { Sampler, type BoundFormula } from '../../../core/formula/sampler.js';
import { FormulaError, namesIn, type Tree } from '../../../core/formula/tree.js';
import { metered } from '../../../core/formula/work.js';
import { modelOf } from '../../../core/geometry/model.js';
import type { Model } from '../../../core/geometry/types.js';
import { valuesOf, type Values } from '../../../core/geometry/values.js';
import { displaced, warpedMesh } from '../../../core/geometry/warp.js';
import { idOf } from '../../../core/identity.js';
import { XYZ } from '../../../core/plot/lattice.js';
import { isCut } from '../../../core/scene/drawables.js';
import type { LoadedModel } from '../../../core/scene/loaded-model.js';
import { steadyModel } from '../../../core/scene/steady-model.js';
import type { Content } from '../../content/content.js';
import { OpenFormula } from '../../formulas/open-formula.js';
import { column } from '../plots/mesh-colors.js';
import { aliasesOf, quoteParts } from '../plots/value-names.js';
import { warn } from '../plots/warn.js';

type Aliases = Map<string, string>;

/** The tree with the name of each vector replaced by its parts. One with two parts lies in the plane. */
function withVectors(tree: Tree, aliases: Aliases): Tree {
  return JSON.parse(JSON.stringify(tree), (_, node: Tree | null): unknown => {
    if (node?.type !== 'name' || !aliases.has(node.name) || !aliases.has(`${aliases.get(node.name)}.x`)) return node;
    const { at } = node;
    const names = XYZ.map((axis) => `${aliases.get(node.name)}.${axis}`);
    return {
      type: 'list',
      at,
      items: names.map((name) => (aliases.has(name) ? { type: 'name', at, name } : { type: 'number', at, value: 0 })),
    };
  }) as Tree;
}

function warped(file: LoadedModel, formula: BoundFormula, aliases: Aliases, withInside: boolean): Model {
  const tree = withVectors(formula.tree, aliases);
  const used = [...namesIn(tree).keys()].filter((name) => aliases.has(name));
  // A formula that reads nothing still needs to know how many vertices there are.
  const free = used.length ? used : ['x'];
  const sampler = new Sampler(tree, free, formula.known);
  if (sampler.outputs.length !== 3)
    throw new FormulaError('a vector of three is needed, such as 10 U or (0, 0, height).');
  const offsets = (read: (name: string) => Values): Float64Array[] =>
    sampler.at(free.map((name) => read(aliases.get(name)!)));

  const { model, meshes } = file.merged();
  const { grid } = file.model;
  const ofCells = grid && free.find((name) => columnsOf(grid)[1].has(aliases.get(name)!));
  if (ofCells)
    throw new FormulaError(`${ofCells} is a value of cells, which would tear them apart. Use a value of points.`);
  const mesh = warpedMesh(
    model.meshes[0],
    offsets((name) => column(meshes[0], name)),
  );
  const points =
    grid &&
    withInside &&
    displaced(
      grid.points,
      offsets((name) => columnsOf(grid)[0].column(name)),
    );
  return { ...model, meshes: [mesh], bounds: modelOf(mesh).bounds, grid: points ? { ...grid, points } : undefined };
}

/** Adds a mesh tag's `warp-by` to each position. */
export class Warp {
  readonly #content: Content;
  readonly #formula: OpenFormula;
  #last?: { key: string; model: LoadedModel };

  constructor(content: Content) {
    this.#content = content;
    this.#formula = new OpenFormula(content, 'warp-by');
  }

  apply(file: LoadedModel | undefined): LoadedModel | undefined {
    const values = this.#content.host.values as { warpBy: string | null; section: number[] | null };
    const text = values.warpBy?.trim() ?? '';
    const fault =
      text &&
      file &&
      (file.source.rig ? 'a model with clips, skins or morph targets cannot be warped.' : file.mergeFault);
    warn(this.#content, 'warp-by', text, fault || false);
    const names = [...new Set([...(file?.model.meshes.flatMap((mesh) => Object.keys(valuesOf(mesh))) ?? []), ...XYZ])];
    const aliases = aliasesOf(names);
    const written = names.includes(text) ? `\`${text}\`` : quoteParts(text, names);
    const formula = this.#formula.want(text && file && !fault ? written : null, [...aliases.keys()]);
    if (!formula || !file) return file;
    // Only a section needs the points inside, which may be far more than those of the surface.
    const key = [idOf(file), idOf(formula), isCut(values)].join();
    if (key === this.#last?.key) return this.#last.model;
    try {
      const model = steadyModel(
        metered(() => warped(file, formula, aliases, isCut(values))),
        file,
      );
      return (this.#last = { key, model }).model;
    } catch (error) {
      this.#formula.report(error);
      return file;
    }
  }
}
