import { looseCorners } from '../../../core/assembly/corners.js';
import type { Vec3 } from '../../../core/geometry/types.js';
import { along, dot, subtract, unit } from '../../../core/math.js';
import { cylinderAt } from '../../../core/measuring/cylinders.js';
import { faceAt, type Face } from '../../../core/measuring/faces.js';
import { levelWith, offCircle, type Round } from '../../../core/measuring/fit.js';
import type { Measurement, Target } from '../../../core/measuring/readings.js';
import type { SeenPart, Sight, Touch } from './sight.js';

/** A target, the reason why what is under the pointer gives none, or nothing where the pointer is off the model. */
export type Finding = Target | string | undefined;

interface Candidate {
  part: SeenPart;
  point: Vec3;
  rank: number;
  /** It may be slow, so it is asked only of the candidate that wins. */
  describe(): Partial<Target> | undefined;
}

/** Collects what lies within reach of the pointer. A handicap is in multiples of that reach. */
function choose(
  sight: Sight,
  offer: (part: SeenPart, add: (point: Vec3, handicap: number, describe: Candidate['describe']) => void) => void,
): Target | undefined {
  const candidates: Candidate[] = [];
  for (const part of sight.parts)
    offer(part, (point, handicap, describe) => {
      const pixels = part.ray.pixelsTo(point);
      if (pixels <= sight.reach) candidates.push({ part, point, describe, rank: pixels + handicap * sight.reach });
    });
  const best = sight.best(candidates);
  const details = best?.describe();
  return details && { node: best!.part.node, point: best!.point, ...details };
}

function onFace({ node, point, part, triangle, isCap }: Touch): Target {
  let face: Face | undefined;
  if (isCap) face = { ...part!.slice!.plane, outline: part!.slice!.edges.map(({ ends }) => ends) };
  else if (triangle !== undefined) face = faceAt(part!.surface, triangle);
  if (!face) return { node, point };
  // Towards the eye, which is outwards however the file winds its triangles.
  const sign = dot(face.normal, part!.ray.direction) > 0 ? -1 : 1;
  return {
    node,
    point: along(point, face.normal, face.offset - dot(face.normal, point)),
    face: { normal: along([0, 0, 0], face.normal, sign), offset: face.offset * sign, outline: face.outline },
  };
}

function findEnd(sight: Sight): Finding {
  const { frozen, arrangement } = sight.assembly.model!;
  const snapped = (): Partial<Target> => ({ snapped: true });
  const target = choose(sight, ({ node, placement, surface, slice, ray }, add) => {
    const isNear = (point: Vec3): boolean => ray.pixelsTo(point) <= sight.reach;
    for (const corners of [surface.corners, looseCorners(frozen.model, placement, arrangement.styles[node], isNear)])
      for (const { point, isTip } of corners) add(point, isTip ? 0 : 1, snapped);
    for (const circle of [...surface.arcs, ...(slice?.circles ?? [])])
      add(circle.centre, 0, () => ({ circle, snapped: !circle.approximate }));
    if (!slice) return;
    for (const { point, isTip, triangles } of slice.corners)
      add(point, isTip ? 0 : 1, () => ({ snapped: slice.isExact(point, triangles) }));
    for (const {
      ends: [from, to],
      triangle,
    } of slice.edges) {
      const point = ray.nearestOn(from, to);
      add(point, 2, () => ({ snapped: slice.isExact(point, [triangle]), edge: unit(subtract(to, from)) }));
    }
  });
  const touch = target ? undefined : sight.touch();
  return target ?? (touch && onFace(touch));
}

function findCircle(sight: Sight): Finding {
  function onCylinder({ surface }: SeenPart, triangle: number, point: Vec3): { circle: Round } | undefined {
    const cylinder = cylinderAt(surface, triangle);
    return cylinder && { circle: levelWith(cylinder, point) };
  }
  const touch = sight.touch();
  const wall = touch?.triangle === undefined ? undefined : onCylinder(touch.part!, touch.triangle, touch.point);
  const rim = choose(sight, (part, add) => {
    const { surface, slice, ray } = part;
    for (const circle of surface.arcs) {
      const { points, centre, radius } = circle;
      if (ray.pixelsTo(centre) > (1.5 * radius) / ray.pixelAt(centre) + sight.reach) continue;
      for (let at = 1; at < points.length; at++) add(ray.nearestOn(points[at - 1], points[at]), 0, () => ({ circle }));
    }
    for (const {
      ends: [from, to],
      triangle,
    } of slice?.edges ?? []) {
      const point = ray.nearestOn(from, to);
      if (ray.pixelsTo(point) <= sight.reach && !faceAt(surface, triangle))
        add(point, 0, () => onCylinder(part, triangle, point));
    }
  });
  // The wall under the pointer wins over the rim of something else.
  const isOwnRim =
    wall &&
    rim?.node === touch!.node &&
    offCircle(levelWith(wall.circle, rim.point), rim.point) < 0.06 * wall.circle.radius;
  if (wall && !isOwnRim) return { node: touch!.node, point: touch!.point, ...wall };
  return rim ?? (touch && 'No circle or cylinder here');
}

function findFace(sight: Sight): Finding {
  const touch = sight.touch();
  const target = touch && onFace(touch);
  return target && !target.face ? 'No flat face here' : target;
}

/** What each tool takes hold of at the pointer. */
export const FINDERS: Record<Measurement['kind'], (sight: Sight) => Finding> = {
  distance: findEnd,
  diameter: findCircle,
  angle: findFace,
};
