import type { Vec3 } from '../../../core/geometry/types.js';
import { invert, transformPoint } from '../../../core/math.js';
import type { Seat } from '../../../core/measuring/readings.js';
import type { Hit } from '../../../gl/pick.js';
import type { Assembly } from '../../tags/mesh/assembly.js';

export const worldOf = ({ model, placing }: Assembly, { node, point }: Seat): Vec3 =>
  transformPoint(placing, transformPoint(model!.motion.of(node), point));

/** The part under a hit, and the hit's place on it. */
export function seatOf({ model, placing }: Assembly, hit: Hit): Seat | undefined {
  const shown = transformPoint(invert(placing), hit.position);
  const only = model?.placements.length === 1 ? model.placements[0].node : undefined;
  const node = only ?? model?.nodeAt(shown, hit.placement);
  return node === undefined ? undefined : { node, point: transformPoint(invert(model!.motion.of(node)), shown) };
}
