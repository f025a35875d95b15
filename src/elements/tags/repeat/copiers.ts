// The three ways in which a repeat copies a tag.
import { toHex, type Rgba } from '../../../core/color.js';
import { asColor } from '../../../core/formula/colors.js';
import type { Value } from '../../../core/formula/tree.js';
import { isFinite } from '../../../core/formula/values.js';
import type { Vec3 } from '../../../core/geometry/types.js';
import { identity, type Mat4 } from '../../../core/math.js';
import type { SolidCopy } from '../../../core/scene/draw-list.js';
import { NO_TRANSFORM, SceneNode, type Transform } from '../../../core/scene/node.js';
import { SolidCopies } from '../../../core/scene/solid-copies.js';
import type { SurfaceNode } from '../../../core/scene/surface-node.js';
import type { Content } from '../../content/content.js';
import { cloneInScope } from '../../formulas/clone.js';
import type { FormulaTag } from '../../formulas/host.js';
import { setOpenFormulas } from '../../formulas/open-formula.js';
import { plant } from '../../viewer/tree.js';
import { CopyHost, type CopySource } from './copy-host.js';
import type { Plan, Template, Varying } from './plan.js';

/** Keeps the copies of one tag in step with a repeat. */
export interface Copier {
  /** For each copy, in steps. */
  readonly work: number;
  /** Of each copy. */
  readonly labels: number;
  /** Called first in each pass. True if the scene's tree must be gathered again. */
  resize(count: number): boolean;
  /** Called for each copy, while the plan's names have its values. */
  take(index: number): void;
  /** Called last in each pass. */
  finish(): void;
  /** Adds the copies to the tree. `parentOf` gives the node that each belongs under. */
  plant(parentOf: (index: number) => SceneNode, found: Set<Content>): void;
}

export interface CopierContext {
  plan: Plan;
  source: CopySource;
  /** Where the copies of labels go. */
  labels: ShadowRoot;
}

/** The work of keeping up a solid's instance, a tag's content, and a content that has formulas of its own. */
const [INSTANCE_WORK, CONTENT_WORK, OPEN_WORK] = [50, 200, 5000];

const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);

const valueOf = (plan: Plan, { formulas, combine, fit }: Varying): unknown =>
  fit ? plan.resultOf(formulas[0], fit) : combine(formulas.map((formula) => plan.resultOf(formula)));

/** Gives each copy a content of its own, which suits any tag. */
class ContentCopier implements Copier {
  readonly work: number;
  readonly labels: number;
  readonly #template: Template;
  readonly #context: CopierContext;
  readonly #children: Copier[];
  readonly #hosts: CopyHost[] = [];
  readonly #hasOwnFormulas: boolean;
  #copies = 0;

  constructor(template: Template, context: CopierContext) {
    const { tag, children } = template;
    [this.#template, this.#context] = [template, context];
    this.#children = children.map((child) => copierOf(child, context));
    this.#hasOwnFormulas = 'range' in tag.table || !!tag.values.colorBy;
    this.work = (this.#hasOwnFormulas ? OPEN_WORK : CONTENT_WORK) + sum(this.#children.map(({ work }) => work));
    this.labels = +!!tag.values.label + sum(this.#children.map(({ labels }) => labels));
  }

  resize(count: number): boolean {
    const [hosts, { tag }, { source }] = [this.#hosts, this.#template, this.#context];
    const isResized = count !== hosts.length;
    for (const host of hosts.splice(count)) setOpenFormulas(host, []);
    // Their share of the limit on work has changed.
    if (this.#hasOwnFormulas && source.copies !== this.#copies) for (const { content } of hosts) content!.changed();
    this.#copies = source.copies;
    while (hosts.length < count) {
      const host = new CopyHost(tag, source, hosts.length);
      host.content = tag.content!.copyFor(host);
      hosts.push(host);
    }
    return this.#children.map((child) => child.resize(count)).includes(true) || isResized;
  }

  take(index: number): void {
    const { varying } = this.#template;
    for (const each of varying) this.#hosts[index].setComputed(each.name, valueOf(this.#context.plan, each));
    for (const child of this.#children) child.take(index);
  }

  finish(): void {
    for (const child of this.#children) child.finish();
  }

  plant(parentOf: (index: number) => SceneNode, found: Set<Content>): void {
    this.#hosts.forEach(({ content }, index) => {
      plant(content!, parentOf(index), found);
      content!.plantCopies?.(found);
    });
    for (const child of this.#children) child.plant((index) => this.#hosts[index].content!.node, found);
  }
}

/** A label is HTML, so each copy is an element. */
class LabelCopier implements Copier {
  readonly work = OPEN_WORK;
  readonly labels = 1;
  readonly #clones: FormulaTag[] = [];

  constructor(
    readonly tag: FormulaTag,
    readonly context: CopierContext,
  ) {}

  resize(count: number): boolean {
    const [clones, { source, labels }] = [this.#clones, this.context];
    const isResized = count !== clones.length;
    for (const clone of clones.splice(count)) clone.remove();
    while (clones.length < count)
      clones.push(labels.appendChild(cloneInScope(this.tag, { scope: source.scopeOf(clones.length) })));
    return isResized;
  }

  take(): void {}

  finish(): void {}

  plant(parentOf: (index: number) => SceneNode, found: Set<Content>): void {
    this.#clones.forEach(({ content }, index) => plant(content!, parentOf(index), found));
  }
}

/** For each solid, the attribute that stretches it along x, y and z. */
const SIZES: Record<string, (string | undefined)[] | undefined> = {
  'scene-box': ['size', 'size', 'size'],
  'scene-sphere': ['radius', 'radius', 'radius'],
  'scene-cylinder': ['radius', 'height', 'radius'],
  'scene-cone': ['radius', 'height', 'radius'],
  'scene-plane': ['width', undefined, 'depth'],
  'scene-torus': [],
  'scene-polygon': [],
};

/** Whether the copies of a tag differ only in what an instance of a draw can hold. */
function isInstanced({ tag, varying, children }: Template): boolean {
  const sizes = SIZES[tag.localName];
  const { spin, vertexShader, fragmentShader } = tag.values as Record<string, unknown> & Transform;
  const isOwn = ({ name }: Varying): boolean =>
    name === 'color' || (name in NO_TRANSFORM && name !== 'spin') || !!sizes!.includes(name);
  // Cloth collides only with solids that have nodes of their own.
  const meetsCloth = !!tag.closest('scene-viewer')?.querySelector('scene-cloth');
  const hasHooks = !!(vertexShader || fragmentShader || tag.querySelector('script'));
  return !!sizes && !children.length && !hasHooks && !spin.some(Boolean) && !meetsCloth && varying.every(isOwn);
}

/** Gives all the copies of a solid one content, of unit size, and each of them only a matrix and a colour. */
class InstanceCopier implements Copier {
  readonly work = INSTANCE_WORK;
  readonly labels = 0;
  readonly #template: Template;
  readonly #plan: Plan;
  readonly #host: CopyHost;
  /** The attributes of the copy that is being taken. */
  readonly #values: Record<string, unknown>;
  readonly #placer = new SceneNode();
  readonly #sizes: (string | undefined)[];
  /** Whether the copies differ in their axes. If not, `#unmoved` has the axes of all. */
  readonly #isTurned: boolean;
  readonly #unmoved: Mat4;
  readonly #taken: SolidCopy[] = [];
  #count = 0;
  #copies = new SolidCopies([]);

  constructor(template: Template, { plan, source }: CopierContext) {
    const { tag, varying } = template;
    [this.#template, this.#plan] = [template, plan];
    const host = (this.#host = new CopyHost(tag, source, -1));
    this.#values = { ...tag.values };
    this.#placer.transform = this.#values as unknown as Transform;
    this.#sizes = SIZES[tag.localName]!.map((size) => varying.find(({ name }) => name === size)?.name);
    this.#isTurned = varying.some(({ name }) => ['rotation', 'scale', 'basis'].includes(name));
    this.#unmoved = this.#placer.localMatrix(0);
    Object.assign(host.values, NO_TRANSFORM);
    for (const size of this.#sizes) if (size) host.values[size] = size === 'size' ? [1, 1, 1] : 1;
    host.content = tag.content!.copyFor(host);
  }

  resize(): boolean {
    this.#count = 0;
    return false;
  }

  take(index: number): void {
    const values = this.#values;
    let color: Rgba | undefined;
    for (const each of this.#template.varying) {
      const value =
        each.name === 'color'
          ? (color = this.#plan.resultOf(each.formulas[0], finiteColor))
          : valueOf(this.#plan, each);
      if (value === undefined) return;
      values[each.name] = value;
    }
    if (values.hidden) return;
    // Each pass writes over the copies of the last, since making them anew would be most of its work.
    const copy = (this.#taken[this.#count++] ??= { index, frame: identity(), matrix: identity() });
    const { frame, matrix } = copy;
    copy.index = index;
    copy.color = color;
    const turned = this.#isTurned ? this.#placer.localMatrix(0) : this.#unmoved;
    const position = values.position as Vec3;
    for (let axis = 0; axis < 3; axis++) {
      const name = this.#sizes[axis];
      const size = name ? (values[name] as number | Vec3) : 1;
      const stretch = typeof size === 'number' ? size : size[axis];
      for (let at = axis * 4; at < axis * 4 + 3; at++) matrix[at] = (frame[at] = turned[at]) * stretch;
      matrix[12 + axis] = frame[12 + axis] = position[axis];
    }
  }

  finish(): void {
    const host = this.#host;
    this.#taken.length = this.#count;
    this.#copies = new SolidCopies(this.#taken);
    // One copy that can be seen through makes the whole draw a blended one.
    const alpha = this.#taken.reduce((least, { color }) => Math.min(least, color?.[3] ?? 1), 1);
    if (this.#taken[0]?.color) host.setComputed('color', toHex([1, 1, 1, alpha]));
    (host.content!.node as SurfaceNode).copies = this.#copies;
  }

  plant(parentOf: (index: number) => SceneNode, found: Set<Content>): void {
    const content = this.#host.content!;
    (content.node as SurfaceNode).copies = this.#copies;
    plant(content, parentOf(0), found);
  }
}

const finiteColor = (value: Value): Rgba | undefined => (isFinite(value) ? asColor(value) : undefined);

/** `isOutermost` says that the tag stands directly in the repeat, so that all its copies have one parent. */
export function copierOf(template: Template, context: CopierContext, isOutermost = false): Copier {
  if (template.tag.localName === 'scene-label') return new LabelCopier(template.tag, context);
  return isOutermost && isInstanced(template)
    ? new InstanceCopier(template, context)
    : new ContentCopier(template, context);
}
