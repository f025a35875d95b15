import type { Vec3 } from '../core/geometry/types.js';
import type { Mat4 } from '../core/math.js';
import type { Mark, MarkNode } from '../core/scene/mark-node.js';
import type { Streamed } from './buffers.js';

/** The attributes of mark.vert.glsl, in the order of a vertex's numbers, with how many each has. */
export const MARK_FIELDS = { mlStart: 4, mlEnd: 4, mlBefore: 4, mlAfter: 4, mlTint: 4, mlStyle: 3, mlInstance: 1 };
export const MARK_WIDTH = 24;

export type PlacedMarks = Pick<MarkNode, 'marks' | 'world'>;

const SHAPES = { line: 0, arrow: 1, dot: 2 };

const segmentsIn = ({ shape, points, closed }: Mark): number =>
  shape === 'dot' ? 1 : points.length > 2 && closed ? points.length : Math.max(points.length - 1, 0);

export const countSegments = (nodes: PlacedMarks[]): number =>
  nodes.reduce((sum, { marks }) => marks.reduce((more, mark) => more + segmentsIn(mark), sum), 0);

/** Writes a point at `at`, placed by the matrix, whose translation is measured from the origin. */
function putPoint(numbers: Float64Array, at: number, m: Mat4, point: Vec3 | undefined): void {
  for (let axis = 0; axis < 3; axis++)
    numbers[at + axis] = point
      ? m[axis] * point[0] + m[axis + 4] * point[1] + m[axis + 8] * point[2] + m[axis + 12]
      : 0;
  numbers[at + 3] = point ? 1 : 0;
}

const vertex = new Float64Array(MARK_WIDTH);
const SEGMENTS_IN_A_PART = 2048;
/** Made for the first marks. */
let part: Float32Array;

/** Writes the four equal vertices of one segment of a mark. Returns how far along the mark it ends. */
function putSegment(at: number, mark: Mark, segment: number, travelled: number, matrix: Mat4, id: number): number {
  const { points, color, levels, firstLevel = 0 } = mark;
  const count = segmentsIn(mark);
  const loops = count === points.length;
  const isLine = mark.shape === 'line';
  for (let channel = 0; channel < 4; channel++) vertex[16 + channel] = color[channel];
  vertex[20] = mark.width;
  vertex[21] = mark.dashed ? 1 : 0;
  vertex[22] = SHAPES[mark.shape];
  vertex[23] = id;
  putPoint(vertex, 0, matrix, points[segment]);
  putPoint(vertex, 4, matrix, points[(segment + 1) % points.length]);
  putPoint(vertex, 8, matrix, isLine && (loops || segment) ? points.at(segment - 1) : undefined);
  putPoint(vertex, 12, matrix, isLine ? points[loops ? (segment + 2) % count : segment + 2] : undefined);
  vertex[3] = travelled;
  vertex[7] =
    travelled + Math.sqrt((vertex[4] - vertex[0]) ** 2 + (vertex[5] - vertex[1]) ** 2 + (vertex[6] - vertex[2]) ** 2);
  if (levels) {
    const first = firstLevel + segment * 2;
    vertex[16] = levels[first];
    vertex[17] = levels[first + 2];
    vertex[18] = levels[first + 1] * levels[first + 3];
  }
  for (let copy = 0; copy < 4; copy++) for (let i = 0; i < MARK_WIDTH; i++) part[at++] = vertex[i];
  return vertex[7];
}

/** Each part is good until the next is asked for, of these marks or of any others. */
function* partsOf(nodes: PlacedMarks[], origin: Vec3): Generator<Float32Array> {
  part ??= new Float32Array(SEGMENTS_IN_A_PART * 4 * MARK_WIDTH);
  let at = 0;
  for (const dots of [false, true]) {
    for (const [id, { marks, world }] of nodes.entries()) {
      const matrix = [...world] as Mat4;
      for (let axis = 0; axis < 3; axis++) matrix[12 + axis] -= origin[axis];
      for (const mark of marks) {
        if ((mark.shape === 'dot') !== dots) continue;
        for (let segment = 0, count = segmentsIn(mark), travelled = 0; segment < count; segment++) {
          travelled = putSegment(at, mark, segment, travelled, matrix, id);
          at = (at + 4 * MARK_WIDTH) % part.length;
          if (!at) yield part;
        }
      }
    }
  }
  yield part.subarray(0, at);
}

/** Measured from `origin`. Dots come last, so that they lie on the lines. */
export const markVertices = (nodes: PlacedMarks[], origin: Vec3): Streamed => ({
  type: 'float',
  byteLength: countSegments(nodes) * 4 * MARK_WIDTH * 4,
  parts: partsOf(nodes, origin),
});
