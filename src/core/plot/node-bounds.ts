import { boundsOf } from '../geometry/bounds.js';
import type { Bounds, ModelMesh, Vec3 } from '../geometry/types.js';
import { oncePer } from '../identity.js';
import { transformPoint, type BoundingSphere, type Mat4 } from '../math.js';
import { boundsOfMarks, type MarkNode } from '../scene/mark-node.js';
import type { SceneNode } from '../scene/node.js';
import type { ShownModel } from '../scene/placed-model.js';
import { SurfaceNode } from '../scene/surface-node.js';

/** A node that knows its own box, or that it counts for none. */
export interface Bounded {
  bounds: Bounds | undefined;
}

export const boundsRound = (points: Vec3[]): Bounds | undefined => boundsOfMarks([{ points }]);

export const unite = (all: (Bounds | undefined)[]): Bounds | undefined =>
  boundsRound(all.flatMap((bounds) => (bounds ? [bounds.min, bounds.max] : [])));

export const cornersOf = ({ min, max }: Bounds): Vec3[] =>
  Array.from({ length: 8 }, (_, index) => min.map((low, axis) => ((index >> axis) & 1 ? max[axis] : low)) as Vec3);

export const transformBounds = (matrix: Mat4, bounds?: Bounds): Bounds | undefined =>
  bounds && boundsRound(cornersOf(bounds).map((corner) => transformPoint(matrix, corner)));

const cubeRound = (sphere?: BoundingSphere): Bounds | undefined =>
  sphere && boundsRound([-1, 1].map((side) => sphere.centre.map((at) => at + side * sphere.radius) as Vec3));

const boundsOfMesh = oncePer(
  ({ bounds, streams: { positions }, indices }: ModelMesh) => bounds ?? boundsOf({ positions, indices }),
);

export function meshBounds(node: SurfaceNode): Bounds | undefined {
  const { shape, model, mesh } = node as SurfaceNode<ShownModel>;
  return transformBounds(shape, model?.bounds ?? (mesh?.data.parts.length ? boundsOfMesh(mesh.data) : undefined));
}

/** In the node's own space, without its children. */
export function ownBounds(
  node: SceneNode & Partial<Bounded & Pick<MarkNode, 'marks' | 'marksBounds'>>,
): Bounds | undefined {
  if ('bounds' in node) return node.bounds;
  if (node.marks) return node.marksBounds;
  if (!(node instanceof SurfaceNode)) return cubeRound(node['ownExtent']?.());
  const surface = node as SurfaceNode;
  return surface.copies ? surface.copies.bounds(surface) : meshBounds(surface);
}

/** The box round these nodes and all below them, in their parent's space. `counts` can leave some out. */
export function boundsOfAll(nodes: SceneNode[], counts?: (node: SceneNode) => boolean): Bounds | undefined {
  return unite(
    nodes.map((node) => {
      if (node.transform.hidden) return undefined;
      const own = unite([counts?.(node) === false ? undefined : ownBounds(node), boundsOfAll(node.children, counts)]);
      return own && node.transform.spin.some(Boolean)
        ? cubeRound(node.extent())
        : transformBounds(node.localMatrix(0), own);
    }),
  );
}
