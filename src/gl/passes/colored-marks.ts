import type { ColoredMarksDraw } from '../../core/plot/strokes-node.js';
import type { Frame } from '../frame.js';
import { PICTURE, type Pass } from '../graph.js';
import { drawMarks } from './marks.js';
import { COLORMAP_FRAG, colormapUniforms } from '../features/colormap.js';

const kind = 'colored-marks';

function drawColoredMarks(frame: Frame, draw: ColoredMarksDraw): void {
  const [node] = draw.nodes;
  drawMarks(frame, draw, node, {
    chunks: [COLORMAP_FRAG],
    defines: { COLORMAP: true, MARKS: true },
    uniforms: { ...colormapUniforms(frame, node.coloring!), mlOwnColor: node.marks[0].color.slice(0, 3) },
  });
}

export const drawers = { [kind]: drawColoredMarks };
export const passes: Pass[] = [
  { name: kind, target: PICTURE, queue: 'marks', draws: ({ list }) => list.draws.filter((draw) => draw.kind === kind) },
];
