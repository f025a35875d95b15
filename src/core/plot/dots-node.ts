import type { Rgba } from '../color.js';
import { middleOf } from '../geometry/bounds.js';
import type { Bounds } from '../geometry/types.js';
import { multiply, type BoundingSphere, type Mat4 } from '../math.js';
import type { Draw, DrawList, Visual } from '../scene/draw-list.js';
import { sphereRound } from '../scene/fit.js';
import { SceneNode } from '../scene/node.js';
import type { Coloring } from './coloring.js';
import { transformBounds, type Bounded } from './node-bounds.js';

/** The places of all a table's rows. They fill a box from −1 to 1, so that 32 bits hold their detail whatever the units. */
export class DotPlaces {
  readonly positions: Float32Array;
  /** From the positions to the plot's units. */
  readonly shape: Mat4;

  constructor(axes: Float64Array[], bounds: Bounds) {
    const centre = middleOf(bounds);
    const [x, y, z] = centre.map((middle, axis) => bounds.max[axis] - middle || 1);
    this.shape = [x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, ...centre, 1];
    const positions = (this.positions = new Float32Array(axes[0].length * 3));
    [x, y, z].forEach((half, axis) => {
      const [values, middle] = [axes[axis], centre[axis]];
      for (let i = 0; i < values.length; i++) positions[i * 3 + axis] = (values[i] - middle) / half;
    });
  }
}

export interface Dots {
  places: DotPlaces;
  /** Those that are shown. A slider changes only this. */
  rows: Uint32Array;
  /** In CSS pixels: one for all, or one for each row, of which `largest` is the greatest. */
  diameters?: Float32Array;
  largest: number;
  /** sRGB. */
  color: Rgba;
  coloring?: Coloring<object>;
  /** What that gives each row. */
  levels?: Float32Array;
}

export interface DotsDraw extends Draw, Dots {
  nodes: [DotsNode];
}

/** The dots of a scatter plot, which keep their size on the screen. */
export class DotsNode extends SceneNode implements Visual, Bounded {
  dots?: Dots;
  bounds: Bounds | undefined;
  #clipped?: { from: Uint32Array; key: string; rows: Uint32Array };

  protected override ownExtent(): BoundingSphere | undefined {
    return this.bounds && sphereRound(this.bounds);
  }

  collect(list: DrawList): void {
    const { dots, bounds } = this;
    if (!dots || !bounds) return;
    const clip = list.clipFor?.(this);
    const rows = clip ? this.#within(dots, multiply(multiply(clip.toBox, this.world), dots.places.shape)) : dots.rows;
    const sphere = sphereRound(transformBounds(this.world, bounds)!);
    const draw: DotsDraw = { ...dots, rows, kind: 'dots', blended: true, thin: true, sphere, nodes: [this] };
    if (rows.length) list.draws.push(draw);
  }

  /** A dot is kept whole if its middle is inside the box. */
  #within({ rows, places: { positions: p } }: Dots, m: Mat4): Uint32Array {
    if (this.#clipped?.from === rows && this.#clipped.key === m.join()) return this.#clipped.rows;
    const isInside = (at: number, axis: number): boolean =>
      Math.abs(m[axis] * p[at] + m[4 + axis] * p[at + 1] + m[8 + axis] * p[at + 2] + m[12 + axis]) <= 1.0001;
    const kept = rows.filter((row) => isInside(row * 3, 0) && isInside(row * 3, 1) && isInside(row * 3, 2));
    return (this.#clipped = { from: rows, key: m.join(), rows: kept }).rows;
  }
}
