import type { Vec3 } from '../../core/geometry/types.js';
import { along, clamp, column, invert, multiply, subtract, transformPoint } from '../../core/math.js';
import type { Pair } from '../../core/plot/screen-rects.js';
import type { Camera } from '../../core/scene/camera.js';
import type { MarkNode } from '../../core/scene/mark-node.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { ShownModel } from '../../core/scene/placed-model.js';
import type { SurfaceNode } from '../../core/scene/surface-node.js';

/** Where a label goes. Lengths are CSS pixels, with y down. */
export interface LabelPlace {
  /** What it labels, in world space and on the screen. */
  point: Vec3;
  at: Pair;
  /** From there to where its box is held. */
  offset: Pair;
  /** The fraction of its own size by which its middle lies further on. */
  shift: Pair;
}

const UP_AND_RIGHT: Pair = [Math.SQRT1_2, -Math.SQRT1_2];
/** A line that is shorter on the screen is seen end on, and has no direction. */
const SHORTEST = 1e-3;
/** Kept between a hotspot and the edge of the picture. */
const EDGE = 4;

/** Where the pose of a model takes a label that lies on it. */
function carried(point: Vec3, label: SceneNode, carrier?: SurfaceNode<ShownModel>): Vec3 {
  if (!carrier?.model?.carry) return point;
  const placing = multiply(carrier.world, carrier.shape);
  return transformPoint(placing, carrier.model.carry(transformPoint(invert(placing), point), label));
}

/** `mark` is the mark that the label belongs to, if any; the label's own `node` is measured from that mark's anchor. */
export function placeLabel(
  node: SceneNode,
  mark: Partial<MarkNode> & SceneNode,
  offset: Pair | null,
  camera: Camera,
  size: Pair,
  carrier?: SurfaceNode<ShownModel>,
): LabelPlace | undefined {
  const project = (point: Vec3): Pair | undefined =>
    camera.project(point)?.map((fraction, axis) => fraction * size[axis]) as Pair;
  const { anchor, world } = mark;
  const own = column(node.world, 3);
  const point = anchor
    ? along(transformPoint(world, anchor.point), subtract(own, column(world, 3)), 1)
    : carried(own, node, carrier);
  const at = project(point);
  if (!at) return undefined;
  if (offset || !anchor) return { point, at, offset: offset ?? [0, 0], shift: [0, 0] };

  // Only a little way back along the line, since its far end may be behind the camera.
  const line = anchor.from && subtract(transformPoint(world, anchor.from), transformPoint(world, anchor.point));
  const behind = (line && project(along(point, line, 0.01))) ?? at;
  const [dx, dy] = [at[0] - behind[0], at[1] - behind[1]];
  const length = Math.hypot(dx, dy);
  const upwards = Math.sign(dx || dy);
  const direction =
    length < SHORTEST
      ? UP_AND_RIGHT
      : anchor.beside
        ? [(upwards * dy) / length, (-upwards * dx) / length]
        : [dx / length, dy / length];
  return {
    point,
    at,
    offset: direction.map((part) => part * anchor.gap) as Pair,
    // Its whole box lies on that side.
    shift: direction.map((part) => clamp(part * (anchor.beside ? 4 : 1.5), -1, 1) / 2) as Pair,
  };
}

/** The value of `translate` for a box that stands at the picture's top left. */
export const translationOf = ({ at, offset, shift }: LabelPlace): string =>
  at.map((start, axis) => `calc(${start + offset[axis]}px + ${(shift[axis] - 0.5) * 100}%)`).join(' ');

/** The middle of a label's box, which has that size. */
export const middleOf = ({ at, offset, shift }: LabelPlace, box: Pair): Pair =>
  at.map((start, axis) => start + offset[axis] + shift[axis] * box[axis]) as Pair;

/** From the label's point to the edge of its box. */
function wayToEdge(place: LabelPlace, box: Pair): number[] {
  const toMiddle = middleOf(place, box).map((middle, axis) => middle - place.at[axis]);
  const outside = Math.max(0, ...toMiddle.map((part, axis) => (part ? 1 - (box[axis] / 2 + 2) / Math.abs(part) : 0)));
  return toMiddle.map((part) => part * outside);
}

export const gapTo = (place: LabelPlace, box: Pair): number => Math.hypot(...wayToEdge(place, box));

/** As SVG path data. */
export const leaderOf = (place: LabelPlace, box: Pair): string => `M${place.at.join()}l${wayToEdge(place, box).join()}`;

/** Moves a label of that size wholly into the picture, as long as its point is there. */
export function keepWithin(place: LabelPlace, size: Pair, picture: Pair): void {
  if (place.at.some((at, axis) => at < 0 || at > picture[axis])) return;
  const centre = middleOf(place, size);
  const inside = centre.map((at, axis) => clamp(at, size[axis] / 2 + EDGE, picture[axis] - size[axis] / 2 - EDGE));
  place.offset = place.offset.map((offset, axis) => offset + inside[axis] - centre[axis]) as Pair;
}
