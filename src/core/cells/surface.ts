import { GrowingArray } from '../formats/growing-array.js';
import type { RawMesh } from '../formats/raw-model.js';
import { repairFan } from '../formats/triangulate.js';
import type { CellGrid } from '../geometry/cell-grid.js';
import { findFaceBorders } from '../geometry/feature-edges.js';
import type { FileMaterial, ModelMesh, Part } from '../geometry/types.js';
import { valueStream } from '../geometry/values.js';
import { CellCursor } from './cell-cursor.js';
import { POLYHEDRON, STRIP, type Face } from './cell-types.js';
import { fieldsOf, gathered } from './fields.js';
import { visitOuterFaces } from './outer-faces.js';

/** Points or lines or triangles, as points of the grid, with the cell that each index belongs to. */
class Primitives {
  readonly points = new GrowingArray(Uint32Array);
  readonly cells = new GrowingArray(Uint32Array);

  add(cell: number, point: number): void {
    const at = this.points.add(1);
    this.cells.add(1);
    this.points.values[at] = point;
    this.cells.values[at] = cell;
  }
}

/** Twice the area of a face along its normal, and six times the volume between it and the point `apex`. */
function spanOf(p: CellGrid['points'], ring: number[], apex: number[]): [number, number, number, number] {
  let [x, y, z] = [0, 0, 0];
  const first = ring[0] * 3;
  for (let i = 2; i < ring.length; i++) {
    const [b, c] = [ring[i - 1] * 3, ring[i] * 3];
    const ux = p[b] - p[first],
      uy = p[b + 1] - p[first + 1],
      uz = p[b + 2] - p[first + 2];
    const vx = p[c] - p[first],
      vy = p[c + 1] - p[first + 1],
      vz = p[c + 2] - p[first + 2];
    x += uy * vz - uz * vy;
    y += uz * vx - ux * vz;
    z += ux * vy - uy * vx;
  }
  return [
    x,
    y,
    z,
    ring.length ? x * (p[first] - apex[0]) + y * (p[first + 1] - apex[1]) + z * (p[first + 2] - apex[2]) : 0,
  ];
}

/** Whether a face of the cursor's cell turns inwards. Writers disagree about the order of a wedge, and some mirror cells. */
function turnsInwards({ points }: CellGrid, cursor: CellCursor, faces: Face[], face: number): boolean {
  const middle = [0, 0, 0];
  let count = 0;
  for (const { corners } of faces) {
    for (const corner of corners) {
      const at = cursor.ids[cursor.start + corner] * 3;
      for (let axis = 0; axis < 3; axis++) middle[axis] += points[at + axis];
      count++;
    }
  }
  for (let axis = 0; axis < 3; axis++) middle[axis] /= count;
  const volumeUnder = ({ corners }: Face): number => spanOf(points, cursor.pointsAt(corners), middle)[3];
  if (cursor.type !== POLYHEDRON) return volumeUnder(faces[face]) < 0;
  // A polyhedron may be concave. Its volume tells, provided that its faces all turn one way, so that their areas cancel.
  const spans = faces.map(({ corners }) => spanOf(points, cursor.pointsAt(corners), middle));
  const [x, y, z, volume] = [0, 1, 2, 3].map((part) => spans.reduce((sum, span) => sum + span[part], 0));
  const isConsistent = Math.hypot(x, y, z) < 1e-6 * Math.hypot(...spans[face].slice(0, 3));
  return (isConsistent ? volume : spans[face][3]) < 0;
}

/** The outer faces of a grid's solid cells, and all its other cells. Nothing, if a concave face has too many corners. */
export function surfaceOf(grid: CellGrid): RawMesh | undefined {
  const cursor = new CellCursor(grid);
  const [triangles, lines, points] = [new Primitives(), new Primitives(), new Primitives()];
  /** For each triangle, the number of its face. */
  const faceOf = new GrowingArray(Uint32Array);
  let faceCount = 0;
  let isCovered = true;

  function addTriangle(cell: number, a: number, b: number, c: number): void {
    triangles.add(cell, a);
    triangles.add(cell, b);
    triangles.add(cell, c);
    const at = faceOf.add(1);
    faceOf.values[at] = faceCount;
  }
  function addPolygon(cell: number, ring: number[]): void {
    const start = triangles.points.length;
    for (let i = 2; i < ring.length; i++) addTriangle(cell, ring[0], ring[i - 1], ring[i]);
    if (ring.length > 3) isCovered &&= repairFan(triangles.points.values, start, ring.length, grid.points);
  }
  function addFace(cell: number, face: Face, isReversed: boolean): void {
    faceCount++;
    const ring = cursor.pointsAt(face.ring);
    if (isReversed) ring.push(...ring.splice(1).reverse());
    const after = (at: number): number => ring[(at + 1) % ring.length];
    if (face.centre)
      ring.forEach((point, at) => addTriangle(cell, point, after(at), cursor.ids[cursor.start + face.centre!]));
    else if (ring.length === face.corners.length * 2) {
      // The corners of a quadratic face are cut off, which leaves the middles of its sides.
      for (let at = 1; at < ring.length; at += 2) addTriangle(cell, ring[at], after(at), after(at + 1));
      addPolygon(
        cell,
        ring.filter((_, at) => at % 2),
      );
    } else addPolygon(cell, ring);
  }

  const isSolidLattice = Array.isArray(grid.cells) && grid.cells.every((count) => count > 1);
  let hasSolids = isSolidLattice;
  for (let cell = 0; !isSolidLattice && cell < cursor.count; cell++) {
    const dimension = cursor.moveTo(cell);
    hasSolids ||= dimension === 3;
    if (dimension === 3 || dimension < 0) continue;
    const own = Array.from(cursor.ids.subarray(cursor.start, cursor.end));
    if (dimension === 0) for (const point of own) points.add(cell, point);
    else if (dimension === 1) {
      // A curved line has both its ends first.
      if (cursor.type > STRIP) own.push(...own.splice(1, 1));
      for (let i = 1; i < own.length; i++) for (const end of [i - 1, i]) lines.add(cell, own[end]);
    } else if (cursor.type === STRIP) {
      for (let i = 2; i < own.length; i++) {
        faceCount++;
        if (new Set(own.slice(i - 2, i + 1)).size === 3)
          addTriangle(cell, own[i - 2 + (i % 2)], own[i - 1 - (i % 2)], own[i]);
      }
    } else if (cursor.faces.length) addFace(cell, cursor.faces[0], false);
    else {
      faceCount++;
      addPolygon(cell, own);
    }
  }
  if (hasSolids) {
    visitOuterFaces(grid, (cell, face) => {
      cursor.moveTo(cell);
      const { faces } = cursor;
      addFace(cell, faces[face], turnsInwards(grid, cursor, faces, face));
    });
  }
  for (let point = 0; !cursor.count && point < grid.points.length / 3; point++) points.add(0, point);
  return isCovered ? meshOf(grid, { triangles, lines, points }, faceOf.view()) : undefined;
}

/** Where there are values of cells, each cell gets vertices of its own, so that its colour is flat. */
function meshOf(grid: CellGrid, lists: Record<Part['primitive'], Primitives>, faceOf: Uint32Array): RawMesh {
  const isFlat = grid.cellData.length > 0;
  const indices = new Uint32Array(Object.values(lists).reduce((sum, { points }) => sum + points.length, 0));
  const vertices = new Primitives();
  /** For each point, one more than its latest vertex. */
  const latest = new Uint32Array(grid.points.length / 3);
  const firstOf = new GrowingArray(Uint32Array);
  const material: FileMaterial = {};
  const parts: Part[] = [];
  let at = 0;
  for (const [primitive, { points, cells }] of Object.entries(lists) as [Part['primitive'], Primitives][]) {
    if (points.length) parts.push({ primitive, start: at, count: points.length, material });
    for (let i = 0; i < points.length; i++) {
      const point = points.values[i];
      const known = latest[point] - 1;
      if (known < 0 || (isFlat && vertices.cells.values[known] !== cells.values[i])) {
        const vertex = firstOf.add(1);
        firstOf.values[vertex] = known < 0 ? vertex : firstOf.values[known];
        vertices.add(cells.values[i], point);
        latest[point] = vertex + 1;
      }
      indices[at++] = latest[point] - 1;
    }
  }

  const [pointOf, cellOf] = [vertices.points.view(), vertices.cells.view()];
  const positions = new (grid.points.constructor as typeof Float64Array)(pointOf.length * 3);
  for (let i = 0; i < positions.length; i++) positions[i] = grid.points[pointOf[(i / 3) | 0] * 3 + (i % 3)];
  const streams: RawMesh['streams'] = {};
  for (const [name, field] of fieldsOf(grid))
    streams[valueStream(name)] = gathered(field, field.isOfCells ? cellOf : pointOf);
  const mesh = { positions, streams, indices, parts };
  if (faceOf.length === faceOf.at(-1) || !faceOf.length) return mesh;
  const polygons = new Uint8Array(Math.ceil(indices.length / 3));
  for (let i = 1; i < faceOf.length; i++) polygons[i] = Number(faceOf[i] === faceOf[i - 1]);
  const joined = { ...mesh, streams: { positions } } as unknown as ModelMesh;
  return { ...mesh, polygons, borders: findFaceBorders(joined, firstOf.view(), faceOf) };
}
