import type { Vec3 } from '../geometry/types.js';
import { along, cross, dot, perpendiculars, RADIANS, subtract, unit } from '../math.js';
import { LARGEST_STEP, type Surface } from './surface.js';

/** A circle, or the cylinder through it. */
export interface Circle {
  centre: Vec3;
  axis: Vec3;
  radius: number;
}

/** A circle that a mesh's vertices lie on. */
export interface Round extends Circle {
  /** The vertices scatter enough to put the fourth digit in doubt. */
  approximate: boolean;
}

/** Files round their numbers. The more that vertices scatter, as a fraction of the radius, the more of the circle must be there. */
export const GRADES = [
  { scatter: 2e-5, span: 14 * RADIANS },
  { scatter: 3e-4, span: 44 * RADIANS },
  { scatter: 2e-3, span: 170 * RADIANS },
];
export type Grade = (typeof GRADES)[number];

/** A fit of a coarser grade wins if it takes in this many times as much. */
export const WIDER = 1.3;
const MOST_SAMPLES = 500;

export const toleranceOf = ({ size, noise }: Surface, { scatter }: Grade, radius: number): number =>
  noise * 2 + scatter * Math.min(radius, size);

export const lengthOf = (vector: Vec3): number => Math.sqrt(dot(vector, vector));

/** Unlike an arc cosine, this keeps its digits near 0 and π. */
export const angleBetween = (a: Vec3, b: Vec3): number => Math.atan2(lengthOf(cross(a, b)), dot(a, b));

export const across = (vector: Vec3, axis: Vec3): Vec3 => along(vector, axis, -dot(vector, axis));

export const offCylinder = ({ centre, axis, radius }: Circle, point: Vec3): number =>
  lengthOf(across(subtract(point, centre), axis)) - radius;

export const offCircle = (circle: Circle, point: Vec3): number =>
  Math.hypot(offCylinder(circle, point), dot(subtract(point, circle.centre), circle.axis));

/** The same circle, moved along its axis to the level of a point. */
export const levelWith = <Kind extends Circle>(circle: Kind, point: Vec3): Kind => ({
  ...circle,
  centre: along(circle.centre, circle.axis, dot(subtract(point, circle.centre), circle.axis)),
});

export const sample = <Item>(items: Item[], most = MOST_SAMPLES): Item[] =>
  items.length <= most
    ? items
    : Array.from({ length: most }, (_, at) => items[Math.round((at * (items.length - 1)) / (most - 1))]);

/** Least squares. Each row has its coefficients, and then its right-hand side. */
function solve(rows: number[][]): number[] {
  const size = rows[0].length - 1;
  const system = Array.from({ length: size }, () => new Array<number>(size + 1).fill(0));
  for (const row of rows)
    for (let i = 0; i < size; i++) for (let j = 0; j <= size; j++) system[i][j] += row[i] * row[j];
  for (let pivot = 0; pivot < size; pivot++)
    for (let i = 0; i < size; i++) {
      const factor = i === pivot ? 0 : system[i][pivot] / system[pivot][pivot];
      for (let j = pivot; j <= size; j++) system[i][j] -= factor * system[pivot][j];
    }
  return system.map((row, at) => row[size] / row[at]);
}

/** The best circle about a known axis. Its radius is not finite if the points are in line. */
export function fitCircle(points: Vec3[], axis: Vec3): Circle {
  const mean = points.reduce((sum, point) => along(sum, point, 1 / points.length), [0, 0, 0]);
  const [u, v] = perpendiculars(axis);
  const [a, b, c] = solve(
    points.map((point) => {
      const offset = subtract(point, mean);
      const [x, y] = [dot(offset, u), dot(offset, v)];
      return [2 * x, 2 * y, 1, x * x + y * y];
    }),
  );
  return { centre: along(along(mean, u, a), v, b), axis, radius: Math.sqrt(c + a * a + b * b) };
}

/** The best cylinder, by Gauss-Newton steps from a guess at its axis. */
export function fitCylinder(points: Vec3[], guess: Vec3): Circle {
  let { centre, axis, radius } = fitCircle(points, guess);
  for (let step = 0; step < 8 && Number.isFinite(radius); step++) {
    const [u, v] = perpendiculars(axis);
    const [du, dv, tiltU, tiltV, dr] = solve(
      points.map((point) => {
        const offset = subtract(point, centre);
        const [x, y, z] = [dot(offset, u), dot(offset, v), dot(offset, axis)];
        const r = Math.sqrt(x * x + y * y);
        return [x / r, y / r, (x * z) / r, (y * z) / r, 1, r - radius];
      }),
    );
    centre = along(along(centre, u, du), v, dv);
    axis = unit(along(along(axis, u, tiltU), v, tiltV));
    radius += dr;
    if (Math.hypot(du / radius, dv / radius, tiltU, tiltV) < 1e-7) break;
  }
  return { centre, axis, radius };
}

/** The angle that points cover about an axis, or 0 if they are too few or too far apart to stand for a curve. */
export function spanOf({ centre, axis }: Circle, points: Vec3[]): number {
  const [u, v] = perpendiculars(axis);
  const angles = Float64Array.from(points, (point) =>
    Math.atan2(dot(subtract(point, centre), v), dot(subtract(point, centre), u)),
  ).sort();
  const steps = angles.map((angle, at) => (angles[at + 1] ?? angles[0] + 2 * Math.PI) - angle).sort();
  const span = 2 * Math.PI - steps.at(-1)!;
  // Any trapezoid has a circle through its corners, so it takes three even steps, or more uneven ones.
  return steps.at(-2)! < Math.min(LARGEST_STEP, span / 2.9) ? span : 0;
}

/**
 * Whether a vertex that is `off` the circle, one `step` past the last that fitted, starts another shape. An ellipse, a spline or
 * a cone fits a circle for a while too, but then drifts away from it.
 */
export const breaksAway = (off: number, step: number, radius: number, scatter: number): boolean =>
  off > 12 * scatter && off > (0.2 * Math.min(step, radius) ** 2) / radius;

export const rootMeanSquare = (values: number[]): number =>
  Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length);

/** The radius is as sure as the height of the arc is. */
export const isDoubtful = (radius: number, span: number, scatter: number): boolean =>
  scatter > 2e-4 * radius * (1 - Math.cos(span / 2));
