import type { Vec3 } from '../core/geometry/types.js';
import { distance, subtract, transformPoint } from '../core/math.js';
import type { Mark, MarkNode } from '../core/scene/mark-node.js';

/** The attributes of mark.vert.glsl, in the order of a vertex's numbers, with how many each has. */
export const MARK_FIELDS = { mlStart: 4, mlEnd: 4, mlBefore: 4, mlAfter: 4, mlTint: 4, mlStyle: 3, mlInstance: 1 };
export const MARK_WIDTH = 24;

export type PlacedMarks = Pick<MarkNode, 'marks' | 'world'>;

const SHAPES = { line: 0, arrow: 1, dot: 2 };

const segmentsIn = ({ shape, points, closed }: Mark): number =>
  shape === 'dot' ? 1 : points.length > 2 && closed ? points.length : Math.max(points.length - 1, 0);

export const countSegments = (nodes: PlacedMarks[]): number =>
  nodes.reduce((sum, { marks }) => marks.reduce((more, mark) => more + segmentsIn(mark), sum), 0);

/** Four equal vertices for each segment, measured from `origin`. Dots come last, so that they lie on the lines. */
export function markVertices(nodes: PlacedMarks[], origin: Vec3): Float32Array {
  const numbers = new Float32Array(countSegments(nodes) * 4 * MARK_WIDTH);
  let at = 0;
  const put = (x: number, y: number, z: number, w: number): void => {
    numbers[at++] = x;
    numbers[at++] = y;
    numbers[at++] = z;
    numbers[at++] = w;
  };
  const putNeighbour = (point?: Vec3 | false): void => (point ? put(point[0], point[1], point[2], 1) : put(0, 0, 0, 0));

  function add(mark: Mark, { world }: PlacedMarks, id: number): void {
    const points = mark.points.map((point) => subtract(transformPoint(world, point), origin));
    const count = segmentsIn(mark);
    const loops = count === points.length;
    const pointAt = (index: number): Vec3 | undefined => points[loops ? (index + count) % count : index];
    const { color, levels } = mark;
    const isLine = mark.shape === 'line';
    for (let segment = 0, travelled = 0; segment < count; segment++) {
      const start = points[segment];
      const end = pointAt(segment + 1)!;
      put(start[0], start[1], start[2], travelled);
      put(end[0], end[1], end[2], (travelled += distance(start, end)));
      putNeighbour(isLine && pointAt(segment - 1));
      putNeighbour(isLine && pointAt(segment + 2));
      const first = segment * 2;
      if (levels) put(levels[first], levels[first + 2], levels[first + 1] * levels[first + 3], color[3]);
      else put(color[0], color[1], color[2], color[3]);
      put(mark.width, Number(!!mark.dashed), SHAPES[mark.shape], id);
      for (let copy = 0; copy < 3; copy++, at += MARK_WIDTH) numbers.copyWithin(at, at - MARK_WIDTH, at);
    }
  }

  for (const dots of [false, true]) {
    nodes.forEach((node, id) => {
      for (const mark of node.marks) if ((mark.shape === 'dot') === dots) add(mark, node, id);
    });
  }
  return numbers;
}
