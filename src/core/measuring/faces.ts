import type { Vec3 } from '../geometry/types.js';
import { oncePer } from '../identity.js';
import { along, dot, RADIANS, unit } from '../math.js';
import { cylinderAt } from './cylinders.js';
import { sample } from './fit.js';
import { triangleOf } from './joined.js';
import type { Surface } from './surface.js';

/** How far a flat face's vertices may be from its plane, as a fraction of the part's size. */
const FLATNESS = 2e-5;
const MOST_TILT = 2 * RADIANS;
/** Neighbours whose areas differ by less than this factor may be facets of one curve. */
const ALIKE = 4;

export interface Face {
  /** Its points p have normal·p = offset. */
  normal: Vec3;
  offset: number;
  /** The two ends of each side of its border. */
  outline: Vec3[][];
}

/** Triangles that are joined and lie in one plane. */
interface Facet extends Face {
  region: number[];
  border: number[];
  area: number;
}

const facetsOf = oncePer<Surface, Map<number, Facet>>(() => new Map());

function planeThrough(surface: Surface, region: number[], side: Vec3): Pick<Facet, 'normal' | 'offset' | 'area'> {
  let [sum, middle]: Vec3[] = [
    [0, 0, 0],
    [0, 0, 0],
  ];
  let area = 0;
  for (const triangle of region) {
    const [own, weight] = [surface.normalOf(triangle), surface.areas[triangle]];
    sum = along(sum, own, dot(own, side) < 0 ? -weight : weight);
    for (const corner of surface.cornersOf(triangle)) middle = along(middle, corner, weight / 3);
    area += weight;
  }
  return { normal: unit(sum), offset: dot(unit(sum), middle) / area, area };
}

function facetAt(surface: Surface, start: number): Facet {
  const facets = facetsOf(surface);
  if (facets.has(start)) return facets.get(start)!;
  const tolerance = surface.noise * 2 + surface.size * FLATNESS;
  let region = [start];
  let plane = planeThrough(surface, region, surface.normalOf(start));
  // The normal of a small triangle is rough, so the plane is fitted again as the region grows.
  for (let round = 0; round < 8; round++) {
    const { normal, offset } = plane;
    const wider = surface.flood(
      region,
      (triangle) =>
        surface.cornersOf(triangle).every((corner) => Math.abs(dot(normal, corner) - offset) <= tolerance) &&
        (!surface.areas[triangle] || Math.abs(dot(normal, surface.normalOf(triangle))) > Math.cos(MOST_TILT)),
    );
    if (wider.length === region.length) break;
    plane = planeThrough(surface, (region = wider), normal);
  }
  const border = surface.borderOf(region);
  const facet = { ...plane, region, border, outline: border.map((side) => surface.endsOf(side)) };
  for (const triangle of region) if (!facets.has(triangle)) facets.set(triangle, facet);
  return facet;
}

function likeNeighbours(surface: Surface, facet: Facet): Facet[] {
  const sides = sample(
    facet.border.filter((side) => surface.isSmooth(side)),
    12,
  );
  const all = new Set(sides.map((side) => facetAt(surface, triangleOf(surface.twins[side]))));
  return [...all].filter(
    (other) => other !== facet && other.area * ALIKE > facet.area && other.area < facet.area * ALIKE,
  );
}

const isFlat = oncePer((facet: Facet, surface: Surface, triangle: number): boolean => {
  if (!facet.border.some((side) => surface.isSmooth(side))) return true;
  // Two faces may meet at a shallow angle, but a row of three that are alike is a curve.
  const alike = likeNeighbours(surface, facet);
  if (alike.length > 1 || alike.some((other) => likeNeighbours(surface, other).length > 1)) return false;
  const isSmall = facet.region.length < 3 && facet.border.every((side) => surface.isSmooth(side));
  const isOutdone = (side: number): boolean => surface.areas[triangleOf(surface.twins[side])] * ALIKE > facet.area;
  return !(isSmall && facet.border.some(isOutdone)) && !cylinderAt(surface, triangle);
});

/** The flat face that a triangle belongs to. A facet of a curved surface is none. */
export function faceAt(surface: Surface, triangle: number): Face | undefined {
  const facet = facetAt(surface, triangle);
  return isFlat(facet, surface, triangle) ? facet : undefined;
}
