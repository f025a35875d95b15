import type { Vec3 } from '../geometry/types.js';
import { along, multiply, subtract, transformPoint, type Mat4 } from '../math.js';
import type { ClipBox } from '../scene/draw-list.js';
import type { Mark } from '../scene/mark-node.js';
import type { SceneNode } from '../scene/node.js';
import { ownBounds, transformBounds } from './node-bounds.js';
import type { SurfaceNode } from '../scene/surface-node.js';

/** What ends on a side of the box, but for rounding, is not cut there. */
const SIDE = 1 + 1e-4;
const FAR_OUT = 1e20;

/** Plots and meshes are clipped. Marks, labels, lights and particles are not. */
export const isClipped = (node: SceneNode): boolean =>
  ('settings' in node && 'shape' in node) || 'strokes' in node || 'dots' in node;

/** `toBox` has a row of zeros for an axis that has no range. Nothing, where the node lies within the box. */
export function clipBoxFor(node: SceneNode, toBox: Mat4, owner: number): ClipBox | undefined {
  const bounds = isClipped(node) && transformBounds(multiply(toBox, node.world), ownBounds(node));
  if (!bounds) return undefined;
  // A hook or a simulation may take the vertices anywhere.
  const strays = !!((node as SurfaceNode).settings?.hooks?.vertex ?? node.advance);
  const min = bounds.min.map((low) => (strays || low < -SIDE ? -SIDE : -FAR_OUT)) as Vec3;
  const max = bounds.max.map((high) => (strays || high > SIDE ? SIDE : FAR_OUT)) as Vec3;
  const cuts = [...min, ...max].map((limit) => Math.abs(limit) === SIDE);
  return cuts.includes(true) ? { toBox, min, max, key: `${owner} ${cuts.join()}` } : undefined;
}

/** The fractions of the way from `from` to `to` at which a segment enters and leaves the box. */
function spanWithin(from: Vec3, to: Vec3): [enters: number, leaves: number] {
  let [enters, leaves] = [0, 1];
  for (let axis = 0; axis < 3; axis++) {
    const change = to[axis] - from[axis];
    if (!change && Math.abs(from[axis]) > SIDE) return [1, 0];
    if (!change) continue;
    const [low, high] = [(-SIDE - from[axis]) / change, (SIDE - from[axis]) / change];
    enters = Math.max(enters, Math.min(low, high));
    leaves = Math.min(leaves, Math.max(low, high));
  }
  return [enters, leaves];
}

function clipLine(mark: Mark, inBox: Vec3[]): Mark[] {
  const { points, levels, firstLevel = 0, closed } = mark;
  const runs: { points: Vec3[]; levels: number[] }[] = [];
  let goesOn = false;
  for (let start = 0; start < points.length - (closed ? 0 : 1); start++) {
    const end = (start + 1) % points.length;
    const [enters, leaves] = spanWithin(inBox[start], inBox[end]);
    const add = (fraction: number): void => {
      const run = runs.at(-1)!;
      run.points.push(along(points[start], subtract(points[end], points[start]), fraction));
      const [from, to] = [firstLevel + start * 2, firstLevel + start * 2 + 2];
      if (levels)
        run.levels.push(levels[from] + (levels[to] - levels[from]) * fraction, levels[from + 1] * levels[to + 1]);
    };
    if (enters < leaves) {
      if (!goesOn) {
        runs.push({ points: [], levels: [] });
        add(enters);
      }
      add(leaves);
    }
    goesOn = enters < leaves && leaves === 1;
  }
  return runs.map((run) => ({
    ...mark,
    closed: false,
    points: run.points,
    levels: levels && new Float32Array(run.levels),
    firstLevel: 0,
  }));
}

/** Lines end at the box. An arrow is kept whole if its middle is inside, since a part of one would show a wrong length. */
export function clipMarks(marks: Mark[], toBox: Mat4): Mark[] {
  const isInside = (point: Vec3): boolean => point.every((at) => Math.abs(at) <= SIDE);
  return marks.flatMap((mark) => {
    const inBox = mark.points.map((point) => transformPoint(toBox, point));
    if (inBox.every(isInside)) return mark;
    if (mark.shape === 'line') return clipLine(mark, inBox);
    return isInside(along(inBox[0], subtract(inBox.at(-1)!, inBox[0]), 0.5)) ? mark : [];
  });
}
