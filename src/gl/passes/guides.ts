import type { GuideDraw } from '../../core/plot/guide-node.js';
import { hasOwnOutput, type Frame } from '../frame.js';
import { PICTURE, type Pass } from '../graph.js';
import type { PlacedMarks } from '../mark-vertices.js';
import { drawMarks } from './marks.js';

const kind = 'guides';

/** What each draw last showed. Its vertices are uploaded again only when the back planes swap sides. */
const shown = new WeakMap<GuideDraw, { nodes: PlacedMarks[] }>();

function drawGuides(frame: Frame, draw: GuideDraw): void {
  if (hasOwnOutput(frame.overrides)) return;
  const [node] = draw.nodes;
  const marks = node.marksFor(frame.view.camera);
  if (shown.get(draw)?.nodes[0].marks !== marks) shown.set(draw, { nodes: [{ marks, world: node.world }] });
  drawMarks(frame, shown.get(draw)!, node);
}

export const drawers = { [kind]: drawGuides };
// In the queue before the marks, so that marks lie on top of them.
export const passes: Pass[] = [
  { name: kind, target: PICTURE, queue: 'caps', draws: ({ list }) => list.draws.filter((draw) => draw.kind === kind) },
];
