import type { Measurements } from '../../../core/geometry/measure.js';
import type { Mesh } from '../../../core/geometry/mesh.js';
import type { ModelPart } from '../../../core/geometry/model-parts.js';
import type { Model, Vec3 } from '../../../core/geometry/types.js';
import { valuesOf } from '../../../core/geometry/values.js';
import { idOf, oncePer } from '../../../core/identity.js';
import type { Values } from '../../../core/params/param.js';
import type { SurfaceSettings } from '../../../core/scene/drawables.js';
import { boundingSphereOf, shapeOf, shapeOfScan } from '../../../core/scene/fit.js';
import type { LoadedModel, Mistake } from '../../../core/scene/loaded-model.js';
import type { MapImages } from '../../../core/scene/material.js';
import type { ShownModel } from '../../../core/scene/placed-model.js';
import { SurfaceNode } from '../../../core/scene/surface-node.js';
import type { Content, ContentHost } from '../../content/content.js';
import { hasMaps, loadMaps, loadModel, type LocalModel } from '../../content/files.js';
import type { Slot } from '../../content/slot.js';
import { SurfaceContent } from '../../content/surface.js';
import { removeAddedParts } from '../../features/parts/added-parts.js';
import { splitMorph } from '../../uniforms.js';
import type { MeshColors } from '../plots/mesh-colors.js';
import { upAxisOf } from '../plots/up-axis.js';
import type { meshParams } from './params.js';
import { Refinements } from './refinements.js';

const TENS: Vec3 = [10, 10, 10];

const needsAssembly = ({ explode, section, ruler, grid, edgeAngle }: Values<typeof meshParams>): boolean =>
  !!(explode || section || ruler || grid) || edgeAngle !== null;

/** Whether a parameter has another file or some code fetched, which should not wait for the model. */
const fetchesMore = (values: Values<typeof meshParams>): boolean =>
  !!(values.texture || values.normalMap || values.vertexShader || values.fragmentShader) ||
  needsAssembly(values) ||
  !!(values.where || values.hiddenCategories || values.warpBy || values.colorBy || values.contours);

const toNotify = new Set<ContentHost>();

function notifySoon(host: ContentHost): void {
  if (!toNotify.size) queueMicrotask(() => toNotify.forEach((each) => (toNotify.delete(each), each.notify())));
  toNotify.add(host);
}

const isModel = (given: Mesh | Model): given is Model => Array.isArray((given as Model).nodes);

/** A parsed model is then shown as a file is: its small meshes are drawn together. */
const asLocal = oncePer((model: Model): LocalModel => ({
  load: async () => (await import('../../../core/geometry/flatten.js')).batched(model),
}));

/** A model from `src`, from code or from a drop: whichever was set last. */
export class MeshContent extends SurfaceContent<
  Values<typeof meshParams> & { fit?: boolean },
  SurfaceNode<ShownModel>
> {
  /** Set once its parts are styled, moved, cut or measured. */
  assembly?: { follow(): void; reset(): void };
  #fromCode: Mesh | Model | null = null;
  #local?: LocalModel;
  #watched?: Mesh;
  #unwatch?: () => void;
  /** The mesh or model that is wanted, and the one that is on show until that is ready. */
  #source?: object;
  #shown?: object;
  readonly #file = this.slot<LoadedModel>('src');
  readonly #images = this.slot<MapImages>(undefined, 'src');
  // A scene may have thousands of these tags, and few of them need any of this.
  #refinements?: Refinements;
  #refusal?: Slot<never>;
  #colors?: Slot<MeshColors>;
  #assembling?: Slot<unknown>;
  readonly #alwaysFit: boolean;

  constructor(host: ContentHost, alwaysFit = false) {
    super(host, new SurfaceNode());
    this.#alwaysFit = alwaysFit;
  }

  get mesh(): Mesh | Model | null {
    return this.#local ? null : this.#fromCode;
  }

  set mesh(mesh: Mesh | Model | null | undefined) {
    // Not instanceof: the class may come from a second copy of the library.
    if (mesh && !isModel(mesh) && typeof mesh.watch !== 'function') {
      throw new TypeError('The mesh property takes a Mesh, a Model from parseModel, or null.');
    }
    this.#fromCode = mesh ?? null;
    if (mesh) this.#local = undefined;
    if (mesh) removeAddedParts(this.tag);
    this.changed();
  }

  get parts(): ModelPart[] {
    const model = this.#present();
    if (!this.node.mesh?.data.parts.length) return structuredClone(model?.parts ?? []);
    const { triangles, min, max } = this.measure();
    return [{ name: '', path: '', triangles, min, max }];
  }

  override measure(): Measurements {
    return structuredClone(this.#present()?.measurements) ?? super.measure();
  }

  get file(): LoadedModel | undefined {
    return this.#file.value;
  }

  /** The axis that is up in the model's own space. */
  get up(): 'y' | 'z' {
    const { up } = this.values;
    return up === 'auto' ? (this.node.model?.model.up ?? 'y') : up;
  }

  /** A scan with no colours is, unless the tag gives it some. */
  get isColoredByHeight(): boolean {
    const { colorBy, color, texture } = this.values;
    const model = this.node.model?.model;
    return !!model?.scan && !model.meshes[0].streams.colors && !(colorBy || color || texture);
  }

  /** The model in the pose of the viewer's clock. */
  #present(): ShownModel['frozen'] | undefined {
    this.flush();
    this.node.advance?.(this.stage?.viewer.time ?? 0, 0);
    const { model } = this.node;
    return (model?.at?.(this.stage?.viewer.time ?? 0) ?? model)?.frozen;
  }

  override valueNames(): string[] {
    const { model, mesh } = this.node;
    const meshes = model?.model.meshes ?? (mesh ? [mesh.data] : []);
    return [...new Set([...meshes.flatMap((each) => Object.keys(valuesOf(each))), ...'xyz'])];
  }

  open(local: LocalModel): void {
    this.#local = local;
    removeAddedParts(this.tag);
    this.changed();
  }

  /** Whether a dropped model stands in for the author's. */
  get showsLocal(): boolean {
    return !!this.#local;
  }

  override reset(): void {
    this.#local = undefined;
    this.assembly?.reset();
    this.changed();
  }

  override markup(): ReturnType<NonNullable<Content['markup']>> {
    const name = this.#local?.name;
    if (name) return { values: { src: encodeURIComponent(name) }, note: `Put ${name} and its files beside the page.` };
    return this.#fromCode ? { note: 'A mesh from code has no markup.' } : undefined;
  }

  override paramChanged(name: string, isNew: boolean): void {
    const replaces = name === 'src' && !!this.values.src && !!(this.#fromCode ?? this.#local);
    if (replaces) [this.#fromCode, this.#local] = [null, undefined];
    // What a reader hid in one model says nothing about the next.
    if (name === 'src' && (isNew || replaces)) removeAddedParts(this.tag);
    if (name === 'animation' && isNew) this.stage?.reframe();
    super.paramChanged(name, isNew || replaces);
  }

  override detach(): void {
    super.detach();
    this.#watch(undefined);
  }

  protected override update(): void {
    if (this.#waitsForFileAlone()) return this.place();
    const lacksAssembly = !this.assembly && needsAssembly(this.values);
    if (lacksAssembly) this.#assembling ??= this.slot();
    this.#assembling?.want(lacksAssembly || undefined, async () => (await import('./assembly.js')).assemblyOf(this));
    super.update();
    this.assembly?.follow();
    const { model, settings } = this.node;
    const isOnLogAxes = this.node.warp(TENS).some((at) => at !== 10);
    if (isOnLogAxes) this.node.model = this.node.mesh = undefined;
    const fault = isOnLogAxes
      ? 'A mesh cannot be drawn on log axes. For a table, use <scene-scatter>.'
      : settings?.hooks?.vertex
        ? model?.mergeFault
        : undefined;
    if (fault) this.#refusal ??= this.slot();
    this.#refusal?.want(fault, (message) => Promise.reject(new RangeError(message)));
  }

  /** Such a tag has nothing to show or to fetch meanwhile, and a scene may have thousands. */
  #waitsForFileAlone(): boolean {
    if (this.#source ?? this.#fromCode ?? this.node.settings) return false;
    if (this.tag.firstElementChild || fetchesMore(this.values)) return false;
    return !this.#wantFile() && this.#file.pending;
  }

  #wantFile(): LoadedModel | undefined {
    const { columns } = this.values;
    const fromCode = this.#fromCode;
    const wanted = this.#local ?? (!fromCode ? this.url('src') : isModel(fromCode) ? asLocal(fromCode) : undefined);
    const name = typeof wanted === 'object' ? `${idOf(wanted)}` : wanted;
    const key = name && columns ? `${name} ${columns}` : name;
    return this.#file.want(key, (_, job) => loadModel(wanted!, job, columns ?? ''), true);
  }

  protected updateShape(): Partial<SurfaceSettings> {
    const { up, fit, pointSize, section, animation, variant, morph, colorBy, contours } = this.values;
    const file = this.#wantFile();
    const given = this.mesh;
    const mesh = given && !isModel(given) ? given : undefined;
    const source = mesh ?? file;
    this.#watch(this.stage && mesh);
    if (source !== this.#source) {
      this.#images.value = undefined;
      // Controls offer what the file has.
      notifySoon(this.host);
    }
    this.#source = source;

    const materials = mesh?.data.parts.map((part) => part.material) ?? file?.model.materials;
    const images = this.#images.want(materials?.some(hasMaps) ? source : undefined, (_, job) =>
      loadMaps(materials!, job),
    );
    if (Refinements.areWanted(this.values, file)) this.#refinements ??= new Refinements(this);
    const waitsForRefinements = this.#refinements?.prepare(file, mesh, !!this.#shown);

    const { node } = this;
    const waitsForImages = this.#images.pending && !images;
    const waitsForAssembly = this.#assembling?.pending && !this.#shown;
    if (!waitsForImages && !waitsForRefinements && !waitsForAssembly) {
      if (source !== this.#shown || !(node.model ?? node.mesh?.vertexCount)) this.stage?.reframe();
      this.#shown = source;
      const mistakes: Mistake[] = [];
      const kept = this.#refinements ? this.#refinements.apply(file) : file;
      node.model = kept?.chosen({ animation, variant, morph: splitMorph(morph) }, mistakes);
      // The model that stands in while another loads is not the one that the attributes speak of.
      this.stage?.loads.setWarnings(this.tag, 'choices', this.#file.pending ? [] : mistakes);
      node.mesh = node.model ? undefined : mesh;
      node.images = images;
    }
    const sphere = node.model?.boundingSphere ?? (node.mesh && boundingSphereOf(node.mesh.data));
    // Where z is up in the world too, `auto` turns nothing.
    const turnFrom = up === 'auto' && upAxisOf(this) === 'z' ? 'y' : this.up;
    const fits = this.#alwaysFit || !!fit;
    if (node.model?.model.scan?.heightScale) node.shape = shapeOfScan(node.model.model, turnFrom, fits);
    else if (sphere) node.shape = shapeOf(sphere, (node.model ?? node.mesh)!.origin, turnFrom, fits);
    const isColored = !!(colorBy || contours || this.colors || this.isColoredByHeight);
    if (isColored) this.#colors ??= this.slot();
    const colors = (this.colors = this.#colors?.want(
      isColored || undefined,
      async () => (this.colors as MeshColors) ?? new (await import('../plots/mesh-colors.js')).MeshColors(this),
    ));
    // A model's edges are found in a worker, once the code for that is here.
    return { pointSize, section, ...(!this.assembly && { edgeAngle: null }), ...colors?.follow() };
  }

  #watch(mesh?: Mesh): void {
    if (mesh === this.#watched) return;
    this.#unwatch?.();
    this.#watched = mesh;
    this.#unwatch = mesh?.watch(() => this.changed());
  }
}
