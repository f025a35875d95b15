import type { Rgba } from '../color.js';
import { emptyBounds, middleOf } from '../geometry/bounds.js';
import type { Bounds, Vec3 } from '../geometry/types.js';
import { distance, encloseSpheres, transformSphere, type BoundingSphere } from '../math.js';
import type { Draw, DrawList, Visual } from './draw-list.js';
import { SceneNode } from './node.js';

/** A line, an arrow or a dot that keeps its thickness on the screen. */
export interface Mark {
  /** An arrow has two points, and a dot one. */
  shape: 'line' | 'arrow' | 'dot';
  points: Vec3[];
  closed?: boolean;
  /** sRGB. */
  color: Rgba;
  /** In CSS pixels. */
  width: number;
  dashed?: boolean;
  /** Where it is coloured by value: two numbers for each point, as a colouring gives them. */
  levels?: Float32Array;
  /** The place of its first number in `levels`, which marks may share. Left out: 0. */
  firstLevel?: number;
}

/** Where a mark's label stands, in the mark's own space. */
export interface Anchor {
  point: Vec3;
  /** On the screen, the label keeps clear of the line from here to `point`. */
  from?: Vec3;
  /** It stands beside that line, and not beyond its end. */
  beside?: boolean;
  /** In CSS pixels. */
  gap: number;
}

/** All the marks of a scene, which are drawn together. */
export class MarksDraw implements Draw {
  readonly kind = 'marks';
  readonly blended = true;
  readonly thin = true;
  readonly nodes: MarkNode[] = [];
  readonly spheres: BoundingSphere[] = [];
  #sphere?: BoundingSphere;

  get sphere(): BoundingSphere {
    return (this.#sphere ??= encloseSpheres(this.spheres)!);
  }
}

/** By the list's draws, which are a new array each time that it is filled. */
const drawsOfMarks = new WeakMap<Draw[], MarksDraw>();

/** A field has 200,000 points, so this makes no object for each. */
export function boundsOfMarks(marks: Pick<Mark, 'points'>[]): Bounds | undefined {
  const { min, max } = emptyBounds();
  for (const { points } of marks) {
    for (const point of points) {
      for (let axis = 0; axis < 3; axis++) {
        min[axis] = Math.min(min[axis], point[axis]);
        max[axis] = Math.max(max[axis], point[axis]);
      }
    }
  }
  return marks.some(({ points }) => points.length) ? { min, max } : undefined;
}

function sphereRoundMarks(marks: Mark[], bounds: Bounds): BoundingSphere {
  const centre = middleOf(bounds);
  let radius = 0;
  for (const { points } of marks) for (const point of points) radius = Math.max(radius, distance(centre, point));
  return { centre, radius };
}

export class MarkNode extends SceneNode implements Visual {
  anchor?: Anchor;
  #marks: Mark[] = [];
  #bounds?: Bounds;
  #sphere?: BoundingSphere;

  get marks(): Mark[] {
    return this.#marks;
  }

  set marks(marks: Mark[]) {
    this.#marks = marks;
    this.#bounds = boundsOfMarks(marks);
    this.#sphere = this.#bounds && sphereRoundMarks(marks, this.#bounds);
  }

  get marksBounds(): Bounds | undefined {
    return this.#bounds;
  }

  protected override ownExtent(): BoundingSphere | undefined {
    return this.#sphere;
  }

  collect(list: DrawList): void {
    if (!this.#sphere) return;
    let draw = drawsOfMarks.get(list.draws);
    if (!draw) {
      list.draws.push((draw = new MarksDraw()));
      drawsOfMarks.set(list.draws, draw);
    }
    draw.nodes.push(this);
    draw.spheres.push(transformSphere(this.world, this.#sphere));
  }
}
