import type { Rgba } from '../color.js';
import type { Placement } from '../geometry/placements.js';
import type { Vec3 } from '../geometry/types.js';
import { encloseSpheres, isMirroring, multiply, type BoundingSphere, type Mat4 } from '../math.js';
import type { Drawable } from './drawables.js';
import type { SceneNode } from './node.js';

export interface Light {
  position: Vec3;
  linearColor: Vec3;
  intensity: number;
  /** Left out: omni. */
  kind?: 'omni' | 'sun' | 'spot';
  /** The direction in which a sun's or a spot's light travels, of any length. */
  direction?: Vec3;
  /** A spot's half-angles in degrees: where it ends, and where it starts to fade. */
  angle?: number;
  innerAngle?: number;
  /** The distance at which it has faded to nothing. */
  range?: number;
  shadows?: boolean;
  /** Its angular radius in degrees, as its shadows see it. */
  softness?: number;
}

/** One thing to draw. It says what it is, and the renderer's passes choose what they take. */
export interface Draw {
  kind: string;
  /** It is mixed with what lies behind it, and so must come after that. */
  blended: boolean;
  /** It is only a few pixels wide, so picking reaches out for it. */
  thin?: boolean;
  /** In world space: for the near and far planes, and its centre for sorting. */
  sphere: BoundingSphere;
  /** Where given, the nearest point of this is sorted by instead. */
  sortBy?: BoundingSphere;
  /** Who is drawn: one node for each instance. */
  nodes: SceneNode[];
  /** The meshes that it draws, where it is not a batch itself. */
  bodies?: Batch[];
  /** Though it is blended, it hides the labels behind it. */
  hidesLabels?: boolean;
  /** Where a worker puts its pieces in order: a promise, while the order for a camera with that `back` is on its way. */
  sort?(back: Vec3): Promise<void> | undefined;
  /** Whether it has no order yet, not even that of another camera. */
  lacksOrder?(): boolean;
}

/** A box outside which nothing is drawn. */
export interface ClipBox {
  /** From the world to a space in which the box runs from −1 to 1. */
  toBox: Mat4;
  /** In that space. A side that cuts nothing lies far out. */
  min: Vec3;
  max: Vec3;
  /** The same for boxes that cut alike. */
  key: string;
}

/** One of the many that a repeat draws of a solid. */
export interface SolidCopy {
  /** Its number among the repeat's copies. */
  index: number;
  /** Its transform, within its node. */
  frame: Mat4;
  /** The same, with its size. */
  matrix: Mat4;
  /** In place of the solid's own. */
  color?: Rgba;
}

/** A node with something to show. */
export interface Visual {
  /** Adds its draws and lights; its `world` is up to date. */
  collect(list: DrawList): void;
}

/** Numbers for each instance: three rows of its matrix, its linear colour, and its place in `nodes`. */
export const INSTANCE_WIDTH = 17;

/** Instances of one drawable. It lasts from one list to the next, so that unchanged instances are not uploaded. */
export class Batch implements Draw {
  kind: 'surface' | 'lines';
  readonly blended: boolean;
  sphere!: BoundingSphere;
  sortBy?: BoundingSphere;
  readonly spheres: BoundingSphere[] = [];
  readonly nodes: SceneNode[] = [];
  /** For each instance, where it is a piece of a model. */
  readonly placements: Placement[] = [];
  /** For each instance, where its node has copies. */
  readonly copies: SolidCopy[] = [];
  instances = new Float32Array(INSTANCE_WIDTH);
  version = 0;
  /** What lies beyond this plane is cut away. In the space of the vertices for one instance, of the world for more. */
  section?: number[];
  clip?: ClipBox;

  constructor(
    public drawable: Drawable,
    /** Its matrices turn the winding of faces round. */
    readonly mirrored = false,
  ) {
    this.kind = drawable.lines ? 'lines' : 'surface';
    this.blended = !!drawable.material.blended;
  }

  add(node: SceneNode, matrix: Mat4, sphere: BoundingSphere, origin: Vec3, { material } = this.drawable): this {
    const index = this.nodes.push(node) - 1;
    this.spheres.push((this.sphere = sphere));
    let at = index * INSTANCE_WIDTH;
    if (at === this.instances.length) {
      const larger = new Float32Array(at * 2);
      larger.set(this.instances);
      this.instances = larger;
    }
    for (let row = 0; row < 3; row++) {
      for (let column = 0; column < 3; column++) this.#write(at++, matrix[column * 4 + row]);
      this.#write(at++, matrix[12 + row] - origin[row]);
    }
    for (let channel = 0; channel < 4; channel++) this.#write(at++, material.linearColor[channel]);
    this.#write(at, index);
    return this;
  }

  /** The same instances, drawn in another way. */
  as(kind: Batch['kind'], drawable = this.drawable): Batch {
    return Object.assign(new Batch(drawable), this, { kind, drawable });
  }

  #write(at: number, value: number): void {
    if (this.instances[at] !== Math.fround(value)) this.version++;
    this.instances[at] = value;
  }
}

/** All that a scene draws at one time, whatever the camera. */
export class DrawList {
  /** Set while the scene has a ground shadow. It finds the floor that the shadow lies on. */
  floor?: () => { zUp: boolean; height: number };
  /** Set while the children of axes are collected. It gives the box that cuts a node, if any does. */
  clipFor?: (node: SceneNode) => ClipBox | undefined;
  draws: Draw[] = [];
  lights: Light[] = [];
  time = 0;
  /** What the camera frames. */
  extent: BoundingSphere = { centre: [0, 0, 0], radius: 1 };
  /** What the near and far planes must hold. */
  reach: BoundingSphere = this.extent;
  /** Taken from every position before it becomes a 32-bit float, so that far-off scenes keep their detail. */
  origin: Vec3 = [0, 0, 0];
  /** In CSS pixels. Every surface steps back for edges this wide: were only one to, what lies under it would show. */
  widestEdge = 0;
  readonly #batches = new Map<string, Batch>();

  fill(root: SceneNode, time: number, extent: BoundingSphere): void {
    this.draws = [];
    this.lights = [];
    this.widestEdge = 0;
    this.time = time;
    this.extent = extent;
    this.origin = Math.hypot(...extent.centre) > 100 * extent.radius ? extent.centre : [0, 0, 0];
    for (const { nodes, spheres, copies } of this.#batches.values()) nodes.length = spheres.length = copies.length = 0;
    root.visit((node: SceneNode & Partial<Visual>) => {
      if (node.parent) multiply(node.parent.world, node.localMatrix(time), node.world);
      node.collect?.(this);
    });
    for (const [key, batch] of this.#batches) {
      if (batch.nodes.length)
        batch.sphere = batch.spheres[0] === batch.spheres.at(-1) ? batch.sphere : encloseSpheres(batch.spheres)!;
      else this.#batches.delete(key);
    }
    this.reach = encloseSpheres(this.draws.map((draw) => draw.sphere)) ?? extent;
  }

  /** Returns a promise while any draw is being sorted for a camera with that `back`. */
  sort(back: Vec3): Promise<unknown> | undefined {
    const sorts = this.draws.flatMap((draw) => draw.sort?.(back) ?? []);
    return sorts.length ? Promise.all(sorts) : undefined;
  }

  addInstance(drawable: Drawable, node: SceneNode, matrix: Mat4, sphere: BoundingSphere): Batch {
    const mirrored = !drawable.lines && isMirroring(matrix);
    const clip = this.clipFor?.(node);
    const key = drawable.key && (mirrored || clip ? `${mirrored} ${clip?.key} ${drawable.key}` : drawable.key);
    const batch = (key && this.#batches.get(key)) || new Batch(drawable, mirrored);
    if (!batch.nodes.length) {
      batch.drawable = drawable;
      batch.clip = clip;
      batch.section = undefined;
      this.draws.push(batch);
      if (key) this.#batches.set(key, batch);
    }
    return batch.add(node, matrix, sphere, this.origin, drawable);
  }
}
