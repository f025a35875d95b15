import { CORNERS } from '../../geometry/topology.js';
import type { Stream, Vec3 } from '../../geometry/types.js';
import { along, cross, perpendiculars, subtract, transformPoint, unit, type Mat4 } from '../../math.js';
import type { ExportedPart } from '../exported.js';

/** Radii, as fractions of the diagonal of the scene. */
const [LINE_RADIUS, POINT_RADIUS] = [0.002, 0.008];
/** The points of a dense cloud are made just large enough to cover a surface. */
const CLOUD_RADIUS = 0.6;

/** Both shapes have rings of four vertices. A point has one ring and two poles, and a line a ring at each end. */
const SIDES = [0, 1, 2, 3].map((side) => [side, (side + 1) % 4]);
const OCTAHEDRON = SIDES.flatMap(([a, b]) => [a, b, 4, b, a, 5]);
const ROD = [...SIDES.flatMap(([a, b]) => [a, b, b + 4, a, b + 4, a + 4]), 0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7];

const back = (vector: Vec3): Vec3 => subtract([0, 0, 0], vector);
const shapeOf = ({ primitive }: ExportedPart): number[] => (primitive === 'points' ? OCTAHEDRON : ROD);

/** How many triangles a part has once it is solid. */
export const solidTriangles = (part: ExportedPart): number =>
  (part.indices.length / CORNERS[part.primitive]) * (part.primitive === 'triangles' ? 1 : shapeOf(part).length / 3);

/**
 * Lines as thin rods and points as small octahedra, since Quick Look draws only faces. They are moved by `matrix` first,
 * so that it cannot squash them. `size` is the diagonal of the scene.
 */
export function solidMarks(part: ExportedPart, matrix: Mat4, size: number): ExportedPart {
  const { streams, colormap, indices, primitive } = part;
  const [corners, shape] = [CORNERS[primitive], shapeOf(part)];
  const count = indices.length / corners;
  const radius = size * (corners === 2 ? LINE_RADIUS : Math.min(POINT_RADIUS, CLOUD_RADIUS / Math.sqrt(count)));
  const placeOf = (vertex: number): Vec3 =>
    transformPoint(matrix, [...streams.positions.subarray(vertex * 3, vertex * 3 + 3)] as Vec3);

  const [positions, normals, sources, triangles]: number[][] = [[], [], [], []];
  const addVertex = (source: number, centre: Vec3, normal: Vec3): void => {
    positions.push(...along(centre, normal, radius));
    normals.push(...normal);
    sources.push(source);
  };
  for (let first = 0; first < indices.length; first += corners) {
    const ends = [...indices.subarray(first, first + corners)];
    const places = ends.map(placeOf);
    const axis: Vec3 = corners === 2 ? unit(subtract(places[1], places[0])) : [0, 1, 0];
    if (!axis.some(Boolean)) continue;
    const across = unit(perpendiculars(axis)[0]);
    const ahead = cross(axis, across);
    triangles.push(...shape.map((corner) => sources.length + corner));
    ends.forEach((end, at) => {
      for (const normal of [across, ahead, back(across), back(ahead)]) addVertex(end, places[at], normal);
    });
    if (corners === 1) for (const pole of [axis, back(axis)]) addVertex(ends[0], places[0], pole);
  }

  const gather = <Numbers extends Stream>(stream: Numbers): Numbers => {
    const width = stream.length / (streams.positions.length / 3);
    const made = new (stream.constructor as new (length: number) => Numbers)(sources.length * width);
    return made.map((_, at) => stream[sources[(at / width) | 0] * width + (at % width)]) as Numbers;
  };
  return {
    ...part,
    primitive: 'triangles',
    indices: new Uint32Array(triangles),
    streams: {
      positions: new Float32Array(positions),
      normals: new Float32Array(normals),
      colors: streams.colors && gather(streams.colors),
      texCoords: streams.texCoords && gather(streams.texCoords),
    },
    colormap: colormap && { stops: colormap.stops, levels: gather(colormap.levels) },
  };
}
