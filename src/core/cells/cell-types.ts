/** A face as places among its cell's points, which run round it. */
export interface Face {
  corners: number[];
  /** The corners, with the middle of each side where the cell has one. */
  ring: number[];
  centre?: number;
}

export interface CellType {
  /** Left out where it may have any number. */
  points?: number;
  dimension: number;
  /** They all turn the same way, seen from outside. */
  faces?: Face[];
}

export const [STRIP, VOXEL, POLYHEDRON] = [6, 11, 42];

/** Lists such as "013 123", with a digit for each point, or a letter from the tenth on. */
const listsOf = (text: string): number[][] =>
  text.match(/\w+/g)?.map((word) => [...word].map((digit) => parseInt(digit, 36))) ?? [];

/** A point in the middle of each of the `edges` follows the corners. `centres` are the points in the middle of the faces. */
function shape(
  dimension: number,
  faces: string,
  edges = '',
  centres: (number | undefined)[] = [],
  inner = 0,
): CellType {
  const [lists, sides] = [listsOf(faces), listsOf(edges)];
  const corners = Math.max(...lists.flat()) + 1;
  const middleOf = (from: number, to: number): number[] =>
    sides.flatMap((side, index) => (side.includes(from) && side.includes(to) ? corners + index : []));
  return {
    dimension,
    points: corners + sides.length + centres.filter(Boolean).length + inner,
    faces: lists.map((list, face) => ({
      corners: list,
      ring: list.flatMap((corner, at) => [corner, ...middleOf(corner, list[(at + 1) % list.length])]),
      centre: centres[face],
    })),
  };
}

const [TETRA, WEDGE, PYRAMID] = ['013 123 203 021', '012 354 0341 1452 2530', '0321 014 124 234 304'];
const HEXAHEDRON = '0473 1265 0154 3762 0321 4567';
const HEXAHEDRON_EDGES = '01 12 23 30 45 56 67 74 04 15 26 37';
const WEDGE_EDGES = '01 12 20 34 45 53 03 14 25';

/** By VTK's number for each. */
export const CELL_TYPES: Record<number, CellType | undefined> = {
  0: { dimension: -1 },
  1: { dimension: 0 },
  2: { dimension: 0 },
  3: { dimension: 1, points: 2 },
  4: { dimension: 1 },
  5: shape(2, '012'),
  [STRIP]: { dimension: 2 },
  7: { dimension: 2 },
  8: shape(2, '0132'),
  9: shape(2, '0123'),
  10: shape(3, TETRA),
  [VOXEL]: shape(3, '0462 1375 0154 2673 0231 4576'),
  12: shape(3, HEXAHEDRON),
  13: shape(3, WEDGE),
  14: shape(3, PYRAMID),
  15: shape(3, '04321 56789 0165 1276 2387 3498 4059'),
  16: shape(3, '054321 6789ab 0176 1287 2398 34a9 45ba 506b'),
  21: { dimension: 1, points: 3 },
  22: shape(2, '012', '01 12 20'),
  23: shape(2, '0123', '01 12 23 30'),
  24: shape(3, TETRA, '01 12 20 03 13 23'),
  25: shape(3, HEXAHEDRON, HEXAHEDRON_EDGES),
  26: shape(3, WEDGE, WEDGE_EDGES),
  27: shape(3, PYRAMID, '01 12 23 30 04 14 24 34'),
  28: shape(2, '0123', '01 12 23 30', [8]),
  29: shape(3, HEXAHEDRON, HEXAHEDRON_EDGES, [20, 21, 22, 23, 24, 25], 1),
  30: shape(2, '0123', '01 23'),
  31: shape(3, WEDGE, '01 12 20 34 45 53'),
  32: shape(3, WEDGE, WEDGE_EDGES, [undefined, undefined, 15, 16, 17]),
  33: shape(3, HEXAHEDRON, HEXAHEDRON_EDGES, [20, 21, 22, 23]),
  34: shape(2, '012', '01 12 20', [6]),
  35: { dimension: 1, points: 4 },
  [POLYHEDRON]: { dimension: 3 },
};

/** For a message about a type that is not read. */
export function nameOfType(type: number): string {
  const shapes = ['curve', 'triangle', 'quadrilateral', 'tetrahedron', 'hexahedron', 'wedge', 'pyramid'];
  const others: Record<number, string> = {
    36: 'quadratic polygon',
    37: 'triquadratic pyramid',
    41: 'convex point set',
  };
  const name =
    type >= 68 && type <= 81 ? `${type < 75 ? 'Lagrange' : 'Bézier'} ${shapes[(type - 68) % 7]}` : others[type];
  return name ? `${type} (${name})` : String(type);
}
