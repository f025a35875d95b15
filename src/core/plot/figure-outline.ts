import { middleOf } from '../geometry/bounds.js';
import type { Vec3 } from '../geometry/types.js';
import { transformPoint } from '../math.js';
import { ancestorsOf, type SceneNode } from '../scene/node.js';
import type { AxesNode } from './axes-node.js';
import { boundsOfAll, boundsRound, cornersOf } from './node-bounds.js';

/** A scene with axes, as the camera frames it. Points are in the world. */
export interface FigureOutline {
  /** All of it lies within their hull. */
  points: Vec3[];
  /** What the camera turns about. */
  middle: Vec3;
  hasBox: boolean;
  /** The number of characters in the longest tick of an upright axis. */
  longestTick: number;
}

/** Nothing where some axes spin, since their corners then go anywhere. */
export function outlineOf(root: SceneNode, allAxes: AxesNode[], zUp?: boolean): FigureOutline | undefined {
  if (!allAxes.length || allAxes.flatMap(ancestorsOf).some(({ transform }) => transform.spin.some(Boolean)))
    return undefined;
  const isOutside = (node: SceneNode): boolean => !ancestorsOf(node).some((each) => allAxes.includes(each as AxesNode));
  const others = boundsOfAll(root.children, isOutside);
  const content = others ? cornersOf(others) : [];
  const [boxes, arrows]: Vec3[][] = [[], []];
  for (const axes of allAxes) {
    const shown = axes.shownContent();
    const world = axes.worldMatrix(0);
    const inWorld = (points: Vec3[]): Vec3[] => points.map((point) => transformPoint(world, point));
    if (shown) content.push(...inWorld(cornersOf(shown)));
    (axes.box ? boxes : arrows).push(...inWorld(axes.outline));
  }
  // Arrows run on beyond the content to one side, which must not move the middle.
  const central = boxes.length + content.length ? [...boxes, ...content] : arrows;
  return {
    points: [...boxes, ...arrows, ...content],
    middle: middleOf(boundsRound(central)!),
    hasBox: boxes.length > 0,
    longestTick: Math.max(0, ...allAxes.flatMap(({ axes }) => axes[zUp ? 2 : 1].ticks.map(({ text }) => text.length))),
  };
}
