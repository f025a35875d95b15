import { toLinear } from '../color.js';
import { idOf } from '../identity.js';
import { multiply, type Mat4 } from '../math.js';
import type { DotsNode } from '../plot/dots-node.js';
import type { ExportedNode } from './exported.js';

/** The dots of a scatter plot, as bare points. */
export function exportDots({ dots }: DotsNode, placing: Mat4, name: string): ExportedNode[] {
  if (!dots?.rows.length) return [];
  const { places, rows, color, coloring } = dots;
  const atRows = (numbers: Float32Array, size: number): Float32Array =>
    new Float32Array(rows.length * size).map((_, at) => numbers[rows[Math.floor(at / size)] * size + (at % size)]);
  const stops = coloring?.stops;
  const part: ExportedNode['parts'][number] = {
    primitive: 'points',
    streams: { positions: atRows(places.positions, 3) },
    indices: rows.map((_, index) => index),
    material: { linearColor: toLinear(color), shading: 'unlit', blended: color[3] < 1 },
    colormap: stops && { stops, levels: atRows(coloring.levelsOf(places), 2) },
    key: `${idOf(dots)} dots`,
  };
  return [{ name, matrix: multiply(placing, places.shape), parts: [part] }];
}
