import { toLinear } from '../color.js';
import { emptyBounds, middleOf } from '../geometry/bounds.js';
import type { Bounds } from '../geometry/types.js';
import { identity, isMirroring, multiply, transformSphere, type BoundingSphere } from '../math.js';
import { meshBounds } from '../plot/node-bounds.js';
import type { Batch, DrawList, SolidCopy } from './draw-list.js';
import type { Drawable } from './drawables.js';
import type { Copies, SurfaceNode } from './surface-node.js';

/** Many of one solid, which differ only in place, size and colour. They need no nodes, and are one draw. */
export class SolidCopies implements Copies {
  #round?: { own: Bounds; bounds: Bounds };

  constructor(readonly all: SolidCopy[]) {}

  bounds(node: SurfaceNode): Bounds | undefined {
    const own = meshBounds(node);
    if (!own || !this.all.length) return undefined;
    if (JSON.stringify(own) === JSON.stringify(this.#round?.own)) return this.#round!.bounds;
    const { min, max } = emptyBounds();
    const [x, y, z] = middleOf(own);
    const [width, depth, height] = [own.max[0] - x, own.max[1] - y, own.max[2] - z];
    for (const { matrix: m } of this.all) {
      for (let axis = 0; axis < 3; axis++) {
        const middle = m[axis] * x + m[4 + axis] * y + m[8 + axis] * z + m[12 + axis];
        const half = Math.abs(m[axis]) * width + Math.abs(m[4 + axis]) * depth + Math.abs(m[8 + axis]) * height;
        min[axis] = Math.min(min[axis], middle - half);
        max[axis] = Math.max(max[axis], middle + half);
      }
    }
    return (this.#round = { own, bounds: { min, max } }).bounds;
  }

  extent(node: SurfaceNode): BoundingSphere | undefined {
    const bounds = this.bounds(node);
    if (!bounds) return undefined;
    const centre = middleOf(bounds);
    return { centre, radius: Math.hypot(...centre.map((at, axis) => bounds.max[axis] - at)) };
  }

  collect(list: DrawList, node: SurfaceNode, drawables: Drawable[]): void {
    const extent = this.extent(node);
    if (!extent) return;
    const sphere = transformSphere(node.world, extent);
    const { opacity, lineColor } = node.settings!;
    const [placed, whole] = [identity(), identity()];
    const isMoved = node.world.some((entry, at) => entry !== placed[at]);
    for (const drawable of drawables) {
      const takesColor = !drawable.lines || (drawable.lines === 'wireframe' && !lineColor);
      const colored = { ...drawable, material: { ...drawable.material } };
      const batches: (Batch | undefined)[] = [];
      for (const copy of this.all) {
        multiply(isMoved ? multiply(node.world, copy.matrix, placed) : copy.matrix, node.shape, whole);
        if (copy.color && takesColor) (colored.material.linearColor = toLinear(copy.color))[3] *= opacity;
        const side = +isMirroring(whole);
        const batch = (batches[side] =
          batches[side]?.add(node, whole, sphere, list.origin, colored) ??
          list.addInstance(colored, node, whole, sphere));
        batch.copies[batch.nodes.length - 1] = copy;
      }
    }
  }
}
