import type { Bounds, ModelMesh } from '../geometry/types.js';
import { oncePer } from '../identity.js';
import { multiply, transformSphere, type BoundingSphere, type Mat4 } from '../math.js';
import { Batch, INSTANCE_WIDTH, type DrawList } from './draw-list.js';
import type { SceneNode } from './node.js';
import type { ShownModel } from './placed-model.js';
import type { SurfaceNode } from './surface-node.js';

/** The row of a matrix that gives a point's height. */
type Row = number[];

/** At this time, no spin of a round number of degrees has come full circle. */
const ODD_TIME = Math.SQRT1_2;

const rowOf = (matrix: Mat4, axis: number): Row => [0, 4, 8, 12].map((at) => matrix[at + axis]);

const lowestCorner = (row: Row, { min, max }: Bounds): number =>
  min.reduce((sum, least, axis) => sum + Math.min(row[axis] * least, row[axis] * max[axis]), row[3]);

const lastScanOf = oncePer<ModelMesh, { direction?: string; lowest: number }>(() => ({ lowest: 0 }));

/** The vertices are read again only when the mesh is tilted. */
function lowestVertex([x, y, z, shift]: Row, mesh: ModelMesh): number {
  const scan = lastScanOf(mesh);
  const direction = [x, y, z].join();
  if (direction !== scan.direction) {
    const { positions } = mesh.streams;
    let lowest = Infinity;
    for (const index of mesh.indices) {
      lowest = Math.min(lowest, x * positions[index * 3] + y * positions[index * 3 + 1] + z * positions[index * 3 + 2]);
    }
    Object.assign(scan, { direction, lowest });
  }
  return scan.lowest + shift;
}

/** Round the outermost of a node and its parents whose spin changes heights, if there is one. */
function tumblingSphere(node: SceneNode, axis: number): BoundingSphere | undefined {
  const { parent } = node;
  if (!parent) return undefined;
  const outer = tumblingSphere(parent, axis);
  if (outer || !node.transform.spin.some(Boolean)) return outer;
  const [before, after] = [0, ODD_TIME].map((time) => rowOf(node.worldMatrix(time), axis));
  const tumbles = before.some((value, at) => Math.abs(value - after[at]) > 1e-9);
  return tumbles ? transformSphere(parent.world, node.extent()!) : undefined;
}

/** The least height along `axis` that the meshes reach, at any moment of their spins and clips. */
export function floorOf({ draws, origin, extent }: DrawList, axis: number): number {
  const bottomOf = ({ centre, radius }: BoundingSphere): number => centre[axis] - radius;
  let lowest = Infinity;
  for (const batch of draws) {
    if (!(batch instanceof Batch)) continue;
    const { mesh, material, shape, pose } = batch.drawable;
    if (material.noShadow || material.shading === 'bulb') continue;
    (batch.nodes as SurfaceNode<ShownModel>[]).forEach((node, index) => {
      // A cloth has no lowest point that lasts.
      if (node.advance) return;
      const tumbling = tumblingSphere(node, axis);
      if (!tumbling && bottomOf(batch.spheres[index]) >= lowest) return;
      const placing = rowOf(multiply(node.world, node.shape), axis);
      const own = [...batch.instances.subarray(index * INSTANCE_WIDTH + axis * 4).subarray(0, 4)];
      own[3] += origin[axis];
      let height: number;
      if (tumbling) height = bottomOf(tumbling);
      else if (pose || node.model?.duration || node.model?.hasMoved) height = lowestCorner(placing, node.model!.bounds);
      else height = lowestVertex(shape ? placing : own, mesh.data);
      lowest = Math.min(lowest, height);
    });
  }
  return lowest < Infinity ? lowest : bottomOf(extent);
}
