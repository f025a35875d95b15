import type { AxesNode } from '../../../core/plot/axes-node.js';
import type { SceneNode } from '../../../core/scene/node.js';

/** The axes that a node stands in. */
export const axesOf = ({ parent }: SceneNode): AxesNode | undefined =>
  parent && ('log' in parent ? (parent as AxesNode) : axesOf(parent));

/** By axis, whether a node's coordinates are to be logarithms. */
export const logOf = (node: SceneNode): boolean[] => axesOf(node)?.log ?? [false, false, false];
