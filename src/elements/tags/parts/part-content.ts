import { toHex } from '../../../core/color.js';
import type { Rule } from '../../../core/assembly/arrangement.js';
import type { PartTree } from '../../../core/assembly/part-tree.js';
import { middleOf } from '../../../core/geometry/bounds.js';
import { identity, invert, multiply, translation, type Mat4 } from '../../../core/math.js';
import { attributeName, type Values } from '../../../core/params/param.js';
import type { TextureImage } from '../../../core/scene/material.js';
import { SceneNode } from '../../../core/scene/node.js';
import { Content, type ContentHost } from '../../content/content.js';
import { loadTexture } from '../../content/files.js';
import type { SceneElement } from '../../scene-element.js';
import { assemblyOf, type Assembly, type MeshOwner } from '../mesh/assembly.js';
import { warn } from '../plots/warn.js';
import { holderOf, isMeshContent } from '../../viewer/tree.js';
import { matchOf, mixedPart } from './match.js';
import type { partParams } from './params.js';

/** Stands at the centre of a part, in the model's units and axes, wherever that part has gone. */
export class PartNode extends SceneNode {
  assembly?: Assembly;
  /** What its tag said when the model was last arranged. */
  rule?: Rule;

  /** Among the model's nodes. */
  get part(): number | undefined {
    return this.rule?.nodes[0];
  }

  /** From the model at rest, measured from its origin, to the world. */
  carrying(time: number): Mat4 | undefined {
    const { assembly, part } = this;
    const model = assembly?.model?.at(time);
    if (!model || part === undefined || !model.arrangement.tree.wholeBoxes[part]) return undefined;
    const { node } = assembly!.content;
    return multiply(multiply(node.worldMatrix(time), node.shape), model.motion.of(part, model.motion.poseOf(part)));
  }

  override localMatrix(time: number): Mat4 {
    const world = this.children.length ? this.#seat(time) : undefined;
    return world ? multiply(invert(this.parent!.worldMatrix(time)), world) : identity();
  }

  /** Not by way of its parent, which would double the work with each link of a chain. */
  override worldMatrix(time: number): Mat4 {
    return this.#seat(time) ?? this.parent!.worldMatrix(time);
  }

  /** What it holds shows only while its part does, even where the part that carries it is hidden. */
  override isShown(): boolean {
    const shown = this.assembly?.model?.arrangement.shownNodes[this.part!];
    let { parent } = this;
    while (parent instanceof PartNode) parent = parent.parent;
    return !!shown && this.assembly!.content.node.isShown() && (parent?.isShown() ?? true);
  }

  override visit(visitor: (node: SceneNode) => void): void {
    const children = this.isShown() ? this.children : this.children.filter((child) => child instanceof PartNode);
    if (children.length) visitor(this);
    for (const child of children) child.visit(visitor);
  }

  #seat(time: number): Mat4 | undefined {
    const carrying = this.carrying(time);
    const box = carrying && this.assembly!.model!.arrangement.tree.wholeBoxes[this.part!];
    return box && multiply(carrying, translation(middleOf(box)));
  }
}

export class PartContent extends Content<PartNode, Values<typeof partParams>> {
  readonly #normalMap = this.slot<TextureImage>('normalMap');
  readonly #textureFile = this.slot<TextureImage>('texture');
  #normal?: TextureImage;
  #texture?: TextureImage;
  /** The `rotation` attribute, as of the last rule. */
  #turn?: string | null;

  constructor(host: ContentHost) {
    super(host, new PartNode());
  }

  /** What the file gives the first material that it matches, so that a swatch of that colour shows as chosen. */
  get fileColor(): string | undefined {
    const [name] = this.node.rule?.materials ?? [];
    const color = this.node.assembly?.model?.model.materials.find((each) => name && each.name === name)?.color;
    return color && toHex([...color, 1]);
  }

  ruleFor(tree: PartTree): Rule {
    const { name, material, color, emissive, pivot, ...values } = this.values;
    const { nodes, materials, problems } = matchOf(tree, name, material);
    const { layers } = this.tag as SceneElement;
    const isGiven = (each: string): boolean => this.tag.hasAttribute(attributeName(each)) || layers.isOverridden(each);
    const given = <Name extends keyof typeof values>(...names: Name[]): Partial<Pick<typeof values, Name>> =>
      Object.fromEntries(names.filter(isGiven).map((each) => [each, values[each]])) as never;
    const look = {
      ...given('opacity', 'wireframe', 'edges', 'metalness', 'roughness'),
      ...(color && { color: this.color(color), coloring: undefined }),
      ...(emissive && { emissive: this.color(emissive) }),
      ...(this.#texture && { texture: this.#texture, coloring: undefined }),
      ...(this.#normal && { normal: this.#normal }),
    };
    const moves = isGiven('position') || isGiven('rotation');
    // A material is all over the model, so to colour it must not tie all that has it to the part outside.
    const outer =
      name || moves ? holderOf(this, (each) => each instanceof PartContent || isMeshContent(each)) : undefined;
    // The labels of this part stay while the outer one is hidden.
    if (outer instanceof PartContent) (outer.tag as SceneElement).overruleHidden();
    warn(this, 'name', name ?? '', problems.name);
    warn(this, 'material', material ?? '', problems.material ?? (moves && !name && mixedPart(tree, nodes, materials)));
    this.#keepInView();
    this.host.notify();
    return (this.node.rule = {
      nodes,
      materials,
      look,
      pivot: pivot ?? undefined,
      holder: outer instanceof PartContent ? outer.node.rule : undefined,
      ...given('hidden', 'position', 'rotation'),
      ...(this.host.notFinite?.size && { hidden: true }),
    });
  }

  /** A part may swing out of the picture, so the camera backs away, under a slider's drag too. */
  #keepInView(): void {
    const turn = this.tag.getAttribute('rotation');
    const hasTurned = this.#turn !== undefined && turn !== this.#turn;
    this.#turn = turn;
    if (!hasTurned || !this.values.pivot || this.host.formulas?.has('rotation')) return;
    this.stage?.framing.changed('release');
    this.stage?.framing.changed('arrangement');
  }

  /** An attribute counts by being there, even if its value is no new one. */
  override paramChanged(name: string): void {
    super.paramChanged(name, false);
    this.changed();
  }

  override detach(): void {
    super.detach();
    this.#join(undefined);
  }

  protected override update(): void {
    this.#normal = this.#normalMap.want(this.url('normalMap'), loadTexture);
    this.#texture = this.#textureFile.want(this.url('texture'), loadTexture);
    const mesh = holderOf(this, isMeshContent);
    const stray = !mesh && 'a scene-part must be inside a mesh-viewer or a scene-mesh.';
    warn(this, 'name', this.values.name ?? '', stray, 'place');
    this.#join(mesh && assemblyOf(mesh as MeshOwner));
  }

  #join(assembly: Assembly | undefined): void {
    this.node.assembly?.parts.delete(this);
    this.node.assembly?.rulesChanged();
    this.node.assembly = assembly;
    assembly?.parts.add(this);
    assembly?.rulesChanged();
  }
}
