// Gaussian splats: plain quads, from back to front, that read their Gaussians from textures.
import type { Texture2D } from 'regl';
import { GAUSSIAN_TEXELS, HARMONIC_TEXELS } from '../../core/geometry/splats.js';
import type { Vec3 } from '../../core/geometry/types.js';
import { oncePer } from '../../core/identity.js';
import { along, column, dot, invert, multiply, translation } from '../../core/math.js';
import { interleave } from '../../core/splats/interleave.js';
import type { SplatDraw } from '../../core/splats/splat-model.js';
import frag from '../../shaders/splat.frag.glsl';
import vert from '../../shaders/splat.vert.glsl';
import { uploadsOf } from '../buffers.js';
import type { Device } from '../device.js';
import { extend, type DrawCall } from '../draw-call.js';
import { hasOwnOutput, type Frame } from '../frame.js';
import type { Arranger } from '../graph.js';
import { quadIndices } from '../quads.js';
import { BLEND, KEEP_DEPTH } from '../states.js';
import { picturePass } from './picture-pass.js';

const CHUNKS = [{ name: 'splat', vert, frag, order: 9 }];
/** Software GL pays for each instance as for a draw, so one run of this many quads is drawn over and over. */
const RUN = 16_000;
/** The original method follows perspective up to this many times the picture's half-width. */
const SLOPE_LIMIT = 1.3;

/** With `together`, it stands for all those captures. */
type Captures = SplatDraw & { together?: SplatDraw[] };

type Texels = Float32Array | Uint16Array | Uint8Array;

const rowBitsOf = ({ maxSide }: Device): number => Math.floor(Math.log2(maxSide));

/** A list of texels, wrapped into rows. */
class Table {
  readonly #texture: Texture2D;
  readonly #width: number;
  #source?: object;

  constructor(device: Device, texels: number, type: 'float' | 'half float' | 'uint8') {
    const width = (this.#width = 2 ** rowBitsOf(device));
    this.#texture = device.regl.texture({ width, height: Math.ceil(texels / width), type });
  }

  /** Uploads the texels, unless they are from the same source as before. */
  holding(texels: Texels, source: object = texels): Texture2D {
    if (source === this.#source) return this.#texture;
    this.#source = source;
    const width = this.#width;
    const rows = Math.floor(texels.length / 4 / width);
    const rest = texels.subarray(rows * width * 4);
    if (rows) this.#texture.subimage({ width, height: rows, data: texels });
    if (rest.length) this.#texture.subimage({ width: rest.length / 4, height: 1, data: rest }, 0, rows);
    return this.#texture;
  }

  destroy(): void {
    this.#texture.destroy();
  }
}

/** A key for the order of one node's splats. The Gaussians themselves are shared by all who show them. */
const orderKeys = oncePer(() => oncePer((): object => ({})));

const runCorners = (): Float32Array =>
  new Float32Array(RUN * 12).map((_, at) => {
    const vertex = Math.floor(at / 3);
    return at % 3 === 2 ? vertex >> 2 : ((vertex >> (at % 3)) & 1) * 2 - 1;
  });

function splatCall(frame: Frame, draw: SplatDraw): DrawCall {
  const { device, view } = frame;
  const { splats, shape, section, clip, nodes } = draw;
  const { count, gaussians } = splats;
  const { camera, width, height } = view.tile?.whole ?? view;
  const toWorld = multiply(nodes[0].world, shape);
  const order = draw.orderFor(camera.back);
  const cut = section && [0, 1, 2, 3].map((axis) => dot(section.slice(0, 3) as Vec3, column(shape, axis)));
  const slope = SLOPE_LIMIT / camera.focal;
  const run = uploadsOf(frame, CHUNKS);
  return {
    chunks: CHUNKS,
    defines: { ROW_BITS: rowBitsOf(device), ANTIALIASED: splats.antialiased, IN_AXES: !!clip },
    attributes: { mlCorner: run.buffer('corners', 0, runCorners) },
    uniforms: {
      mlFirst: 0,
      mlOrder: frame
        .use(orderKeys(splats)(nodes[0]), () => new Table(device, count, 'uint8'))
        .holding(new Uint8Array(order.buffer), order),
      mlGaussians: frame.use(gaussians, () => new Table(device, gaussians.length / 4, 'float')).holding(gaussians),
      mlPlacing: multiply(translation(along([0, 0, 0], camera.eye, -1)), toWorld),
      mlUnplacing: invert(toWorld),
      mlCameraAxes: [...camera.right, ...camera.up, ...camera.back],
      mlLimits: [(slope * width) / height, slope, camera.near],
      mlCut: cut ? cut.with(3, cut[3] - section[3]) : [0, 0, 0, -1],
      mlOpacity: draw.opacity,
      mlInstance: 0,
      ...(clip && { mlToAxes: multiply(clip.toBox, toWorld), mlAxesMin: clip.min, mlAxesMax: clip.max }),
    },
    elements: run.elements('quads', 0, () => quadIndices(RUN)),
    primitive: 'triangles',
    offset: 0,
    count: 0,
    instances: -1,
  };
}

function callWithHarmonics(frame: Frame, draw: SplatDraw): DrawCall {
  const { device, view } = frame;
  const { count, degree, harmonics } = draw.splats;
  const mostTexels = 4 ** rowBitsOf(device);
  if (count * GAUSSIAN_TEXELS > mostTexels) throw new Error(`This device cannot draw a capture of ${count} splats.`);
  const call = splatCall(frame, draw);
  if (harmonics.length / 4 > mostTexels)
    view.warn(
      `This device cannot hold the harmonics of ${count} splats, so their colours do not change with the view.`,
    );
  else if (degree) {
    const table = frame.use(harmonics, () => new Table(device, harmonics.length / 4, 'half float'));
    extend(call, {
      defines: { HARMONIC_TEXELS: HARMONIC_TEXELS[degree] },
      uniforms: { mlHarmonics: table.holding(harmonics) },
    });
  }
  frame.stats.points += count;
  return call;
}

function drawSplats(frame: Frame, { together, ...alone }: Captures): void {
  const calls = new Map((together ?? [alone]).map((draw) => [draw, callWithHarmonics(frame, draw)]));
  const { back } = (frame.view.tile?.whole ?? frame.view).camera;
  const layers = together ? interleave(together, back) : [{ draw: alone, first: 0, end: alone.splats.count }];
  for (const { draw, first, end } of layers) {
    const call = calls.get(draw)!;
    for (let start = first; start < end; start += RUN) {
      call.uniforms.mlFirst = start;
      call.count = Math.min(RUN, end - start) * 6;
      frame.draw(call, ...(hasOwnOutput(frame.overrides) ? [] : [BLEND, KEEP_DEPTH]));
    }
  }
}

/** One capture may stand within another, so all are drawn together, in the turn of the last. */
const joinCaptures: Arranger = (runs) =>
  runs.map((run) => {
    const together = run.flatMap(({ draw }) => (draw.kind === 'splats' ? (draw as SplatDraw) : []));
    if (together.length < 2) return run;
    return run.flatMap((step) =>
      step.draw === together.at(-1)
        ? { ...step, draw: { ...step.draw, together } }
        : step.draw.kind === 'splats'
          ? []
          : step,
    );
  });

export const arrangers = [joinCaptures];
export const drawers = { splats: drawSplats };
export const passes = [picturePass('splats', 'splats', 'blended')];
