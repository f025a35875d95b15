import type { Vec3 } from '../../core/geometry/types.js';
import { along, cross, distance, dot, unit } from '../../core/math.js';
import { stepped, type ScreenAxes } from '../../core/scene/point-moves.js';
import type { Ground } from '../tags/marks/ground.js';

/** Moves a point along what it stands on. A key that is pressed again goes straight on: round the back, and over poles. */
export class GroundKeys {
  #last?: { key: unknown; place: Vec3; direction: Vec3 };

  /** `steps` are the lengths of a step along each axis. */
  step(ground: Ground, from: Vec3, screen: ScreenAxes, key: [heading: number, sign: number], steps: number[]): Vec3 {
    const [heading, sign] = key;
    if (ground.heightAxis !== undefined) {
      const plane = 'xyz'.replace('xyz'[ground.heightAxis], '');
      return (
        ground.nearest(steps.map((step, axis) => stepped(plane, from, screen, heading, sign * step)[axis]) as Vec3) ??
        from
      );
    }
    const spot = ground.spotAt(from);
    if (!spot) return from;
    const { axis } = spot;
    const last = this.#last;
    const goesOn = last?.key === key && distance(last.place, from) < Math.min(...steps) / 100;
    const wanted = goesOn ? last.direction : along([0, 0, 0], screen[heading], sign);
    let direction = along(wanted, axis, -dot(wanted, axis));
    if (spot.vertices.length === 2) direction = along([0, 0, 0], axis, Math.sign(dot(wanted, axis)) || sign);
    // Where the surface is seen edge on, the way off the screen is the way round it.
    else if (Math.hypot(...direction) < 0.1) direction = along([0, 0, 0], cross(screen[heading ? 0 : 1], axis), sign);
    direction = unit(direction);
    const place = ground.nearest(from.map((at, index) => at + direction[index] * steps[index]) as Vec3) ?? from;
    this.#last = { key, place, direction };
    return place;
  }
}
