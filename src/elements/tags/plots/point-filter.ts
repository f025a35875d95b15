import type { BoundFormula } from '../../../core/formula/sampler.js';
import { metered } from '../../../core/formula/work.js';
import { Mesh } from '../../../core/geometry/mesh.js';
import type { Model, ModelMesh } from '../../../core/geometry/types.js';
import { valuesOf } from '../../../core/geometry/values.js';
import { XYZ } from '../../../core/plot/lattice.js';
import { overColumns } from '../../../core/plot/over-columns.js';
import { LoadedModel } from '../../../core/scene/loaded-model.js';
import type { Content } from '../../content/content.js';
import { OpenFormula } from '../../formulas/open-formula.js';
import { column } from './mesh-colors.js';
import { aliasesOf } from './value-names.js';
import { warn } from './warn.js';

const isCloud = ({ meshes, nodes }: Model): boolean =>
  meshes.every(({ parts }) => parts.every(({ primitive }) => primitive === 'points')) &&
  nodes.every(({ ranges }) => !ranges);

function filtered(mesh: ModelMesh, formula: BoundFormula, aliases: Map<string, string>): ModelMesh {
  const holds = overColumns(formula, [...aliases.keys()], (alias) => ({
    values: column(Mesh.of(mesh), aliases.get(alias)!),
  }));
  const indices = mesh.indices.slice();
  let length = 0;
  const parts = mesh.parts.map((part) => {
    const start = length;
    for (const vertex of mesh.indices.subarray(part.start, part.start + part.count))
      if (holds[vertex]) indices[length++] = vertex;
    return { ...part, start, count: length - start };
  });
  return { ...mesh, indices: indices.subarray(0, length), parts: parts.filter(({ count }) => count) };
}

/** Leaves out the points of a cloud for which a mesh tag's `where` is false. */
export class PointFilter {
  readonly #content: Content;
  readonly #formula: OpenFormula;
  #last?: { from: [LoadedModel, BoundFormula]; model: LoadedModel };

  constructor(content: Content) {
    this.#content = content;
    this.#formula = new OpenFormula(content, 'where', false);
  }

  apply(file: LoadedModel | undefined): LoadedModel | undefined {
    const text = (this.#content.host.values.where as string | null)?.trim();
    const model = file?.source;
    const applies = !!text && !!model && isCloud(model);
    warn(
      this.#content,
      'where',
      text ?? '',
      !!text && !!model && !applies && 'it chooses among the points of a cloud, and this model has faces or lines.',
    );
    const names = applies
      ? model.meshes.flatMap((mesh) => [...Object.keys(valuesOf(mesh)), ...(mesh.otherColumns?.axes ?? [])])
      : [];
    const aliases = aliasesOf([...new Set([...names, ...XYZ])]);
    const formula = this.#formula.want(applies ? text : null, [...aliases.keys()]);
    if (!formula) return file;
    if (this.#last?.from[0] === file && this.#last!.from[1] === formula) return this.#last!.model;
    try {
      const meshes = metered(() => model!.meshes.map((mesh) => filtered(mesh, formula, aliases)));
      return (this.#last = { from: [file!, formula], model: new LoadedModel({ ...model!, meshes }) }).model;
    } catch (error) {
      this.#formula.report(error);
      return file;
    }
  }
}
