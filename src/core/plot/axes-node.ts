import { middleOf } from '../geometry/bounds.js';
import type { Bounds, Vec3 } from '../geometry/types.js';
import { idOf, oncePer } from '../identity.js';
import {
  along,
  clamp,
  identity,
  invert,
  multiply,
  subtract,
  transformPoint,
  type BoundingSphere,
  type Mat4,
} from '../math.js';
import type { Camera } from '../scene/camera.js';
import type { Draw, DrawList } from '../scene/draw-list.js';
import { sphereRound } from '../scene/fit.js';
import type { Mark } from '../scene/mark-node.js';
import type { SceneNode } from '../scene/node.js';
import { clipBoxFor, isClipped } from './clip.js';
import { GuideNode } from './guide-node.js';
import { boundsOfAll, boundsRound, cornersOf, ownBounds, transformBounds, unite } from './node-bounds.js';
import { ticksOn, type Scale } from './scales.js';
import type { Tick } from './ticks.js';

/** Along the longest axis. Arrows run through the content, and so have fewer. */
const [BOX_TICKS, ARROW_TICKS] = [6, 4.5];
/** Arrows beside other tags reach this fraction of their size further, clear of their labels. */
const BEYOND_SIBLINGS = 0.3;
/** An arrow runs on beyond its range by this fraction of the longest axis. */
const OVERSHOOT = 0.14;
/** Columns are taken to have one unit if they have such names, and their ranges differ by no more than this factor. */
const [COORDINATE, UNLIKE] = [/^$|(^|[\W_])[xyz]($|[\W_])/i, 4];
const AXES = [0, 1, 2];

/** A node that plots a table. */
export interface Scaled {
  scales?: Scale[];
}

export interface Axis {
  /** A stretched axis runs backwards where `to` is the less. */
  from: number;
  to: number;
  ticks: Tick[];
  /** Where its arrow passes the other two, and where it ends. */
  crossing: number;
  tip: number;
}

/** The range of an axis that follows the content. Arrows take in a nearby origin, and none is a mere stub. */
function follow({ min, max }: Bounds, axis: number, arrows: boolean, stretched: boolean): [number, number] {
  let [low, high] = [min[axis], max[axis]];
  const size = stretched ? high - low : Math.max(...AXES.map((each) => max[each] - min[each]));
  const usual = size > 1e-12 * Math.abs(low) ? size : (stretched ? Math.abs(low) : 0) || 2;
  if (arrows && low <= usual && high >= -usual) [low, high] = [Math.min(low, 0), Math.max(high, 0)];
  if (arrows && !stretched) return [low, Math.max(high, low + usual / 2)];
  return high - low > 1e-12 * Math.abs(low) ? [low, high] : [low - usual / 4, high + usual / 4];
}

function widened(bounds: Bounds | undefined, fraction: number): Bounds | undefined {
  if (!bounds) return undefined;
  const margin = fraction * Math.max(...subtract(bounds.max, bounds.min));
  return { min: along(bounds.min, [1, 1, 1], -margin), max: along(bounds.max, [1, 1, 1], margin) };
}

/** Three axes with ticks, as arrows or as the back planes of a box. Its children are in its units. */
export class AxesNode extends GuideNode {
  /** By axis. Left out, it follows the content. */
  ranges: ([number, number] | undefined)[] = [];
  box = false;
  /** Whether the ranges cut the plots and meshes inside it. */
  clips = true;
  /** Whether they cut anything in the last draw list. */
  hasCutSurfaces = false;
  aspect: Vec3 | null = null;
  /** By axis. Its children's coordinates, its ranges and its ticks' values are then logarithms. */
  log = [false, false, false];
  /** While this gives the same object, the ranges only grow: axes that followed the clock would never stand still. */
  holding?: () => object | undefined;
  /** Set while a reader moves a point inside it. Ranges that followed the point would move it again, without end. */
  frozen = false;
  axes: Axis[] = [];
  #held?: { since: object; bounds?: Bounds };
  #stretch = identity();
  #isStretched = false;
  #marks = new Map<string, Mark[]>();
  #list?: DrawList;
  #outerClipFor?: DrawList['clipFor'];

  /** Axes that follow the tags beside them count for nothing among those. */
  get bounds(): Bounds | undefined {
    if (!boundsOfAll(this.children)) return undefined;
    this.#layOut();
    return this.reach;
  }

  /** Those of the first table that it frames. */
  get scales(): Scale[] | undefined {
    const within = (node: SceneNode & Scaled): Scale[] | undefined =>
      node instanceof AxesNode || node.transform.hidden ? undefined : (node.scales ?? firstIn(node.children));
    const firstIn = (nodes: SceneNode[]): Scale[] | undefined =>
      nodes.reduce<Scale[] | undefined>((found, node) => found ?? within(node), undefined);
    return firstIn(this.children.length ? this.children : (this.parent?.children ?? []));
  }

  protected get reach(): Bounds {
    return boundsRound([this.#corner(({ from }) => from), this.#corner(({ to, tip }) => (this.box ? to : tip))])!;
  }

  override warp(point: Vec3, isInverse = false): Vec3 {
    return point.map((at, axis) => (!this.log[axis] ? at : isInverse ? 10 ** at : Math.log10(at))) as Vec3;
  }

  override localMatrix(time: number): Mat4 {
    return multiply(super.localMatrix(time), this.#stretch);
  }

  /** The ends of its arrows, or the corners of its box. */
  get outline(): Vec3[] {
    if (this.box) return cornersOf(this.reach);
    return this.axes.flatMap(({ from, tip }, axis) => [this.onArrow(axis, from), this.onArrow(axis, tip)]);
  }

  /** Round all that shows of its children, now and as the clock runs. */
  shownContent(): Bounds | undefined {
    const children = this.#layOut();
    const content = children && unite([children, this.#held?.bounds]);
    if (!content || !this.#isClipping) return content;
    const within = (corner: Vec3): Vec3 =>
      corner.map((at, axis) => {
        const range = this.ranges[axis];
        return range ? clamp(at, Math.min(...range), Math.max(...range)) : at;
      }) as Vec3;
    const unclipped = boundsOfAll(this.children, (node) => !isClipped(node));
    return unite([{ min: within(content.min), max: within(content.max) }, unclipped]);
  }

  get #isClipping(): boolean {
    return this.clips && this.ranges.some(Boolean);
  }

  /** From boxes, since a sphere round data of unlike units says nothing of the stretched picture. */
  override extent(): BoundingSphere | undefined {
    if (this.transform.hidden) return undefined;
    const shown = unite([this.shownContent(), this.reach]);
    const { centre, radius } = sphereRound(transformBounds(this.localMatrix(0), shown)!);
    const { position, spin } = this.transform;
    if (!spin.some(Boolean)) return { centre, radius };
    return { centre: position, radius: radius + Math.hypot(...along(centre, position, -1)) };
  }

  override collect(list: DrawList): void {
    super.collect((this.#list = list));
    this.hasCutSurfaces = false;
    const outer = (this.#outerClipFor = list.clipFor);
    if (!this.#isClipping) return;
    const toUnit = identity();
    for (const axis of AXES) {
      const [from, to] = this.ranges[axis] ?? [0, 0];
      toUnit[axis * 5] = from === to ? 0 : 2 / (to - from);
      toUnit[12 + axis] = (-toUnit[axis * 5] * (from + to)) / 2;
    }
    const toBox = multiply(toUnit, invert(this.world));
    list.clipFor = oncePer((node: SceneNode) => {
      const clip = clipBoxFor(node, toBox, idOf(this));
      this.hasCutSurfaces ||= !!clip && 'settings' in node;
      return clip ?? outer?.(node);
    });
  }

  /** Once its children have added their draws, this narrows their spheres, which a stretch makes far too large. */
  override visit(visitor: (node: SceneNode) => void): void {
    this.#list = undefined;
    super.visit(visitor);
    const list = this.#list as DrawList | undefined;
    if (list) list.clipFor = this.#outerClipFor;
    if (!list || !this.#isStretched) return;
    const inside = new Set<SceneNode>();
    for (const child of this.children) child.visit((node) => inside.add(node));
    for (const { nodes, spheres, sphere } of list.draws as (Draw & { spheres?: BoundingSphere[] })[]) {
      nodes.forEach((node, index) => {
        const bounds = inside.has(node) && transformBounds(node.world, ownBounds(node));
        if (bounds) Object.assign(spheres?.[index] ?? sphere, sphereRound(bounds));
      });
    }
  }

  /** For each axis, where the plane across it stands that is the farther from the camera, and then the nearer. */
  planesFor({ eye, back, orthographic }: Camera): [back: number, front: number][] {
    const middle = middleOf(this.reach);
    const inWorld = transformPoint(this.world, middle);
    const size = sphereRound(transformBounds(this.world, this.reach)!).radius;
    const seenFrom = transformPoint(invert(this.world), orthographic ? along(inWorld, back, size) : eye);
    return this.axes.map(({ from, to }, axis) =>
      (seenFrom[axis] - middle[axis]) / (to - from) > -1e-6 ? [from, to] : [to, from],
    );
  }

  marksFor(camera: Camera): Mark[] {
    const planes = this.box ? this.planesFor(camera) : undefined;
    const key = String(planes);
    if (!this.#marks.has(key)) this.#marks.set(key, planes ? this.#backPlanes(planes) : this.#arrows());
    return this.#marks.get(key)!;
  }

  /** The point at that value of an axis's arrow. */
  onArrow(axis: number, value: number): Vec3 {
    return this.#corner(({ crossing }) => crossing).with(axis, value) as Vec3;
  }

  #corner(coordinate: (axis: Axis) => number): Vec3 {
    return this.axes.map(coordinate) as Vec3;
  }

  #arrows(): Mark[] {
    return this.axes.flatMap(({ from, tip, ticks, crossing }, axis): Mark[] => {
      // Just short of solid, they hide no arrow of the author's that lies along them.
      const shaft = this.line(this.onArrow(axis, from), this.onArrow(axis, tip), 0.98, 1.25);
      const dot = ({ value }: Tick): Mark => ({
        ...shaft,
        shape: 'dot',
        points: [this.onArrow(axis, value)],
        width: 4,
      });
      return [{ ...shaft, shape: 'arrow' }, ...ticks.filter(({ value }) => value !== crossing).map(dot)];
    });
  }

  #backPlanes(planes: number[][]): Mark[] {
    const corner = planes.map(([back]) => back) as Vec3;
    return this.axes.flatMap(({ from, to }, axis) => {
      const ruling = (start: number[], strength: number): Mark =>
        this.line(start.with(axis, from) as Vec3, start.with(axis, to) as Vec3, strength);
      const onPlanes = AXES.filter((other) => other !== axis).flatMap((other) => {
        const [back, front] = planes[other];
        const inner = this.axes[other].ticks.filter(
          ({ value }) => Math.abs((value - back) * (value - front)) > 1e-4 * (front - back) ** 2,
        );
        return [
          ruling(corner.with(other, front), 0.75),
          ...inner.map(({ value }) => ruling(corner.with(other, value), 0.3)),
        ];
      });
      return [ruling(corner, 0.5), ...onPlanes];
    });
  }

  /** Returns the box round its children. */
  #layOut(): Bounds | undefined {
    const { box, scales, log } = this;
    let { aspect } = this;
    const children = boundsOfAll(this.children);
    if (this.frozen && this.axes.length) return children;
    let content = children ?? (aspect ? undefined : widened(this.siblingBounds(), box ? 0 : BEYOND_SIBLINGS));
    const since = this.holding?.();
    if (since) content = unite([content, since === this.#held?.since ? this.#held.bounds : undefined]);
    this.#held = since && { since, bounds: content };
    content ??= { min: box ? [-1, -1, -1] : [0, 0, 0], max: [1, 1, 1] };

    const isSpecial = (axis: number): boolean => log[axis] || !!scales?.[axis].isDate || !!scales?.[axis].labels;
    const sizes = subtract(content.max, content.min).filter(Boolean);
    const isPlace = scales?.every(({ title }) => COORDINATE.test(title));
    const isUnlike = !!scales && (!isPlace || Math.max(...sizes) > UNLIKE * Math.min(...sizes));
    if (children && (isUnlike || AXES.some(isSpecial))) aspect ??= [1, 1, 1];
    this.#isStretched = !!aspect;
    const ranges = AXES.map((axis) => this.ranges[axis] ?? follow(content, axis, !box && !isSpecial(axis), !!aspect));
    const lengths = ranges.map(([from, to], axis) => aspect?.[axis] ?? Math.abs(to - from));
    const longest = Math.max(...lengths);
    this.axes = ranges.map(([from, to], axis) => {
      const fraction = lengths[axis] / longest;
      const ticks = ticksOn(
        scales?.[axis],
        log[axis],
        from,
        to,
        Math.max((box ? BOX_TICKS : ARROW_TICKS) * (aspect ? Math.sqrt(fraction) : fraction), 2.5),
      );
      return { from, to, ticks, crossing: from * to <= 0 ? 0 : from, tip: to + ((to - from) * OVERSHOOT) / fraction };
    });
    this.#stretch = identity();
    if (aspect) {
      ranges.forEach(([from, to], axis) => {
        const scale = (this.#stretch[axis * 5] = (2 * lengths[axis]) / longest / (to - from));
        this.#stretch[12 + axis] = (-scale * (from + to)) / 2;
      });
    }
    this.#marks = new Map();
    return children;
  }
}
