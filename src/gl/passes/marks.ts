import frag from '../../shaders/mark.frag.glsl';
import vert from '../../shaders/mark.vert.glsl';
import { uploadsOf } from '../buffers.js';
import { extend, type DrawCall, type Shader } from '../draw-call.js';
import { hasOwnOutput, type Frame, type View } from '../frame.js';
import { PICTURE, type Pass } from '../graph.js';
import { quadIndices, repeated } from '../quads.js';
import { countSegments, MARK_FIELDS, MARK_WIDTH, markVertices, type PlacedMarks } from '../mark-vertices.js';
import { BLEND, KEEP_COLOR, KEEP_DEPTH } from '../states.js';

export const MARK_CHUNKS = [{ name: 'mark', vert, frag, order: 9 }];

/** As in mark.frag.glsl. */
const SOLID_ALPHA = 0.99;

/** The length in the world of a device pixel, where the clip space's w is 1. */
const pixelSize = ({ camera, height }: View): number => 2 / (camera.focal * height);

/**
 * The length in the world of about a CSS pixel in the middle of the scene. Dashes are measured in it, so they stay on
 * their line as the camera turns; it goes in powers of two, so they do as it zooms too.
 */
function dashUnit(view: View): number {
  const { camera, list, pixelRatio } = view;
  const depth = Math.max(
    Math.hypot(...camera.eye.map((at, axis) => at - list.extent.centre[axis])),
    list.extent.radius,
  );
  return 2 ** Math.round(Math.log2(pixelSize(view) * pixelRatio * (camera.orthographic ? 1 : depth)));
}

/** The vertices are kept for their `owner`, and made again for a new `draw`. */
export function drawMarks(
  frame: Frame,
  draw: { nodes: PlacedMarks[] },
  owner: object = frame.view.list,
  addition?: Partial<Shader>,
): void {
  const { view, overrides, stats } = frame;
  const count = countSegments(draw.nodes);
  if (!count) return;
  const uploads = uploadsOf(frame, owner);
  const buffer = uploads.buffer('marks', draw, () => markVertices(draw.nodes, view.list.origin));
  const call: DrawCall = {
    chunks: MARK_CHUNKS,
    // Each vertex says whose it is, as each instance does in a batch.
    defines: { INSTANCED: true },
    attributes: { mlCorner: uploads.buffer('corners', count, () => repeated([0, -1, 0, 1, 1, -1, 1, 1], count)) },
    uniforms: { mlPixel: [pixelSize(view), view.pixelRatio, dashUnit(view), overrides.minWidth ?? 0], mlDepthOnly: 0 },
    elements: uploads.elements('quads', count, () => quadIndices(count)),
    primitive: 'triangles',
    offset: 0,
    count: count * 6,
    instances: -1,
  };
  extend(call, addition);
  Object.entries(MARK_FIELDS).reduce((offset, [name, size]) => {
    call.attributes[name] = { buffer, size, offset, stride: MARK_WIDTH * 4 };
    return offset + size * 4;
  }, 0);
  // Their solid cores hide each other and what is transparent behind them; their soft edges then blend in any order.
  const anySolid = draw.nodes.some(({ marks }) => marks.some(({ color }) => color[3] >= SOLID_ALPHA));
  if (anySolid && !hasOwnOutput(overrides))
    frame.draw({ ...call, uniforms: { ...call.uniforms, mlDepthOnly: 1 } }, KEEP_COLOR);
  frame.draw(call, BLEND, KEEP_DEPTH);
  const dots = draw.nodes.reduce((sum, { marks }) => sum + marks.filter(({ shape }) => shape === 'dot').length, 0);
  stats.lines += count - dots;
  stats.points += dots;
}

export const drawers = { marks: drawMarks };
export const passes: Pass[] = [
  {
    name: 'marks',
    target: PICTURE,
    queue: 'marks',
    draws: ({ list }) => list.draws.filter(({ kind }) => kind === 'marks'),
  },
];
