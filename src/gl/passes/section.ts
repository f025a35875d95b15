import type { DrawConfig } from 'regl';
import type { CapDraw } from '../../core/assembly/cut.js';
import { distance } from '../../core/math.js';
import type { Batch } from '../../core/scene/draw-list.js';
import frag from '../../shaders/cut-face.frag.glsl';
import type { Frame } from '../frame.js';
import type { Feature } from '../registry.js';
import { BLEND, KEEP_COLOR } from '../states.js';
import { faceStates, surfaceCall } from '../surface.js';
import { picturePass } from './picture-pass.js';

// Along a ray through the opening, the faces that enter and leave the solid do not cancel.
const COUNT_CROSSINGS: DrawConfig = {
  ...KEEP_COLOR,
  depth: { enable: false },
  stencil: {
    enable: true,
    opFront: { fail: 'keep', zfail: 'keep', zpass: 'increment wrap' },
    opBack: { fail: 'keep', zfail: 'keep', zpass: 'decrement wrap' },
  },
};

const WHERE_OPEN: DrawConfig = { stencil: { enable: true, func: { cmp: 'notequal', ref: 0, mask: 255 } } };

const CHUNKS = [{ name: 'cut-face', frag }];
/** About this many CSS pixels lie between the lines of a hatching. */
const HATCH_GAP = 9;

/** Hatches caps, and darkens the inside of what has none. */
const cutFace: Feature = ({ view }, { drawable: { cutFace }, sphere }) => {
  if (cutFace === undefined) return undefined;
  const { camera, height, pixelRatio } = view;
  const depth = camera.orthographic ? 1 : Math.max(distance(camera.eye, sphere.centre), sphere.radius / 4);
  const pixels = (sphere.radius * camera.focal * height) / depth / pixelRatio;
  // In powers of two, so that the lines stay where they are on the part as the camera moves.
  const lines = 2 ** Math.round(Math.log2(pixels / HATCH_GAP / Math.SQRT2));
  return {
    chunks: CHUNKS,
    defines: { CUT_FACE: true, HATCH: cutFace !== 'inside' },
    uniforms: { mlHatch: [lines, cutFace === 'rising' ? -lines : lines, pixelRatio] },
  };
};

function drawCap(frame: Frame, cap: CapDraw): void {
  const draw = (batch: Batch, ...states: DrawConfig[]): void =>
    frame.draw(surfaceCall(frame, batch), ...faceStates(frame, batch), ...states);
  frame.device.regl.clear({ stencil: 0 });
  // Every face counts, whichever layer of depth the pass is drawing.
  const { overrides } = frame;
  if (overrides.variant?.defines?.LAYER) frame.overrides = {};
  for (const batch of cap.solid) draw(batch, COUNT_CROSSINGS);
  frame.overrides = overrides;
  draw(cap.face, WHERE_OPEN, BLEND);
}

export const features = [cutFace];
export const drawers = { cap: drawCap };
export const passes = [picturePass('section', 'cap', 'caps')];
