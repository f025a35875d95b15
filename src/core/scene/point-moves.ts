import type { Vec3 } from '../geometry/types.js';
import { along, cross, distance, dot, RADIANS, subtract, unit } from '../math.js';

/** `view`, `sphere`, or the letters of the free axes. */
export type Constraint = string;

/** A pointer's line of sight, in the space of the point's parent. */
export interface Sight {
  /** Where it passes the point's starting depth. */
  through: Vec3;
  /** Away from the eye, of unit length. */
  direction: Vec3;
}

/** The camera's axes in the same space. */
export type ScreenAxes = [right: Vec3, up: Vec3, back: Vec3];

/** Nearer to edge on than this sine, a plane or a line would send the point far off for a small move. */
const EDGE_ON = 0.08;
const TURN_STEP = 5 * RADIANS;
const ORIGIN: Vec3 = [0, 0, 0];

const freeAxes = (constraint: Constraint): number[] =>
  [0, 1, 2].filter((axis) => constraint.length > 2 || constraint.includes('xyz'[axis]));

const onSphere = (point: Vec3, radius: number): Vec3 => along(ORIGIN, unit(point), radius);

/** On the side of the sphere where the point started; past its outline, on the outline. */
function followSphere(start: Vec3, { through, direction }: Sight): Vec3 {
  const radius = distance(start, ORIGIN);
  const nearest = along(through, direction, -dot(through, direction));
  const inside = radius ** 2 - dot(nearest, nearest);
  const side = dot(start, direction) > radius * EDGE_ON ? 1 : -1;
  return inside > 0 ? along(nearest, direction, side * Math.sqrt(inside)) : onSphere(nearest, radius);
}

/** The place nearest to the line of sight that a point from `start` may take. */
export function follow(constraint: Constraint, start: Vec3, sight: Sight): Vec3 {
  if (constraint === 'sphere') return followSphere(start, sight);
  const { through, direction } = sight;
  const free = freeAxes(constraint);
  let reached = through;
  if (free.length === 2) {
    const held = 3 - free[0] - free[1];
    const slope = direction[held];
    if (Math.abs(slope) > EDGE_ON) reached = along(through, direction, (start[held] - through[held]) / slope);
  } else if (free.length === 1) {
    const [axis] = free;
    const gap = subtract(through, start);
    const apart = 1 - direction[axis] ** 2;
    if (apart > EDGE_ON ** 2)
      reached = along(through, direction, (direction[axis] * gap[axis] - dot(direction, gap)) / apart);
  }
  return start.map((value, axis) => (free.includes(axis) ? reached[axis] : value)) as Vec3;
}

/** Rounds the free coordinates to multiples of `step`. A point on a sphere then goes back onto it. */
export function snapped(constraint: Constraint, point: Vec3, step: number): Vec3 {
  const free = freeAxes(constraint);
  const rounded = point.map((value, axis) =>
    step && free.includes(axis) ? Math.round(value / step) * step : value,
  ) as Vec3;
  const kept =
    constraint !== 'sphere' ? rounded : onSphere(rounded.some(Boolean) ? rounded : point, distance(point, ORIGIN));
  return kept.map((value) => Number(value.toPrecision(12)) + 0) as Vec3;
}

/** One press of a key, which asks to go right (0), up (1) or nearer (2) on the screen by `amount`. */
export function stepped(
  constraint: Constraint,
  point: Vec3,
  screen: ScreenAxes,
  heading: number,
  amount: number,
): Vec3 {
  if (constraint === 'sphere') {
    // The pole is fixed on the screen, so that a held key takes the point all the way round.
    const poles = [screen[1], subtract(ORIGIN, screen[0]), screen[2]];
    const pole = Math.abs(dot(poles[heading], unit(point))) > 0.999 ? screen[heading < 2 ? 2 : 1] : poles[heading];
    const turn = Math.sign(amount) * TURN_STEP;
    const inPlane = along(point, pole, -dot(pole, point));
    return along(along(point, inPlane, Math.cos(turn) - 1), cross(pole, point), Math.sin(turn));
  }
  const left = freeAxes(constraint);
  // Along one axis it is a slider: right and up are more.
  if (left.length === 1) return point.with(left[0], point[left[0]] + amount) as Vec3;
  // Each direction on the screen gets the free axis that runs most nearly along it.
  const axes = screen.map((towards) => left.sort((a, b) => Math.abs(towards[a]) - Math.abs(towards[b])).pop());
  const axis = axes[heading];
  return axis === undefined
    ? point
    : (point.with(axis, point[axis] + amount * (Math.sign(screen[heading][axis]) || 1)) as Vec3);
}
