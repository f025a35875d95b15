import { toLinear } from '../color.js';
import { idOf } from '../identity.js';
import { subtract, multiply, translation, type Mat4 } from '../math.js';
import type { StrokesNode } from '../plot/strokes-node.js';
import type { Mark, MarkNode } from '../scene/mark-node.js';
import type { ExportedNode, ExportedPart } from './exported.js';

/** Lines, arrows and dots as bare lines and points. The marks of one tag have one colour, or one colour map. */
export function exportMarks(
  node: MarkNode & Pick<StrokesNode, 'coloring'>,
  placing: Mat4,
  name: string,
): ExportedNode[] {
  const origin = node.marks[0]?.points[0];
  if (!origin) return [];
  const stops = node.coloring?.stops;
  const partOf = (primitive: 'lines' | 'points', marks: Mark[]): ExportedPart[] => {
    if (!marks.length) return [];
    const indices: number[] = [];
    let first = 0;
    for (const { points, closed } of marks) {
      if (primitive === 'points') indices.push(first);
      for (let at = 1; at < points.length + Number(!!closed); at++)
        indices.push(first + at - 1, first + (at % points.length));
      first += points.length;
    }
    const positions = marks.flatMap(({ points }) => points.flatMap((point) => subtract(point, origin)));
    const levels = marks.flatMap(({ levels, firstLevel = 0, points }) => [
      ...(levels?.subarray(firstLevel, firstLevel + points.length * 2) ?? []),
    ]);
    const [{ color }] = marks;
    return [
      {
        primitive,
        streams: { positions: new Float32Array(positions) },
        indices: new Uint32Array(indices),
        material: { linearColor: toLinear(color), shading: 'unlit', blended: color[3] < 1 },
        colormap: stops && { stops, levels: new Float32Array(levels) },
        key: `${idOf(node)} ${primitive}`,
      },
    ];
  };
  const [dots, lines] = [true, false].map((isDot) => node.marks.filter(({ shape }) => (shape === 'dot') === isDot));
  const parts = [...partOf('points', dots), ...partOf('lines', lines)];
  return [{ name, matrix: multiply(placing, translation(origin)), parts }];
}
