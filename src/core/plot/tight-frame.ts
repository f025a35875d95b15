import type { Vec3 } from '../geometry/types.js';
import { along, dot, RADIANS, subtract, type BoundingSphere } from '../math.js';
import { axesOf, scaleInto, upright, type CameraPose, type Lens, type Viewport } from '../scene/camera.js';

/** How far a shape reaches along a vector, times that vector's length: its support function, about the camera's target. */
export type Reach = (direction: Vec3) => number;

export const reachOfSphere =
  ({ centre, radius }: BoundingSphere, target: Vec3): Reach =>
  (direction) =>
    dot(subtract(centre, target), direction) + radius * Math.hypot(...direction);

/** Of the circles that these points sweep, as the camera turns about its target. */
export function reachWhileTurning(points: Vec3[], target: Vec3, zUp?: boolean): Reach {
  const up = upright([0, 1, 0], zUp);
  const split = (vector: Vec3): [number, number] => [
    dot(vector, up),
    Math.hypot(...along(vector, up, -dot(vector, up))),
  ];
  const circles = points.map((point) => split(subtract(point, target)));
  return (direction) => {
    const [rise, spread] = split(direction);
    return Math.max(...circles.map(([height, radius]) => height * rise + radius * spread));
  };
}

/** A part of a picture, in CSS pixels from its top left. */
export interface Region {
  picture: [width: number, height: number];
  viewport?: Viewport;
  across: [left: number, right: number];
  down: [top: number, bottom: number];
}

/** What lies in the middle of the region: all that is framed, or the camera's target. Or the camera is not shifted. */
export type Centring = 'content' | 'target' | 'none';

/** The nearest pose with these angles from which the shape lies within the region. */
export function frameTightly(
  pose: CameraPose,
  lens: Lens,
  reach: Reach,
  region: Region,
  centring: Centring,
): CameraPose {
  const { picture, viewport = [1, 1], across, down } = region;
  const { right, up, back } = axesOf(pose);
  const perPixel =
    (2 * Math.tan((lens.fov * RADIANS) / 2)) / (picture[1] * scaleInto(viewport, picture[0] / picture[1]));
  // The slopes of the region's sides, from the line of sight.
  const slopes = [
    across.map((x) => (x - (viewport[0] * picture[0]) / 2) * perPixel),
    down.map((y) => ((viewport[1] * picture[1]) / 2 - y) * perPixel).reverse(),
  ];
  const depthCounts = Number(lens.projection === 'perspective');
  // From a distance d, shifted by s d, the shape lies within a pair of sides if (low + s) d ≤ least and most ≤ (high + s) d.
  const sides = [right, up].map((side, axis) => {
    const [low, high] = slopes[axis];
    const most = reach(along(side, back, high * depthCounts));
    const least = -reach(subtract([0, 0, 0], along(side, back, low * depthCounts)));
    const shift = centring === 'none' ? 0 : -(low + high) / 2;
    const fixed = Math.max(most / Math.max(high + shift, 1e-9), least / Math.min(low + shift, -1e-9));
    return {
      shift,
      middle: (most + least) / 2,
      distance: centring === 'content' ? (most - least) / (high - low) : fixed,
    };
  });
  const distance = Math.max(...sides.map((side) => side.distance));
  const [x, y] = sides.map(({ shift, middle }) => shift + (centring === 'content' ? middle / distance : 0));
  return { ...pose, distance, shift: [x, y] };
}
