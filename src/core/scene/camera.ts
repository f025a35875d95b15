import * as mat4 from 'gl-matrix/esm/mat4.js';
import type { Vec3 } from '../geometry/types.js';
import { along, distance, dot, multiply, RADIANS, subtract, type BoundingSphere, type Mat4 } from '../math.js';

/** A camera as two angles about its target, so that it can never roll. */
export interface CameraPose {
  /** Degrees about the up axis; 0 looks from +z or, where z is up, from −y. */
  yaw: number;
  /** Degrees above the horizon. */
  pitch: number;
  distance: number;
  target: Vec3;
  /** The camera turns about its target, but looks this far to the right of it and above it, as fractions of `distance`. */
  shift?: [right: number, up: number];
  /** Left out, y is up. */
  zUp?: boolean;
}

export interface Lens {
  fov: number;
  projection: 'perspective' | 'orthographic';
  near: number | null;
  far: number | null;
}

export interface Axes {
  right: Vec3;
  up: Vec3;
  back: Vec3;
}

/** The part of a picture that the view is fitted into, as fractions of its width and height from the top left. */
export type Viewport = [width: number, height: number];

/** How much smaller the view is drawn to fit there. */
export const scaleInto = ([width, height]: Viewport, aspect: number): number =>
  Math.min(aspect * width, height) / Math.min(aspect, 1);

/** From the axes in which y is up to those of the world. */
export const upright = ([x, y, z]: Vec3, zUp?: boolean): Vec3 => (zUp ? [x, -z, y] : [x, y, z]);

export function axesOf({ yaw, pitch, zUp }: CameraPose): Axes {
  const [sy, cy] = [Math.sin(yaw * RADIANS), Math.cos(yaw * RADIANS)];
  const [sp, cp] = [Math.sin(pitch * RADIANS), Math.cos(pitch * RADIANS)];
  return {
    right: upright([cy, 0, -sy], zUp),
    up: upright([-sy * sp, cp, -cy * sp], zUp),
    back: upright([sy * cp, sp, cy * cp], zUp),
  };
}

/** The point in the middle of the picture. */
export function aimOf(pose: CameraPose): Vec3 {
  const { target, shift, distance } = pose;
  if (!shift) return target;
  const { right, up } = axesOf(pose);
  return along(along(target, right, shift[0] * distance), up, shift[1] * distance);
}

export const eyeOf = (pose: CameraPose): Vec3 => along(aimOf(pose), axesOf(pose).back, pose.distance);

export function poseFrom(eye: Vec3, target: Vec3, zUp?: boolean): CameraPose {
  const offset = subtract(eye, target);
  const [x, y, z] = zUp ? [offset[0], offset[2], 0 - offset[1]] : offset;
  const apart = distance(eye, target);
  if (!apart) return { yaw: 0, pitch: 0, distance: 1, target: along(eye, upright([0, 0, 1], zUp), -1), zUp };
  const [yaw, pitch] = [Math.atan2(x, z) / RADIANS, Math.atan2(y, Math.hypot(x, z)) / RADIANS];
  return { yaw, pitch, distance: apart, target, zUp };
}

/** That fraction of the way from one pose to another. */
export function between(from: CameraPose, to: CameraPose, fraction: number): CameraPose {
  const mix = (name: 'yaw' | 'pitch' | 'distance'): number => to[name] + (from[name] - to[name]) * (1 - fraction);
  const target = along(to.target, subtract(from.target, to.target), 1 - fraction);
  const shift = [0, 1].map((axis) => (from.shift?.[axis] ?? 0) * (1 - fraction) + (to.shift?.[axis] ?? 0) * fraction);
  return {
    ...to,
    yaw: mix('yaw'),
    pitch: mix('pitch'),
    distance: mix('distance'),
    target,
    shift: [shift[0], shift[1]],
  };
}

/** A three-quarter view that holds the whole sphere, with a small margin. */
export function framingPose(sphere: BoundingSphere, target: Vec3, lens: Lens, aspect: number): CameraPose {
  const slope = Math.tan((lens.fov * RADIANS) / 2) * Math.min(aspect, 1);
  const radius = (sphere.radius + distance(sphere.centre, target)) * 1.16;
  return {
    yaw: 25,
    pitch: 18,
    distance: radius / (lens.projection === 'perspective' ? Math.sin(Math.atan(slope)) : slope),
    target,
  };
}

/** Whether more than the rim of a sphere lies in the picture. */
export function isInPicture(pose: CameraPose, lens: Lens, aspect: number, { centre, radius }: BoundingSphere): boolean {
  const { right, up, back } = axesOf(pose);
  const offset = subtract(centre, eyeOf(pose));
  const isFlat = lens.projection === 'orthographic';
  const depth = isFlat ? pose.distance : -dot(offset, back);
  return [right, up].every((side, axis) => {
    const slope = Math.tan((lens.fov * RADIANS) / 2) * (axis ? 1 : aspect);
    return Math.abs(dot(offset, side)) - slope * depth <= 0.7 * radius * Math.hypot(1, isFlat ? 0 : slope);
  });
}

/** A pose and a lens, worked out for one picture. */
export class Camera implements Axes {
  readonly eye: Vec3;
  readonly right: Vec3;
  readonly up: Vec3;
  readonly back: Vec3;
  readonly near: number;
  readonly far: number;
  readonly orthographic: boolean;
  /** Round the target, and as high as the picture is there. */
  readonly focus: BoundingSphere;
  /** From positions measured from the eye, in the axes of the world, to clip space. */
  readonly clip: Mat4;
  readonly #projection: Mat4;

  constructor(pose: CameraPose, lens: Lens, aspect: number, reach: BoundingSphere, [width, height]: Viewport = [1, 1]) {
    const { right, up, back } = axesOf(pose);
    [this.right, this.up, this.back] = [right, up, back];
    this.eye = eyeOf(pose);
    this.orthographic = lens.projection === 'orthographic';

    const depth = this.depthOf(reach.centre);
    const margin = (reach.radius || pose.distance) * 1.5;
    const farthest = lens.far ?? Math.max(depth + margin, margin);
    // An orthographic view looks the same from any distance, so it may see behind the eye.
    this.near =
      lens.near ??
      Math.max(depth - margin, this.orthographic ? -Infinity : Math.min(farthest / 2000, pose.distance / 20));
    this.near = Math.min(this.near, lens.near ?? farthest - Math.abs(farthest) * 1e-6);
    this.far = Math.max(farthest, this.near + Math.abs(this.near) * 1e-6);

    const y = Math.tan((lens.fov * RADIANS) / 2) * pose.distance;
    this.focus = { centre: pose.target, radius: y };
    const projection = this.orthographic
      ? mat4.ortho([], -y * aspect, y * aspect, -y, y, this.near, this.far)
      : mat4.perspective([], lens.fov * RADIANS, aspect, this.near, this.far);
    const scale = scaleInto([width, height], aspect);
    this.#projection = multiply(
      [scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, 1, 0, width - 1, 1 - height, 0, 1],
      projection as Mat4,
    );
    const turn = [0, 1, 2].flatMap((axis) => [right[axis], up[axis], back[axis], 0]);
    this.clip = multiply(this.#projection, [...turn, 0, 0, 0, 1]);
  }

  /** Clip-space height of one world unit at w = 1. */
  get focal(): number {
    return this.#projection[5];
  }

  /** Distance in front of the eye, along the line of sight. */
  depthOf(point: Vec3): number {
    return dot(subtract(this.eye, point), this.back);
  }

  /** Where a point shows, as fractions of the picture from its top left; nothing if it is behind the eye. */
  project(point: Vec3): [number, number] | undefined {
    const offset = subtract(point, this.eye);
    const [x, y, , w] = [0, 1, 2, 3].map((row) =>
      offset.reduce((sum, value, axis) => sum + value * this.clip[axis * 4 + row], this.clip[12 + row]),
    );
    return w > 0 ? [(1 + x / w) / 2, (1 - y / w) / 2] : undefined;
  }

  /** The point that shows at those fractions of the picture, at that depth. */
  unproject(x: number, y: number, depth: number): Vec3 {
    const p = this.#projection;
    const w = this.orthographic ? 1 : depth;
    const across = ((2 * x - 1) * w + p[8] * depth - p[12]) / p[0];
    const above = ((1 - 2 * y) * w + p[9] * depth - p[13]) / p[5];
    return along(along(along(this.eye, this.right, across), this.up, above), this.back, -depth);
  }
}
