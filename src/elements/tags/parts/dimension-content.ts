import type { Vec3 } from '../../../core/geometry/types.js';
import { distance, subtract, transformPoint, type BoundingSphere } from '../../../core/math.js';
import type { Values } from '../../../core/params/param.js';
import { sphereRound } from '../../../core/scene/fit.js';
import { SceneNode } from '../../../core/scene/node.js';
import { Content, type ContentHost } from '../../content/content.js';
import { assemblyOf, type Assembly, type MeshOwner } from '../mesh/assembly.js';
import { holderOf, isMeshContent } from '../../viewer/tree.js';
import type { dimensionParams } from './params.js';
import type { PartNode } from './part-content.js';

class DimensionNode extends SceneNode {
  sphere?: BoundingSphere;

  protected override ownExtent(): BoundingSphere | undefined {
    return this.sphere;
  }
}

/** It draws nothing: the viewer draws its line over the picture. */
export class DimensionContent extends Content<DimensionNode, Values<typeof dimensionParams>> {
  override drafted = true;
  /** Of the mesh tag that it is in. */
  assembly?: Assembly;
  readonly #riders = [{}, {}];

  constructor(host: ContentHost) {
    super(host, new DimensionNode());
  }

  get length(): number {
    return distance(this.values.from, this.values.to);
  }

  /** In the world, while it shows. */
  endsAt(time: number): Vec3[] | undefined {
    const { assembly, node } = this;
    const ends = [this.values.from, this.values.to];
    if (!node.isShown()) return undefined;
    if (!assembly) return ends.map((end) => transformPoint(node.world, end));
    const { model, placing } = assembly;
    if (!model || !assembly.content.node.isShown()) return undefined;
    const part = holderOf(this, ({ node }) => 'carrying' in node)?.node as PartNode | undefined;
    const carrying = part?.carrying(time);
    const shown = ends.flatMap((end, index): Vec3[] => {
      const [point, rider] = [subtract(end, model.origin), this.#riders[index]];
      const world = carrying ? transformPoint(carrying, point) : transformPoint(placing, model.carry(point, rider));
      // Inside a `<scene-part>`, only that part counts, and it shows.
      const isRemoved = (!carrying || assembly.cutsAway(world)) && assembly.hasRemoved(point, world, rider);
      return isRemoved ? [] : [world];
    });
    return shown.length === ends.length ? shown : undefined;
  }

  protected override update(): void {
    super.update();
    const mesh = holderOf(this, isMeshContent);
    this.assembly = mesh && assemblyOf(mesh as MeshOwner);
    this.node.sphere = mesh ? undefined : sphereRound({ min: this.values.from, max: this.values.to });
  }
}
