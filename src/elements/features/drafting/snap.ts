import { cornersNear } from '../../../core/assembly/corners.js';
import type { Vec3 } from '../../../core/geometry/types.js';
import { distance, invert, transformPoint, transformSphere } from '../../../core/math.js';
import { pick, solidsAt, type Hit, type Spot } from '../../../gl/pick.js';
import type { Assembly } from '../../tags/mesh/assembly.js';
import type { Painter } from '../../viewer/painter.js';
import type { Point } from '../../viewer/pointer-input.js';
import { project, type DraftingSheet } from './sheet.js';

/** On a face seen at a slant, a corner lies this many times farther off in the model than on the screen. */
const SLANT = 4;
const RING = 12;

/** A point of a part, measured from the model's origin before the part was moved. */
export interface Seat {
  node: number;
  point: Vec3;
}

export const worldOf = ({ model, placing }: Assembly, { node, point }: Seat): Vec3 =>
  transformPoint(placing, transformPoint(model!.motion.of(node), point));

/** The part under a hit, and the hit's place on it. */
export function seatOf({ model, placing }: Assembly, hit: Hit): Seat | undefined {
  const shown = transformPoint(invert(placing), hit.position);
  const node = model?.nodeAt(shown, hit.placement);
  return node === undefined ? undefined : { node, point: transformPoint(invert(model!.motion.of(node)), shown) };
}

/** The corner within `reach` CSS pixels of a point of the screen or, failing that, the surface under it. */
export function snap(
  assembly: Assembly,
  { view }: Painter,
  sheet: DraftingSheet,
  at: Point,
  reach: number,
): Seat | undefined {
  const spotOf = ([x, y]: Point): Spot => [x / sheet.size[0], y / sheet.size[1]];
  const hitAt = (point?: Point): Hit | undefined => {
    const hit = point && pick(view!, spotOf(point));
    return hit?.node === assembly.content.node ? hit : undefined;
  };
  /** A corner on the outline is aimed at from outside as often as from inside. */
  function beside(): Point | undefined {
    const ring = Array.from({ length: RING }, (_, step): Point => {
      const angle = (2 * Math.PI * step) / RING;
      return [at[0] + reach * Math.cos(angle), at[1] + reach * Math.sin(angle)];
    });
    return ring[solidsAt(view!, ring.map(spotOf)).findIndex((solid) => solid?.node === assembly.content.node)];
  }
  const direct = hitAt(at);
  const hit = direct ?? hitAt(beside());
  const seat = hit && seatOf(assembly, hit);
  if (!seat) return undefined;

  const { camera } = sheet;
  const depth = camera.depthOf(hit.position);
  const inWorld = distance(camera.unproject(0, 0, depth), camera.unproject(...spotOf([reach, 0]), depth));
  const radius = transformSphere(invert(assembly.placing), { centre: seat.point, radius: inWorld }).radius;
  const { frozen, arrangement } = assembly.model!;
  const near = cornersNear(frozen, seat.node, seat.point, radius * SLANT, arrangement.styles[seat.node]).flatMap(
    ({ point, isTip }) => {
      const world = worldOf(assembly, { ...seat, point });
      const shows = project(sheet, world);
      const pixels = shows ? Math.hypot(shows[0] - at[0], shows[1] - at[1]) : Infinity;
      if (pixels > reach || assembly.cutsAway(world)) return [];
      // Of two corners in line, as on either side of a plate, the nearer is meant.
      return { point, rank: pixels + (isTip ? 0 : reach) + (camera.depthOf(world) - depth) * (reach / inWorld) * 0.25 };
    },
  );
  const [corner] = near.sort((a, b) => a.rank - b.rank);
  return corner ? { ...seat, point: corner.point } : direct && seat;
}
