import type { Vec3 } from '../../../core/geometry/types.js';
import { ownBounds } from '../../../core/plot/node-bounds.js';
import type { SceneNode } from '../../../core/scene/node.js';

/** The `d` of a section that leaves nothing of a model, and of one that cuts nothing away. */
export function offsetRange(node: SceneNode, normal: Vec3): number[] {
  const { min, max } = ownBounds(node) ?? { min: [-1, -1, -1], max: [1, 1, 1] };
  return [Math.min, Math.max].map((pick) =>
    normal.reduce((sum, part, axis) => sum + pick(part * min[axis], part * max[axis]), 0),
  );
}

/** That fraction of the way through the range, without needless digits. At either end it clears the model. */
export function roundOffset([low, high]: number[], fraction: number): number {
  const decimals = Math.max(0, Math.ceil(3 - Math.log10(high - low || 1)));
  const clearance = fraction <= 0 ? -1 : fraction >= 1 ? 1 : 0;
  return Number((low + (high - low) * fraction + clearance * 10 ** -decimals).toFixed(decimals)) + 0;
}
