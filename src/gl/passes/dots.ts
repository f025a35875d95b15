import type { Indices } from '../../core/geometry/types.js';
import { idOf } from '../../core/identity.js';
import { multiply, translation, type Mat4 } from '../../core/math.js';
import type { DotsDraw } from '../../core/plot/dots-node.js';
import { risingOrder } from '../../core/scene/depth-order.js';
import frag from '../../shaders/dot.frag.glsl';
import vert from '../../shaders/dot.vert.glsl';
import { uploadsOf } from '../buffers.js';
import { extend, type DrawCall } from '../draw-call.js';
import { COLORMAP_FRAG, colormapUniforms } from '../features/colormap.js';
import { hasOwnOutput, type Frame } from '../frame.js';
import { PICTURE, type Pass } from '../graph.js';
import { repeated } from '../quads.js';
import { BLEND, KEEP_COLOR, KEEP_DEPTH } from '../states.js';

const kind = 'dots';
const CHUNKS = [{ name: 'dot', vert, frag, order: 9 }];
/** In CSS pixels. A point vanishes whole once its middle leaves the picture, so larger dots are quads. */
const LARGEST_POINT = 5;

/** Each vertex's numbers four times, for the corners of its quad. */
function atCorners(numbers: Float32Array, size: number): Float32Array {
  return new Float32Array(numbers.length * 4).map((_, at) => numbers[Math.floor(at / (4 * size)) * size + (at % size)]);
}

function quadsOf(rows: Indices): Uint32Array {
  const corners = [0, 1, 2, 2, 1, 3];
  const indices = new Uint32Array(rows.length * 6);
  for (let at = 0; at < indices.length; at++) indices[at] = rows[(at / 6) | 0] * 4 + corners[at % 6];
  return indices;
}

/** `towards` is the direction to the eye, in the space of the places. */
function farthestFirst({ rows, places: { positions: p } }: DotsDraw, [x, y, z]: number[]): Uint32Array {
  const nearness = new Float32Array(rows.length);
  for (let i = 0; i < rows.length; i++)
    nearness[i] = p[rows[i] * 3] * x + p[rows[i] * 3 + 1] * y + p[rows[i] * 3 + 2] * z;
  return risingOrder(nearness).map((at) => rows[at]);
}

function drawDots(frame: Frame, draw: DotsDraw): void {
  const { view, overrides } = frame;
  const { places, rows, diameters, largest, color, coloring, levels, nodes } = draw;
  const { eye, back } = view.camera;
  const placing: Mat4 = multiply(translation([-eye[0], -eye[1], -eye[2]]), multiply(nodes[0].world, places.shape));
  const isQuads = largest > LARGEST_POINT;
  const [isSolid, hasOutput] = [color[3] >= 1, hasOwnOutput(overrides)];
  const uploads = uploadsOf(frame, places);
  const attribute = (name: string, version: object, size: number, read: () => Float32Array): object => ({
    buffer: uploads.buffer(`${name} ${idOf(nodes[0])}`, `${idOf(version)} ${isQuads}`, () =>
      isQuads ? atCorners(read(), size) : read(),
    ),
    size,
  });
  const towards = isSolid
    ? []
    : [0, 4, 8].map((at) => placing[at] * back[0] + placing[at + 1] * back[1] + placing[at + 2] * back[2]);
  const count = places.positions.length / 3;
  const isInOrder = isSolid && !isQuads && rows.length === count;
  const indicesOf = (some: Indices): Indices => (isQuads ? quadsOf(some) : some);
  const ownElements = (): DrawCall['elements'] =>
    isInOrder
      ? null
      : uploads.elements(`rows ${idOf(nodes[0])}`, [idOf(rows), isQuads, towards].join(), () =>
          indicesOf(isSolid ? rows : farthestFirst(draw, towards)),
        );
  const culled = overrides.culler?.rowsOf(frame, draw, placing);
  const call: DrawCall = {
    chunks: CHUNKS,
    defines: { QUADS: isQuads },
    attributes: {
      mlPlace: attribute('places', places, 3, () => places.positions),
      mlDiameter: diameters ? attribute('diameters', diameters, 1, () => diameters) : { constant: [largest] },
      ...(isQuads && { mlCorner: uploads.buffer('corners', 0, () => repeated([-1, -1, 1, -1, -1, 1, 1, 1], count)) }),
    },
    uniforms: {
      mlPlacing: placing,
      mlInstance: 0,
      mlDotColor: color,
      mlDotScale: [view.pixelRatio, overrides.minWidth ?? 0],
      mlDotEdge: [view.pixelRatio, hasOutput ? 0.5 : 0.001],
    },
    elements: culled ? uploadsOf(frame, culled).elements('rows', 0, () => indicesOf(culled)) : ownElements(),
    primitive: isQuads ? 'triangles' : 'points',
    offset: 0,
    count: (culled ?? rows).length * (isQuads ? 6 : 1),
    instances: -1,
  };
  if (coloring) {
    extend(call, {
      chunks: [COLORMAP_FRAG],
      defines: { COLORMAP: true, MARKS: true },
      attributes: { mlDotLevel: attribute('levels', coloring, 2, () => levels!) },
      uniforms: colormapUniforms(frame, coloring),
    });
  }
  frame.stats.points += rows.length;
  if (isSolid && !isQuads) return frame.draw(call);
  // Their cores hide each other, and their soft edges then blend in any order.
  if (isSolid && !hasOutput)
    frame.draw({ ...call, uniforms: { ...call.uniforms, mlDotEdge: [view.pixelRatio, 0.99] } }, KEEP_COLOR);
  frame.draw(call, BLEND, KEEP_DEPTH);
}

export const drawers = { [kind]: drawDots };
export const passes: Pass[] = [
  { name: kind, target: PICTURE, queue: 'marks', draws: ({ list }) => list.draws.filter((draw) => draw.kind === kind) },
];
