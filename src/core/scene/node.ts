import type { Vec3 } from '../geometry/types.js';
import {
  encloseSpheres,
  identity,
  multiply,
  RADIANS,
  transformSphere,
  type BoundingSphere,
  type Mat4,
} from '../math.js';

export interface Transform {
  position: Vec3;
  rotation: Vec3;
  scale: Vec3;
  /** Where the unit x, y and z go, before all else. */
  basis?: Vec3[] | null;
  spin: Vec3;
  hidden: boolean;
}

export const NO_TRANSFORM: Transform = {
  position: [0, 0, 0],
  rotation: [0, 0, 0],
  scale: [1, 1, 1],
  basis: null,
  spin: [0, 0, 0],
  hidden: false,
};

const isZero = (vector: Vec3): boolean => !vector[0] && !vector[1] && !vector[2];

/** The node and all that it is in, innermost first. */
export const ancestorsOf = (node?: SceneNode): SceneNode[] => (node ? [node, ...ancestorsOf(node.parent)] : []);

/** A place in the scene's tree. As it stands it is a group; subclasses add something to draw. */
export class SceneNode {
  transform = NO_TRANSFORM;
  /** How much of it shows while a step hides or shows it. Its labels go by this, and its shapes by their opacity. */
  fade = 1;
  parent?: SceneNode;
  children: SceneNode[] = [];
  /** Own space to world space, as of the last draw list. */
  readonly world: Mat4 = identity();

  /** Whether the picture of this node depends on the time. */
  get moves(): boolean {
    return this.#spins;
  }

  /** The time that shows it best in a still. */
  get stillTime(): number {
    return 0;
  }

  get #spins(): boolean {
    return !isZero(this.transform.spin);
  }

  /** Runs a simulation towards `time` for about that long; true once it is there. */
  advance?(time: number, budgetMs: number): boolean;

  /** From the numbers that a child's tag gives to this node's own space, or back. They differ within log axes. */
  warp(point: Vec3, isInverse?: boolean): Vec3 {
    return this.parent?.warp(point, isInverse) ?? point;
  }

  /** What the camera should take in, in the node's own space. */
  protected ownExtent?(): BoundingSphere | undefined;

  /** Own space to the parent's: the basis, scale, turn about x, then y, then z, and move. */
  localMatrix(time: number): Mat4 {
    const { basis } = this.transform;
    const matrix = this.#scaledAndTurned(time);
    return basis ? multiply(matrix, [...basis[0], 0, ...basis[1], 0, ...basis[2], 0, 0, 0, 0, 1]) : matrix;
  }

  #scaledAndTurned(time: number): Mat4 {
    const { position, rotation, scale, spin } = this.transform;
    // Most objects are not turned, and a scene may move thousands in a frame.
    if (isZero(rotation) && isZero(spin))
      return [scale[0], 0, 0, 0, 0, scale[1], 0, 0, 0, 0, scale[2], 0, position[0], position[1], position[2], 1];
    const angle = (axis: number): number => (rotation[axis] + spin[axis] * time) * RADIANS;
    const [sx, sy, sz] = [Math.sin(angle(0)), Math.sin(angle(1)), Math.sin(angle(2))];
    const [cx, cy, cz] = [Math.cos(angle(0)), Math.cos(angle(1)), Math.cos(angle(2))];
    const [x, y, z] = scale;
    // prettier-ignore
    return [
      x * cy * cz, x * cy * sz, x * -sy, 0,
      y * (sx * sy * cz - cx * sz), y * (sx * sy * sz + cx * cz), y * sx * cy, 0,
      z * (cx * sy * cz + sx * sz), z * (cx * sy * sz - sx * cz), z * cx * cy, 0,
      position[0], position[1], position[2], 1,
    ];
  }

  worldMatrix(time: number): Mat4 {
    return this.parent ? multiply(this.parent.worldMatrix(time), this.localMatrix(time)) : this.localMatrix(time);
  }

  /** A sphere in the parent's space that holds this node and its children at any time. */
  extent(): BoundingSphere | undefined {
    if (this.transform.hidden) return undefined;
    let own = this.ownExtent?.();
    if (this.children.length) {
      own = encloseSpheres([own, ...this.children.map((child) => child.extent())].filter((sphere) => !!sphere));
    }
    if (!own) return undefined;
    const sphere = transformSphere(this.localMatrix(0), own);
    if (!this.#spins) return sphere;
    // Spin about y alone keeps the height, so the sphere need not sink to the node's origin.
    const { position, spin, rotation } = this.transform;
    const level = !spin[0] && !spin[2] && !rotation[2];
    const centre: Vec3 = [position[0], level ? sphere.centre[1] : position[1], position[2]];
    return { centre, radius: sphere.radius + Math.hypot(...centre.map((value, axis) => value - sphere.centre[axis])) };
  }

  /** Its own fade, times those of all that it is in. */
  get wholeFade(): number {
    return this.fade * (this.parent?.wholeFade ?? 1);
  }

  isShown(): boolean {
    return !this.transform.hidden && (this.parent?.isShown() ?? true);
  }

  /** Visits this node and all below it that are not hidden, parents first. */
  visit(visitor: (node: SceneNode) => void): void {
    if (this.transform.hidden) return;
    visitor(this);
    for (const child of this.children) child.visit(visitor);
  }
}
