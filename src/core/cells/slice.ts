import { repairFan } from '../formats/triangulate.js';
import { boundsOf } from '../geometry/bounds.js';
import type { CellGrid } from '../geometry/cell-grid.js';
import type { ModelMesh, Vec3, VertexStreams } from '../geometry/types.js';
import { valueStream } from '../geometry/values.js';
import { unit } from '../math.js';
import { CellCursor } from './cell-cursor.js';
import { POLYHEDRON } from './cell-types.js';
import { fieldsOf } from './fields.js';

/** Where an edge meets the plane: the point that stays, and the one that is cut away. */
type Crossing = [kept: number, gone: number];

const isSame = (a: Crossing, b: Crossing): boolean => a[0] === b[0] && a[1] === b[1];

/** The outlines in which the plane meets the cursor's cell. Each face gives a side, and sides join at their edges. */
function outlinesOf(cursor: CellCursor, beyond: Float32Array): Crossing[][] {
  // Each two in a row are the ends of one side.
  const ends: Crossing[] = [];
  const { ids, start } = cursor;
  for (const { ring } of cursor.faces) {
    for (let at = 0; at < ring.length; at++) {
      const [from, to] = [ids[start + ring[at]], ids[start + ring[(at + 1) % ring.length]]];
      if (beyond[from] > 0 !== beyond[to] > 0) ends.push(beyond[to] > 0 ? [from, to] : [to, from]);
    }
  }
  const outlines: Crossing[][] = [];
  while (ends.length) {
    const outline: Crossing[] = [];
    for (let at = 0; at >= 0; at = ends.findIndex((end) => isSame(end, outline.at(-1)!))) {
      outline.push(ends.splice(at - (at % 2), 2)[1 - (at % 2)]);
    }
    if (outline.length > 2) outlines.push(outline);
  }
  return outlines;
}

/** The faces in which a plane meets the solid cells, with the values there. The plane and the result are measured from `origin`. */
export function sliceOf(grid: CellGrid, [x, y, z, w]: number[], origin: Vec3): ModelMesh | undefined {
  const { points } = grid;
  const beyond = new Float32Array(points.length / 3);
  for (let i = 0; i < beyond.length; i++)
    beyond[i] =
      x * (points[i * 3] - origin[0]) + y * (points[i * 3 + 1] - origin[1]) + z * (points[i * 3 + 2] - origin[2]) + w;

  const cursor = new CellCursor(grid);
  const { ids } = cursor;
  const crossings: Crossing[] = [];
  const cellOf: number[] = [];
  const sizes: number[] = [];
  for (let cell = 0; cell < cursor.count; cell++) {
    if (cursor.moveTo(cell) < 3) continue;
    const { start, end } = cursor;
    if (cursor.type !== POLYHEDRON) {
      let gone = 0;
      for (let at = start; at < end; at++) if (beyond[ids[at]] > 0) gone++;
      if (!gone || gone === end - start) continue;
    }
    for (const outline of outlinesOf(cursor, beyond)) {
      sizes.push(outline.length);
      for (const crossing of outline) cellOf[crossings.push(crossing) - 1] = cell;
    }
  }
  if (!sizes.length) return undefined;

  const mixed = (vertex: number, at: (point: number) => number): number => {
    const [kept, gone] = crossings[vertex];
    return at(kept) + ((at(gone) - at(kept)) * beyond[kept]) / (beyond[kept] - beyond[gone]);
  };
  const normal = unit([x, y, z]);
  const [positions, normals] = [0, 1].map(() => new Float32Array(crossings.length * 3));
  for (const axis of [0, 1, 2]) {
    const coordinate = (point: number): number => points[point * 3 + axis] - origin[axis];
    for (let i = 0; i < crossings.length; i++) {
      positions[i * 3 + axis] = mixed(i, coordinate);
      normals[i * 3 + axis] = normal[axis];
    }
  }
  const streams: VertexStreams = { positions, normals };
  for (const [name, { at, Type, isOfCells }] of fieldsOf(grid)) {
    const values = (streams[valueStream(name)] = new Type(crossings.length));
    for (let i = 0; i < values.length; i++) values[i] = isOfCells ? at(cellOf[i]) : mixed(i, at);
  }

  const { indices, polygons } = trianglesOf(sizes, positions, normal);
  const parts = [{ primitive: 'triangles' as const, start: 0, count: indices.length, material: {} }];
  return { streams, indices, polygons, parts, origin, bounds: boundsOf({ positions, indices }) };
}

/** Covers outlines whose vertices follow each other, with triangles that face along `normal`. */
function trianglesOf(sizes: number[], p: Float32Array, normal: Vec3): { indices: Uint32Array; polygons: Uint8Array } {
  const indices = new Uint32Array(p.length - sizes.length * 6);
  const polygons = new Uint8Array(indices.length / 3).fill(1);
  let [first, at] = [0, 0];
  for (const size of sizes) {
    const offset = (corner: number, axis: number): number =>
      p[(first + corner) * 3 + (axis % 3)] - p[first * 3 + (axis % 3)];
    let area = 0;
    for (let i = 2; i < size; i++) {
      for (let axis = 0; axis < 3; axis++)
        area +=
          normal[axis] *
          (offset(i - 1, axis + 1) * offset(i, axis + 2) - offset(i - 1, axis + 2) * offset(i, axis + 1));
    }
    const start = at;
    polygons[start / 3] = 0;
    for (let i = 2; i < size; i++) {
      indices[at++] = first;
      indices[at++] = first + (area < 0 ? size - i + 1 : i - 1);
      indices[at++] = first + (area < 0 ? size - i : i);
    }
    if (size > 3) repairFan(indices, start, size, p);
    first += size;
  }
  return { indices, polygons };
}
