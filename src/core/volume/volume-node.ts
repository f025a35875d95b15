import type { Bounds, Vec3 } from '../geometry/types.js';
import { column, dot, invert, multiply, transformSphere, type BoundingSphere } from '../math.js';
import type { Coloring } from '../plot/coloring.js';
import type { ClipBox, Draw, DrawList } from '../scene/draw-list.js';
import { SceneNode } from '../scene/node.js';
import { SurfaceNode } from '../scene/surface-node.js';
import type { Volume } from './volume.js';

/** How the voxels themselves are shown. */
export interface VolumeLook {
  volume: Volume;
  mode: 'cloud' | 'max' | 'slices';
  coloring: Coloring<never>;
  density: number;
  opacity: number;
  /** In the node's own space. */
  slice: Vec3;
}

export interface VolumeDraw extends Draw, VolumeLook {
  kind: 'volume';
  /** What lies beyond this plane of the node's own space is cut away. */
  section?: number[];
  clip?: ClipBox;
}

/** A volume's voxels or, as a surface, one of its levels. */
export class VolumeNode extends SurfaceNode {
  look?: VolumeLook;
  bounds: Bounds | undefined = undefined;
  section?: number[];
  /** What the camera takes in, where that is less than the whole box. */
  occupied?: BoundingSphere;
  /** The unit of length that its file names. */
  units?: string;
  /** Where a reader takes hold of the slices. It is no child, since it has nothing to draw. */
  readonly grip = Object.assign(new SceneNode(), { parent: this });

  /** Not the surface alone, so that the camera holds still while the level changes. */
  protected override ownExtent(): BoundingSphere | undefined {
    return this.occupied ?? this.sphere;
  }

  override afterCollect: SurfaceNode['afterCollect'] = (_, batches) => {
    if (!this.section) return;
    const normal = this.section.slice(0, 3) as Vec3;
    const [x, y, z, offset] = [0, 1, 2, 3].map((axis) => dot(normal, column(this.shape, axis)));
    for (const batch of batches) batch.section = [x, y, z, this.section[3] - offset];
  };

  override collect(list: DrawList): void {
    const { look, section } = this;
    if (!look) return super.collect(list);
    multiply(this.world, this.grip.localMatrix(0), this.grip.world);
    // A scale of zero leaves nothing to march through.
    if (!look.opacity || Math.abs(multiply(this.world, invert(this.world))[0] - 1) > 1e-6) return;
    const sphere = transformSphere(this.world, this.sphere!);
    const draw: VolumeDraw = {
      ...look,
      kind: 'volume',
      blended: look.mode !== 'slices' || look.opacity < 1,
      sphere,
      // It veils what is within it, and so comes after that.
      sortBy: sphere,
      nodes: [this],
      section,
      clip: list.clipFor?.(this),
    };
    list.draws.push(draw);
  }
}
