import type { Vec3 } from '../geometry/types.js';
import { transformPoint } from '../math.js';
import type { Camera } from '../scene/camera.js';
import type { AxesNode } from './axes-node.js';
import { overlap, type Pair, type Rect } from './screen-rects.js';

/** Where a text stands. */
export interface TextPlace extends Rect {
  /** It reads upwards, and `size` is that of its turned box. */
  isTurned?: boolean;
  /** For text along an arrow, which a solid may hide: its point of the world. */
  point?: Vec3;
}

/** Between an axis and its text, in CSS pixels. */
const GAP = 6;
/** Between two texts, across and down. */
const CLEARANCE: Pair = [6, 1];
/** An axis that is shorter on the screen is seen end on, and has no text. */
const SHORTEST = 14;
/** The least cosine between an upright axis and the vertical. */
const UPRIGHT = 0.94;
/** Where ticks crowd, one in this many is shown. Past 2, only one that leaves round numbers is taken. */
const STRIDES = [1, 2, 4, 5, 10, 20];
/** Text stands below its axis, or else to the left. */
const PREFERRED: Pair = [-0.15, 1];

const dot = (a: Pair, b: Pair): number => a[0] * b[0] + a[1] * b[1];
const moved = (from: Pair, direction: Pair, amount: number): Pair => [
  from[0] + direction[0] * amount,
  from[1] + direction[1] * amount,
];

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
): Texts<TextPlace | undefined> {
  /** One that is partly outside the picture is moved in. */
  const beside = (point: Pair | undefined, direction: Pair, gap: number, size: Pair): Rect | undefined => {
    if (!point?.every((at, side) => at > -1 && at < picture[side] + 1)) return undefined;
    const centre = moved(point, direction, gap + depthOf(size, direction) / 2);
    return {
      centre: centre.map((at, side) => Math.max(Math.min(at, picture[side] - size[side] / 2), size[side] / 2)) as Pair,
      size,
    };
  };
  const take = (rect?: TextPlace): TextPlace | undefined =>
    rect && !taken.some((other) => overlap(rect, other, CLEARANCE)) && taken.push(rect) ? rect : undefined;

  const rails = node.axes.map((_, axis) => railOf(node, axis, camera, picture));
  const titles = node.axes.map(({ from, to, tip }, axis) => {
    const [rail, [size, ...tickSizes]] = [rails[axis], sizes[axis]];
    if (!rail || !size[0]) return undefined;
    if (!node.box) return take(beside(rail.at(tip), rail.forward, GAP, size));
    const ticksDepth = Math.max(0, ...tickSizes.map((each) => depthOf(each, rail.outward)));
    // A long title beside the upright axis runs along it, as on paper.
    const isTurned = Math.abs(rail.forward[1]) > UPRIGHT && size[0] > 2 * size[1];
    const box: Pair = isTurned ? [size[1], size[0]] : size;
    const rect = beside(rail.at((from + to) / 2), rail.outward, ticksDepth + 2.5 * GAP, box);
    return take(rect && { ...rect, isTurned });
  });
  return node.axes.map(({ ticks, crossing }, axis) => {
    const rail = rails[axis];
    const rects = ticks.map(({ value }, index): TextPlace | undefined => {
      if (!rail || !(node.box || value !== crossing || crossing)) return undefined;
      const rect = beside(rail.at(value), rail.outward, GAP, sizes[axis][index + 1]);
      return rect && !node.box ? { ...rect, point: transformPoint(node.world, node.onArrow(axis, value)) } : rect;
    });
    // They are counted from zero.
    const step = ticks.length > 1 ? ticks[1].value - ticks[0].value : Infinity;
    const first = Math.round((ticks[0]?.value ?? 0) / step);
    const every = (stride: number): (TextPlace | undefined)[] =>
      rects.map((rect, index) => ((first + index) % stride ? undefined : rect));
    const isRound = (stride: number): boolean => /^[125]e/.test(Number((step * stride).toPrecision(3)).toExponential());
    const crowds = (stride: number): boolean =>
      every(stride).some(
        (rect, index) => rect && rects[index + stride] && overlap(rect, rects[index + stride]!, CLEARANCE),
      );
    const stride = STRIDES.find((each) => (each < 3 || isRound(each)) && !crowds(each)) ?? ticks.length;
    return [titles[axis], ...every(stride).map(take)];
  });
}
