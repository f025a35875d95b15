import { nearestOnPrimitive } from '../geometry/distance.js';
import type { Bounds, Vec3 } from '../geometry/types.js';
import { along, cross, distance, dot, subtract, unit } from '../math.js';
import type { Triangle } from './nearby-triangles.js';

// As fractions of the eye's height over the floor.
const RADIUS = 0.18;
const HIGHEST_STEP = 0.25;
/** The body is a stack of spheres, from just over a step to the eye. */
const SPHERES = [0, 0.19, 0.38, 0.57];
/** However far one move asks to go, it takes no more steps than this. */
const MOST_STEPS = 400;
/** Out of one wall, a body may be pushed into the next. */
const PUSHES = 4;

/** Keeps an eye at one height over the floor, and out of the walls. */
export class Walker {
  readonly #trianglesIn: (box: Bounds) => Triangle[];
  readonly #up: Vec3;
  /** The farthest that a floor can be. */
  readonly #depth: number;

  constructor(trianglesIn: (box: Bounds) => Triangle[], up: Vec3, depth: number) {
    [this.#trianglesIn, this.#up, this.#depth] = [trianglesIn, up, depth];
  }

  /** To the first surface under a point. Infinity, if there is none. */
  dropFrom(point: Vec3): number {
    const up = this.#up;
    let least = Infinity;
    for (const corners of this.#near(point, this.#depth, this.#depth * 1e-6)) {
      const normal = cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0]));
      const drop = dot(subtract(point, corners[0]), normal) / dot(up, normal);
      if (!(drop >= 0 && drop < least)) continue;
      const foot = along(point, up, -drop);
      if (distance(foot, nearestOnPrimitive(foot, corners)) <= this.#depth * 1e-6) least = drop;
    }
    return least;
  }

  /** Where an eye gets to by a move, of which only the level direction counts. With no floor under it, it keeps its level. */
  walk(from: Vec3, move: Vec3, height: number): Vec3 {
    const length = Math.hypot(...move);
    const level = this.#level(move);
    if (Math.hypot(...level) <= length * 1e-6) return from;
    const stride = (RADIUS * height) / 2;
    const steps = Math.min(Math.ceil(length / stride), MOST_STEPS);
    const rise = (eye: Vec3): number =>
      HIGHEST_STEP * height - this.dropFrom(along(eye, this.#up, (HIGHEST_STEP - 1) * height));
    let eye = from;
    let isOnFloor = Number.isFinite(rise(eye));
    for (let step = 0; step < steps; step++) {
      const next = this.#outOfWalls(along(eye, unit(level), Math.min(length / steps, stride)), height);
      const up = next ? rise(next) : -Infinity;
      // The edge of the floor stops it as a wall does.
      if (!next || (isOnFloor && up === -Infinity)) break;
      isOnFloor = Number.isFinite(up);
      eye = along(next, this.#up, isOnFloor ? up : 0);
    }
    return eye;
  }

  #level(vector: Vec3): Vec3 {
    return along(vector, this.#up, -dot(vector, this.#up));
  }

  #near(point: Vec3, down: number, margin: number): Triangle[] {
    return this.#trianglesIn({
      min: along(along(point, this.#up, -down), [1, 1, 1], -margin),
      max: along(point, [1, 1, 1], margin),
    });
  }

  /** Pushed level, which makes it slide. Nothing, where there is no room for it. */
  #outOfWalls(eye: Vec3, height: number): Vec3 | undefined {
    const radius = RADIUS * height;
    const walls = this.#near(eye, SPHERES.at(-1)! * height, radius * 2);
    for (let pushes = 0; pushes <= PUSHES; pushes++) {
      let [deepest, direction] = [radius * 1e-3, undefined as Vec3 | undefined];
      for (const centre of SPHERES.map((fraction) => along(eye, this.#up, -fraction * height))) {
        for (const wall of walls) {
          const away = subtract(centre, nearestOnPrimitive(centre, wall));
          const level = this.#level(away);
          const depth = Math.sqrt(radius ** 2 - dot(away, this.#up) ** 2) - Math.hypot(...level);
          // What lies just over or under it is a ceiling or a floor.
          if (depth > deepest && Math.hypot(...level) > radius * 1e-3) [deepest, direction] = [depth, unit(level)];
        }
      }
      if (!direction) return eye;
      eye = along(eye, direction, deepest);
    }
    return undefined;
  }
}
