import { Arrangement, type Rule } from '../../../core/assembly/arrangement.js';
import { AssembledModel } from '../../../core/assembly/assembled-model.js';
import { Cut } from '../../../core/assembly/cut.js';
import { GroundGrid } from '../../../core/assembly/ground-grid.js';
import { treeOf, type PartTree } from '../../../core/assembly/part-tree.js';
import { drawnForm } from '../../../core/assembly/pieces.js';
import type { Rgba } from '../../../core/color.js';
import { ALL_EDGES, keepEdges, knownEdges } from '../../../core/geometry/feature-edges.js';
import { modelOf } from '../../../core/geometry/model.js';
import type { ModelMesh, Vec3 } from '../../../core/geometry/types.js';
import { idOf, oncePer } from '../../../core/identity.js';
import {
  dot,
  invert,
  multiply,
  transformPoint,
  transformSphere,
  type BoundingSphere,
  type Mat4,
} from '../../../core/math.js';
import type { Values } from '../../../core/params/param.js';
import type { Batch, DrawList } from '../../../core/scene/draw-list.js';
import { isCut, type SurfaceSettings } from '../../../core/scene/drawables.js';
import { placeModel, type ShownModel } from '../../../core/scene/placed-model.js';
import type { SurfaceNode } from '../../../core/scene/surface-node.js';
import type { Content } from '../../content/content.js';
import type { Slot } from '../../content/slot.js';
import type { meshParams } from './params.js';

/** A point within this fraction of the model's radius of a section's plane lies on it. */
const ON_PLANE = 2e-3;
const HIGHLIGHT: Rgba = [1, 0.62, 0.1, 1];

/** What an assembly needs of a mesh tag's content. */
export type MeshOwner = Content<SurfaceNode<ShownModel>> & {
  readonly up?: 'y' | 'z';
  assembly?: { follow(): void; reset(): void };
};

/** A `<scene-part>`. */
export interface RuleSource {
  ruleFor(tree: PartTree): Rule;
}

/** A mesh from code is drawn as it is, and is a model only to what measures it. */
const asModel = oncePer((data: ModelMesh) => {
  const placed = placeModel(modelOf(data));
  return new AssembledModel(placed, new Arrangement(treeOf(placed.model), []), 0);
});

/** Gives a mesh tag's node its arranged model, its section and its grid. */
export class Assembly {
  readonly content: MeshOwner;
  readonly parts = new Set<Content & RuleSource>();
  /** Called when the reader's edits are taken back. */
  readonly resets = new Set<() => void>();
  grid?: GroundGrid;
  readonly #edges: Slot<unknown>;
  #arrangement?: Arrangement;
  #rulesChanged = true;
  #highlighted?: number;
  /** What is on show, and stays so while the edges of what comes next are being found. */
  #shown?: { model?: AssembledModel; settings: SurfaceSettings; shape: Mat4 };
  #base?: ShownModel;
  #cut?: { of: object; cut: Cut };
  #gridKey?: string;

  constructor(content: MeshOwner) {
    this.content = content;
    this.#edges = content.slot();
    content.node.afterCollect = (...collected) => this.#collect(...collected);
    content.changed();
  }

  get values(): Values<typeof meshParams> {
    return this.content.host.values as Values<typeof meshParams>;
  }

  /** As it is on show. */
  get model(): AssembledModel | undefined {
    const { model, mesh } = this.content.node;
    if (model) return model instanceof AssembledModel ? model : undefined;
    return mesh?.data.parts.length ? asModel(mesh.data) : undefined;
  }

  /** From the model, measured from its origin, to the world of the last picture. */
  get placing(): Mat4 {
    return multiply(this.content.node.world, this.content.node.shape);
  }

  get units(): string {
    return this.values.units ?? this.model?.model.units ?? '';
  }

  /** Whether the section removes a point of the world. A point on the cut face stays. */
  cutsAway(world: Vec3): boolean {
    const { model, content, values } = this;
    if (!model || !isCut(values)) return false;
    const [x, y, z, offset] = values.section!;
    const beyond = (dot([x, y, z], transformPoint(invert(content.node.world), world)) - offset) / Math.hypot(x, y, z);
    return beyond > ON_PLANE * transformSphere(content.node.shape, model.boundingSphere).radius;
  }

  /** Whether a point of the model at rest, which shows at `world`, lies on a part that is hidden or cut away there. */
  hasRemoved(point: Vec3, world: Vec3, rider: object): boolean {
    const { model } = this;
    const isCutAway = this.cutsAway(world);
    if (!model || (!isCutAway && model.arrangement.isPlain)) return false;
    const node = model.nodeUnder(point, rider);
    return node !== undefined && (isCutAway || !!model.arrangement.styles[node].hidden);
  }

  highlight(node: number | undefined): void {
    if (node === this.#highlighted) return;
    this.#highlighted = node;
    this.rulesChanged();
  }

  rulesChanged(): void {
    this.#rulesChanged = true;
    this.content.changed();
  }

  reset(): void {
    for (const reset of this.resets) reset();
  }

  /** Runs after the content has set the node. */
  follow(): void {
    const { content } = this;
    const { node, stage } = content;
    const { explode, ruler, grid } = this.values;
    const { settings } = node;
    // Where the content is waiting for something, it has left the node's model as it was.
    const base = (this.#base = node.model instanceof AssembledModel ? this.#base : node.model);
    const model = base && new AssembledModel(base, this.#arrange(treeOf(base.model)), explode);
    if (!settings) return;
    if (this.#lacksEdges(model, settings)) {
      Object.assign(node, this.#shown ?? { model: undefined });
      return;
    }
    if (stage && model && this.#shown?.model && this.#shown.model.motion.explode !== explode) {
      // The parts would leave the picture, so the camera follows, under a slider's drag too.
      stage.framing.changed('release');
      stage.framing.changed('arrangement');
    }
    node.model = model;
    this.#shown = { model, settings, shape: node.shape };
    this.#cut = undefined;
    this.#updateGrid();
    content.drafted = ruler || grid || isCut(settings);
  }

  #arrange(tree: PartTree): Arrangement {
    if (!this.#rulesChanged && tree === this.#arrangement?.tree) return this.#arrangement;
    if (tree !== this.#arrangement?.tree) this.#highlighted = undefined;
    this.#rulesChanged = false;
    // The stage has its contents in the order of their tags.
    const inOrder = [...(this.content.stage?.contents ?? [])] as (Content & RuleSource)[];
    const rules = inOrder.filter((content) => this.parts.has(content)).map((part) => part.ruleFor(tree));
    if (this.#highlighted !== undefined) {
      rules.push({ nodes: [this.#highlighted], look: { color: HIGHLIGHT, texture: undefined, coloring: undefined } });
    }
    return (this.#arrangement = new Arrangement(tree, rules));
  }

  /** Has a worker find the edges that the model needs, and says whether any are still to come. */
  #lacksEdges(model: AssembledModel | undefined, settings: SurfaceSettings): boolean {
    const looks = [settings, ...(model?.arrangement.rules.map(({ look }) => look) ?? [])];
    const hasLines = looks.some((look) => look?.edges || look?.wireframe);
    const degrees = settings.edgeAngle ?? (model?.isPlain ? undefined : ALL_EDGES);
    const drawn = model && hasLines && degrees !== undefined ? drawnForm(model.base, settings) : undefined;
    const meshes = drawn?.meshes.map(({ data }) => data) ?? [];
    const isLacking = meshes.some((data) => !knownEdges(data).has(degrees!));
    this.#edges.want(isLacking ? `${idOf(meshes[0])} ${degrees}` : undefined, async (_, { signal }) => {
      const { edgesInWorker } = await import('../../../load/models.js');
      const found = await edgesInWorker({ ...drawn!.model, meshes }, degrees!, signal);
      found.forEach((edges, mesh) => keepEdges(meshes[mesh], degrees!, edges));
    });
    return isLacking && !this.#edges.error;
  }

  #updateGrid(): void {
    const { up } = this.content;
    const model = this.values.grid ? this.model : undefined;
    const key = model && JSON.stringify([idOf(model.model), model.bounds, up]);
    if (key !== this.#gridKey) this.grid = model && new GroundGrid(model, up === 'z' ? 2 : 1);
    this.#gridKey = key;
  }

  #collect(list: DrawList, batches: Batch[], sphere: BoundingSphere): void {
    const { content, grid, placing } = this;
    const node = content.node as SurfaceNode<AssembledModel>;
    const settings = node.settings!;
    if (node.model?.arrangement.rules.some(({ look }) => look?.edges))
      list.widestEdge = Math.max(list.widestEdge, settings.lineWidth);
    for (const lines of grid?.lines ?? []) {
      const batch = list.addInstance(lines, node, placing, transformSphere(placing, grid!.sphere));
      // Under whatever is transparent, when seen from above.
      batch.sortBy = { centre: batch.sphere.centre, radius: -batch.sphere.radius };
    }
    if (!isCut(settings)) return;
    const of = node.model ?? node.mesh!.data;
    if (this.#cut?.of !== of) this.#cut = { of, cut: new Cut(node, content.color(this.values.sectionColor)) };
    this.#cut.cut.collect(list, batches, sphere);
  }
}

export const assemblyOf = (content: MeshOwner): Assembly => (content.assembly ??= new Assembly(content)) as Assembly;
