import type { Rule } from '../../../core/assembly/arrangement.js';
import type { PartTree } from '../../../core/assembly/part-tree.js';
import { middleOf } from '../../../core/geometry/bounds.js';
import { identity, invert, multiply, translation, type Mat4 } from '../../../core/math.js';
import { attributeName, type Values } from '../../../core/params/param.js';
import type { TextureImage } from '../../../core/scene/material.js';
import { SceneNode } from '../../../core/scene/node.js';
import { didYouMean, nearest } from '../../../core/suggest.js';
import { Content, type ContentHost } from '../../content/content.js';
import { loadTexture } from '../../content/files.js';
import { assemblyOf, type Assembly, type MeshOwner } from '../mesh/assembly.js';
import { warn } from '../plots/warn.js';
import { holderOf, isMeshContent } from './holder.js';
import type { partParams } from './params.js';

/** A wrong name is compared with this many of the model's at most. */
const MOST_COMPARED = 20_000;

/** Stands at the centre of a part, in the model's units and axes, wherever that part has gone. */
export class PartNode extends SceneNode {
  assembly?: Assembly;
  /** Among the model's nodes. */
  part?: number;

  /** From the model at rest, measured from its origin, to the world. */
  carrying(time: number): Mat4 | undefined {
    const { assembly, part } = this;
    const model = assembly?.model?.at(time);
    if (!model || part === undefined || !model.arrangement.tree.wholeBoxes[part]) return undefined;
    const { node } = assembly!.content;
    return multiply(multiply(node.worldMatrix(time), node.shape), model.motion.of(part, model.motion.poseOf(part)));
  }

  override localMatrix(time: number): Mat4 {
    const carrying = this.children.length ? this.carrying(time) : undefined;
    if (!carrying) return identity();
    const centre = middleOf(this.assembly!.model!.arrangement.tree.wholeBoxes[this.part!]!);
    return multiply(multiply(invert(this.parent!.worldMatrix(time)), carrying), translation(centre));
  }

  /** What it holds shows only while its part does. */
  override isShown(): boolean {
    const shown = this.assembly?.model?.arrangement.shownNodes[this.part!];
    return !!shown && this.assembly!.content.node.isShown() && super.isShown();
  }

  override visit(visitor: (node: SceneNode) => void): void {
    if (this.children.length && this.isShown()) super.visit(visitor);
  }
}

export class PartContent extends Content<PartNode, Values<typeof partParams>> {
  readonly #normalMap = this.slot<TextureImage>('normalMap');
  #normal?: TextureImage;

  constructor(host: ContentHost) {
    super(host, new PartNode());
  }

  ruleFor(tree: PartTree): Rule {
    const { name, color, emissive, ...values } = this.values;
    const nodes = name ? tree.match(name) : [];
    [this.node.part] = nodes;
    warn(this, 'name', name ?? '', !nodes.length && this.#mismatch(name ?? '', tree));
    const given = <Name extends keyof typeof values>(...names: Name[]): Partial<Pick<typeof values, Name>> =>
      Object.fromEntries(
        names.filter((each) => this.tag.hasAttribute(attributeName(each))).map((each) => [each, values[each]]),
      ) as never;
    const look = {
      ...given('opacity', 'wireframe', 'edges', 'metalness', 'roughness'),
      ...(color && { color: this.color(color), coloring: undefined }),
      ...(emissive && { emissive: this.color(emissive) }),
      ...(this.#normal && { normal: this.#normal }),
    };
    return {
      nodes,
      look,
      ...given('hidden', 'position', 'rotation'),
      ...(this.host.notFinite?.size && { hidden: true }),
    };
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

  #mismatch(name: string, tree: PartTree): string {
    const names = tree.names.slice(0, MOST_COMPARED);
    const letters = name.replaceAll('*', '');
    const like =
      nearest(letters, names) ??
      names.find((each) => letters && each.toLowerCase().includes(letters.toLowerCase())) ??
      nearest(letters, names, letters.length / 2);
    const advice = names.length ? didYouMean(like && `"${like.slice(0, 80)}"`) : ' Its parts have no names.';
    return `no part of the model matches it.${advice}`;
  }
}
