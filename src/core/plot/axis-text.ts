import type { Vec3 } from '../geometry/types.js';
import { transformPoint } from '../math.js';
import type { Camera } from '../scene/camera.js';
import type { AxesNode } from './axes-node.js';

/** In CSS pixels, with y down. */
export type Pair = [x: number, y: number];

/** A box on the screen. */
export interface Rect {
  centre: Pair;
  size: Pair;
}

/** Between an axis and its text, in CSS pixels. */
const GAP = 6;
/** Between two texts, across and down. */
const CLEARANCE: Pair = [6, 1];
/** An axis that is shorter on the screen is seen end on, and has no text. */
const SHORTEST = 14;
/** Text stands below its axis, or else to the left. */
const PREFERRED: Pair = [-0.15, 1];

const dot = (a: Pair, b: Pair): number => a[0] * b[0] + a[1] * b[1];
const moved = (from: Pair, direction: Pair, amount: number): Pair => [
  from[0] + direction[0] * amount,
  from[1] + direction[1] * amount,
];

const overlap = (a: Rect, b: Rect): boolean =>
  a.centre.every((at, axis) => Math.abs(at - b.centre[axis]) < (a.size[axis] + b.size[axis]) / 2 + CLEARANCE[axis]);

/** The length of a box along a direction. */
const depthOf = ([width, height]: Pair, direction: Pair): number =>
  Math.abs(direction[0]) * width + Math.abs(direction[1]) * height;

/** The line that an axis's text stands along. */
interface Rail {
  at(value: number): Pair | undefined;
  /** Unit vectors: along it, and to the side of the text. */
  forward: Pair;
  outward: Pair;
}

function railOf(node: AxesNode, axis: number, camera: Camera, picture: Pair): Rail | undefined {
  const project = (point: number[]): Pair | undefined =>
    camera
      .project(transformPoint(node.world, point as Vec3))
      ?.map((fraction, side) => fraction * picture[side]) as Pair;
  const planes = node.planesFor(camera);
  const [next, last] = [(axis + 1) % 3, (axis + 2) % 3];
  const back = planes.map(([place]) => place);
  // The edges on the outline of the box, where one of the back planes ends.
  const lines = node.box ? [next, last].map((other) => back.with(other, planes[other][1])) : [node.onArrow(axis, 0)];
  const middle = node.box && project(planes.map(([a, b]) => (a + b) / 2));
  const rails = lines.flatMap((line): Rail[] => {
    const at = (value: number): Pair | undefined => project(line.with(axis, value));
    const [start, end] = [at(node.axes[axis].from), at(node.axes[axis].to)];
    const span = start && end && moved(end, start, -1);
    if (!span || Math.hypot(...span) < SHORTEST) return [];
    const forward = moved([0, 0], span, 1 / Math.hypot(...span));
    const side: Pair = [-forward[1], forward[0]];
    return [
      {
        at,
        forward,
        outward: moved([0, 0], side, Math.sign(dot(side, middle ? moved(start, middle, -1) : PREFERRED)) || 1),
      },
    ];
  });
  return rails.sort((a, b) => dot(b.outward, PREFERRED) - dot(a.outward, PREFERRED))[0];
}

/** The sizes of an axis's texts, or their places: its title first, and then each tick. */
type Texts<Each> = Each[][];

/** Places the text of some axes so that none overlaps another, or anything in `taken`, to which it adds. */
export function placeAxisText(
  node: AxesNode,
  sizes: Texts<Pair>,
  camera: Camera,
  picture: Pair,
  taken: Rect[],
): Texts<Rect | undefined> {
  /** One that is partly outside the picture is moved in. */
  const beside = (point: Pair | undefined, direction: Pair, gap: number, size: Pair): Rect | undefined => {
    if (!point?.every((at, side) => at > -1 && at < picture[side] + 1)) return undefined;
    const centre = moved(point, direction, gap + depthOf(size, direction) / 2);
    return {
      centre: centre.map((at, side) => Math.max(Math.min(at, picture[side] - size[side] / 2), size[side] / 2)) as Pair,
      size,
    };
  };
  const take = (rect?: Rect): Rect | undefined =>
    rect && !taken.some((other) => overlap(rect, other)) && taken.push(rect) ? rect : undefined;

  const rails = node.axes.map((_, axis) => railOf(node, axis, camera, picture));
  const titles = node.axes.map(({ from, to, tip }, axis) => {
    const [rail, [size, ...tickSizes]] = [rails[axis], sizes[axis]];
    if (!rail || !size[0]) return undefined;
    if (!node.box) return take(beside(rail.at(tip), rail.forward, GAP, size));
    const ticksDepth = Math.max(0, ...tickSizes.map((each) => depthOf(each, rail.outward)));
    return take(beside(rail.at((from + to) / 2), rail.outward, ticksDepth + 2.5 * GAP, size));
  });
  return node.axes.map(({ ticks, crossing }, axis) => {
    const rail = rails[axis];
    const rects = ticks.map(({ value }, index) =>
      rail && (node.box || value !== crossing || crossing)
        ? beside(rail.at(value), rail.outward, GAP, sizes[axis][index + 1])
        : undefined,
    );
    // Where they crowd, only every second or third is shown, counted from zero.
    const first = ticks.length > 1 ? Math.round(ticks[0].value / (ticks[1].value - ticks[0].value)) : 0;
    const every = (stride: number): (Rect | undefined)[] =>
      rects.map((rect, index) => ((first + index) % stride ? undefined : rect));
    const crowds = (stride: number): boolean =>
      every(stride).some((rect, index) => rect && rects[index + stride] && overlap(rect, rects[index + stride]!));
    let stride = 1;
    while (crowds(stride)) stride++;
    return [titles[axis], ...every(stride).map(take)];
  });
}
