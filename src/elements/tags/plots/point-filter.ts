import type { BoundFormula } from '../../../core/formula/sampler.js';
import { metered } from '../../../core/formula/work.js';
import { boundsOf } from '../../../core/geometry/bounds.js';
import { Mesh } from '../../../core/geometry/mesh.js';
import type { Model, ModelMesh } from '../../../core/geometry/types.js';
import { valuesOf } from '../../../core/geometry/values.js';
import { XYZ } from '../../../core/plot/lattice.js';
import { overColumns } from '../../../core/plot/over-columns.js';
import { LoadedModel } from '../../../core/scene/loaded-model.js';
import type { Content } from '../../content/content.js';
import { OpenFormula } from '../../formulas/open-formula.js';
import { splitNames } from '../tables/names.js';
import { column } from './mesh-colors.js';
import { CLASSIFICATION, classNameOf } from './scan-classes.js';
import { aliasesOf } from './value-names.js';
import { warn } from './warn.js';

const isCloud = ({ meshes, nodes }: Model): boolean =>
  meshes.every(({ parts }) => parts.every(({ primitive }) => primitive === 'points')) &&
  nodes.every(({ ranges }) => !ranges);

function filtered(
  mesh: ModelMesh,
  formula: BoundFormula | undefined,
  aliases: Map<string, string>,
  hidden: number[],
): ModelMesh {
  const classes = hidden.length ? valuesOf(mesh)[CLASSIFICATION] : undefined;
  const holds =
    formula &&
    overColumns(formula, [...aliases.keys()], (alias) => ({
      values: column(Mesh.of(mesh), aliases.get(alias)!),
    }));
  const indices = mesh.indices.slice();
  let length = 0;
  const parts = mesh.parts.map((part) => {
    const start = length;
    for (const vertex of mesh.indices.subarray(part.start, part.start + part.count))
      if ((!holds || holds[vertex]) && !(classes && hidden.includes(classes[vertex]))) indices[length++] = vertex;
    return { ...part, start, count: length - start };
  });
  const kept = indices.subarray(0, length);
  // The model keeps its own box, so that the camera holds still.
  const bounds = length ? boundsOf({ positions: mesh.streams.positions, indices: kept }) : mesh.bounds;
  return { ...mesh, indices: kept, bounds, parts: parts.filter(({ count }) => count) };
}

/** Leaves out the points of a cloud for which a mesh tag's `where` is false, and a scan's hidden classes. */
export class PointFilter {
  readonly #content: Content;
  readonly #formula: OpenFormula;
  #last?: { from: [LoadedModel, BoundFormula | undefined, string]; model: LoadedModel };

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
    const listed = splitNames(this.#content.host.values.hiddenCategories as string | null);
    const hidden = model?.scan?.classes.filter((code) => listed.includes(classNameOf(code))) ?? [];
    if (!formula && !hidden.length) return file;
    if (this.#last?.from[0] === file && this.#last!.from[1] === formula && this.#last!.from[2] === hidden.join())
      return this.#last!.model;
    try {
      const meshes = metered(() => model!.meshes.map((mesh) => filtered(mesh, formula, aliases, hidden)));
      return (this.#last = { from: [file!, formula, hidden.join()], model: new LoadedModel({ ...model!, meshes }) })
        .model;
    } catch (error) {
      this.#formula.report(error);
      return file;
    }
  }
}
