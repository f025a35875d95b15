import type { Placement } from '../geometry/placements.js';
import type { Bounds, ModelMesh, Part, Vec3 } from '../geometry/types.js';
import { oncePer } from '../identity.js';
import { transformPoint, type BoundingSphere } from '../math.js';
import { sphereRound } from './fit.js';
import type { Piece } from './surface-node.js';

// Each sorted piece is a draw of its own. Past the first limit, the nodes that divide a mesh stay together; past the
// second, so do the copies of a mesh.
const MAX_SORTED_RANGES = 256;
const MAX_SORTED_COPIES = 1024;

type PlacedPiece = Piece & { placement: Placement };

const AXES = [0, 1, 2];
const knownBounds = oncePer<ModelMesh, Map<string, Bounds>>(() => new Map());

function boundsOfRun({ indices, streams: { positions } }: ModelMesh, { start, count }: Part): Bounds {
  const min: Vec3 = [Infinity, Infinity, Infinity];
  const max: Vec3 = [-Infinity, -Infinity, -Infinity];
  for (let i = start; i < start + count; i++) {
    for (let axis = 0; axis < 3; axis++) {
      const value = positions[indices[i] * 3 + axis];
      if (value < min[axis]) min[axis] = value;
      if (value > max[axis]) max[axis] = value;
    }
  }
  return { min, max };
}

function boundsOfPiece({ drawable: { mesh, part } }: Piece): Bounds {
  const known = knownBounds(mesh.data);
  const key = `${part!.start} ${part!.count}`;
  if (!known.has(key)) known.set(key, boundsOfRun(mesh.data, part!));
  return known.get(key)!;
}

const overlap = (a: Bounds, b: Bounds): boolean => AXES.every((i) => a.min[i] < b.max[i] && b.min[i] < a.max[i]);

/** Where each piece of one node is sorted. Materials that reach into each other have no order, and keep the file's. */
function centresOf(pieces: Piece[]): Vec3[] {
  const boxes = pieces.map(boundsOfPiece);
  if (!boxes.some((a, i) => boxes.some((b, j) => j < i && overlap(a, b)))) {
    return boxes.map((box) => sphereRound(box).centre);
  }
  const min = AXES.map((i) => Math.min(...boxes.map((box) => box.min[i]))) as Vec3;
  const max = AXES.map((i) => Math.max(...boxes.map((box) => box.max[i]))) as Vec3;
  return Array<Vec3>(boxes.length).fill(sphereRound({ min, max }).centre);
}

/** A piece for each range that the nodes have of a piece's part. */
function splitByNode(piece: PlacedPiece, sharers: Placement[]): PlacedPiece[] {
  const { drawable } = piece;
  if (!sharers.length) return [piece];
  return sharers.flatMap((placement) =>
    placement
      .ranges!.filter((range) => drawable.mesh.data.parts[range.part] === drawable.part)
      .map(({ start, count }) => ({ drawable: { ...drawable, part: { ...drawable.part!, start, count } }, placement })),
  );
}

const isSeeThrough = ({ drawable }: Piece): boolean => !!drawable.material.blended && !drawable.lines;

/**
 * Gives each transparent piece of a model its own place in the order of depth. `sharers` has, for each mesh, the
 * placements of the nodes that divide it in ranges.
 */
export function sortable(pieces: PlacedPiece[], sharers: Placement[][], whole: BoundingSphere): Piece[] {
  const transparent = pieces.filter(isSeeThrough);
  if (!transparent.length || transparent.length > MAX_SORTED_COPIES) return pieces;
  const split = transparent.flatMap((piece) => splitByNode(piece, sharers[piece.placement.mesh]));
  const byNode = new Map<Placement, PlacedPiece[]>();
  for (const piece of split.length > MAX_SORTED_RANGES ? transparent : split) {
    if (!byNode.has(piece.placement)) byNode.set(piece.placement, []);
    byNode.get(piece.placement)!.push(piece);
  }
  if (byNode.size === 1 && transparent.length === 1) return pieces;
  const sorted = [...byNode].flatMap(([placement, own]) =>
    centresOf(own).map((centre, index) => ({
      drawable: { ...own[index].drawable, key: undefined },
      placement,
      sortBy: { centre: transformPoint(placement.matrix, centre), radius: 0 },
    })),
  );
  // Lines lie on the surfaces, and so come after the nearest of them.
  const others = pieces.filter((piece) => !isSeeThrough(piece));
  return [...sorted, ...others.map((piece) => (piece.drawable.lines ? { ...piece, sortBy: whole } : piece))];
}
