import type { Vec3 } from '../geometry/types.js';
import {
  along,
  distance,
  dot,
  encloseSpheres,
  perpendiculars,
  RADIANS,
  subtract,
  unit,
  type BoundingSphere,
} from '../math.js';
import type { Light } from './draw-list.js';
import { axisOf, spreadOf } from './lighting.js';

/** What one camera at a light sees: a box for a sun, or else a pyramid with its tip cut off. */
export interface ShadowTile {
  /** The middle of the near plane. */
  origin: Vec3;
  /** Right, up and forward. */
  axes: [Vec3, Vec3, Vec3];
  /** At the near plane. */
  halfWidth: number;
  /** Of the half width, for each unit of depth. */
  growth: number;
  depth: number;
  /** Those of the casters that it sees. */
  spheres: BoundingSphere[];
}

/**
 * A sphere as a light sees it. For a sun, a disc in the plane through the origin. For a light at a point, a cap of the
 * unit sphere round it, whose radius is the chord from its middle to its rim.
 */
type Footprint = BoundingSphere;

/** The fraction of a tile's width that its footprint fills. The rest is room for the filter. */
const FILL = 0.9;
/** A caster gets a tile of its own when those round it are this many times as wide. */
const FIRST_COARSENESS = 3;
/** The depth buffer resolves no more than this ratio of far to near. */
const DEPTH_RATIO = 1e4;

/** A soft shadow has room for an edge of up to this many radii of its caster. */
const WIDEST_EDGE = 6;

const chordOf = (angle: number): number => 2 * Math.sin(angle / 2);
const angleOf = (chord: number): number => 2 * Math.asin(chord / 2);

/** A pyramid wider than this wastes its texels, and a cube's faces take over. */
const WIDEST = chordOf(55 * RADIANS);
const FACE_RADIUS = chordOf(45 * RADIANS);
const CUBE: Footprint[] = [0, 1, 2].flatMap((axis) =>
  [1, -1].map((sign) => ({ centre: [0, 1, 2].map((at) => (at === axis ? sign : 0)) as Vec3, radius: FACE_RADIUS })),
);

export const mostTilesOf = ({ kind }: Light): number => (kind === 'sun' ? 4 : 8);

const overlap = (a: Footprint, b: Footprint): boolean => distance(a.centre, b.centre) < a.radius + b.radius;
const holds = (outer: Footprint, inner: Footprint): boolean =>
  distance(outer.centre, inner.centre) + inner.radius <= outer.radius;

function footprintOf(light: Light, { centre, radius }: BoundingSphere): Footprint {
  if (light.kind === 'sun') return { centre: along(centre, axisOf(light), -dot(centre, axisOf(light))), radius };
  const apart = distance(centre, light.position);
  if (apart <= radius) return { centre: [0, -1, 0], radius: 2 };
  return { centre: unit(subtract(centre, light.position)), radius: chordOf(Math.asin(radius / apart)) };
}

function enclosure(light: Light, prints: Footprint[]): Footprint {
  const sphere = encloseSpheres(prints)!;
  if (light.kind === 'sun') return sphere;
  if (!sphere.centre.some(Boolean)) return { centre: [0, -1, 0], radius: 2 };
  const centre = unit(sphere.centre);
  return {
    centre,
    radius: prints.reduce((most, print) => Math.max(most, distance(centre, print.centre) + print.radius), 0),
  };
}

/**
 * Footprints for tiles, finest first, such that no caster lies in one over `coarseness` times its size. Nothing if that
 * takes too many. `prints` come largest first.
 */
function cover(prints: Footprint[], whole: Footprint[], coarseness: number, most: number): Footprint[] | undefined {
  const details: Footprint[] = [];
  let needsWhole = false;
  for (const print of prints) {
    const widest = print.radius * coarseness;
    if (whole[0].radius <= widest) needsWhole = true;
    else if (!details.some((detail) => detail.radius <= widest && holds(detail, print))) {
      details.unshift({ centre: print.centre, radius: (widest * 2) / 3 });
    }
    if (details.length + (needsWhole ? whole.length : 0) > most) return undefined;
  }
  return needsWhole ? [...details, ...whole] : details;
}

function tileFor(light: Light, print: Footprint, casters: BoundingSphere[]): ShadowTile | undefined {
  const isSun = light.kind === 'sun';
  const [eye, forward] = isSun ? [print.centre, axisOf(light)] : [light.position, print.centre];
  const [right, up] = perpendiculars(forward);
  const [width, growth] = isSun ? [print.radius / FILL, 0] : [0, Math.tan(angleOf(print.radius)) / FILL];
  let [near, far] = [Infinity, -Infinity];
  const spheres = casters.filter(({ centre, radius }) => {
    const offset = subtract(centre, eye);
    const depth = dot(offset, forward);
    const aside = Math.max(Math.abs(dot(offset, right)), Math.abs(dot(offset, up)));
    if (aside - width - growth * depth > radius * Math.hypot(1, growth) || (!isSun && depth < -radius)) return false;
    near = Math.min(near, depth - radius / FILL);
    far = Math.max(far, depth + radius / FILL);
    return true;
  });
  if (!spheres.length) return undefined;
  if (!isSun) near = Math.max(near, far / DEPTH_RATIO);
  const halfWidth = width + growth * near;
  return {
    origin: along(eye, forward, near),
    axes: [right, up, forward],
    halfWidth,
    growth,
    depth: far - near,
    spheres,
  };
}

/**
 * The cameras that draw a light's shadows, finest first. They are aimed at the casters, and those that are small beside
 * the rest get their own: so a moon has a sharp shadow however far off its sun is, and so has a ball on a wide floor.
 * Each tile sees all the casters in its way, so any that holds a point can answer for it.
 */
export function planShadowTiles(light: Light, casters: BoundingSphere[]): ShadowTile[] {
  const beam = light.kind === 'spot' && { centre: axisOf(light), radius: chordOf(light.angle! * RADIANS) };
  const edge = spreadOf(light) * 2 * (encloseSpheres(casters)?.radius ?? 0);
  const prints = casters
    .map(({ centre, radius }) => footprintOf(light, { centre, radius: radius + Math.min(edge, WIDEST_EDGE * radius) }))
    .filter((print) => print.radius > 0 && (!beam || overlap(print, beam)))
    .sort((a, b) => b.radius - a.radius);
  if (!prints.length) return [];
  const round = enclosure(light, prints);
  const narrowest = beam && beam.radius < round.radius ? beam : round;
  const whole = light.kind === 'sun' || narrowest.radius <= WIDEST ? [narrowest] : CUBE;
  for (let coarseness = FIRST_COARSENESS; ; coarseness *= 2) {
    const chosen = cover(prints, whole, coarseness, mostTilesOf(light));
    if (chosen) return chosen.flatMap((print) => tileFor(light, print, casters) ?? []);
  }
}
