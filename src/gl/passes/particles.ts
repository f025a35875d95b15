import type { Buffer, DrawConfig } from 'regl';
import { idOf, oncePer } from '../../core/identity.js';
import { RADIANS, type Mat4 } from '../../core/math.js';
import type { Camera } from '../../core/scene/camera.js';
import { BLOCK_SIZE, blockTable, CHANCE_WIDTH, slotTable } from '../../core/scene/particle-chance.js';
import { needsOrder, slotsByDepth } from '../../core/scene/particle-order.js';
import type { ParticlesDraw } from '../../core/scene/particles-node.js';
import particle from '../../shaders/particle.glsl';
import frag from '../../shaders/sprite.frag.glsl';
import vert from '../../shaders/sprite.vert.glsl';
import { uploadsOf, type Uploads } from '../buffers.js';
import { inSlices, lacksSlices, sliceShader } from '../depth-slices.js';
import { extend, type DrawCall, type Inputs } from '../draw-call.js';
import { hasOwnOutput, type Frame } from '../frame.js';
import { toCorners } from '../line-geometry.js';
import { quadIndices, repeated } from '../quads.js';
import type { Refinement } from '../registry.js';
import { ADD, BLEND, CULL_BACK, KEEP_DEPTH } from '../states.js';
import { countPrimitives, surfaceCall } from '../surface.js';
import { gpuTexture } from '../textures.js';
import { picturePass } from './picture-pass.js';

const PARTICLE = { name: 'particle', vert: particle };
const SPRITE = { name: 'sprite', vert, frag };

const stride = CHANCE_WIDTH * 4;
/** Sorting more would slow every frame, so they are sorted once the picture stands still. */
const MOST_SORTED_IN_DRAFT = 50_000;

function emitterUniforms(frame: Frame, { emitter, launch, gravity, linearColors }: ParticlesDraw): Inputs {
  const { time, origin } = frame.view.list;
  const { lifetime, speed, variation, spread } = emitter;
  const stagger = emitter.stagger ?? lifetime;
  return {
    mlLaunch: launch.map((value, index) => value - (origin[index - 12] ?? 0)),
    mlGravity: gravity,
    mlJet: [speed, variation, 1 - Math.cos(spread * RADIANS)],
    mlLife: [lifetime, stagger, Number(emitter.once)],
    mlClock: [Math.min(time, 2 * (stagger + lifetime)), time % lifetime],
    mlBirthColor: linearColors[0],
    mlDeathColor: linearColors[1],
    mlSize: emitter.size,
    mlTumbleRate: emitter.tumble * RADIANS,
  };
}

function slotAttributes(buffer: Buffer, divisor: number): Inputs {
  return { mlSlotChance: { buffer, stride, divisor }, mlSlot: { buffer, stride, divisor, offset: 16 } };
}

/** The particles as blocks of slots. */
interface Layout {
  uploads: Uploads;
  version: unknown;
  slots: () => Float32Array;
  slotsInBlock: number;
  blocks: Float32Array;
}

/** The passes and the slices of one picture share an order. Each draw list has a new `launch`. */
const sortedFor = oncePer((_launch: Mat4, work: ParticlesDraw) =>
  oncePer(({ back }: Camera, time: number) => slotsByDepth(work, time, back)),
);

const isLarge = ({ emitter }: ParticlesDraw): boolean => emitter.count > MOST_SORTED_IN_DRAFT;

function layoutOf(frame: Frame, work: ParticlesDraw): Layout {
  const { view, overrides } = frame;
  const { count, seed } = work.emitter;
  if (!needsOrder(work) || hasOwnOutput(overrides) || (isLarge(work) && !view.sample)) {
    const uploads = uploadsOf(frame, slotTable);
    return { uploads, version: 0, slots: slotTable, slotsInBlock: BLOCK_SIZE, blocks: blockTable(count, seed) };
  }
  const slots = sortedFor(work.launch, work)(view.camera, view.list.time);
  const uploads = uploadsOf(frame, work.nodes[0]);
  return {
    uploads,
    version: idOf(slots),
    slots: () => slots,
    slotsInBlock: count,
    blocks: Float32Array.of(0, 0, 0, 0, count),
  };
}

function drawSprites(frame: Frame, work: ParticlesDraw, blend: DrawConfig): void {
  const { camera, height } = frame.view;
  const { count, seed, size } = work.emitter;
  const { texture } = work;
  const layout = layoutOf(frame, work);
  const { uploads, version, slotsInBlock } = layout;
  const blocks = uploadsOf(frame, work.nodes[0]).buffer('blocks', `${count} ${seed} ${!version}`, () => layout.blocks);
  const pixelsPerUnit = (camera.focal * height) / 2;
  const largestPoint = Math.min(frame.device.regl.limits.pointSizeDims[1], 255);
  const slots = Math.min(count, slotsInBlock);
  const blockAttributes = {
    mlBlockChance: { buffer: blocks, stride, divisor: 1 },
    mlBlockFill: { buffer: blocks, stride, divisor: 1, offset: 16 },
  };
  const points: DrawCall = {
    chunks: [PARTICLE, SPRITE],
    defines: { TEXTURE: !!texture, ROUND: !texture?.transparent },
    attributes: { ...blockAttributes, ...slotAttributes(uploads.buffer('slots', version, layout.slots), 0) },
    uniforms: {
      ...emitterUniforms(frame, work),
      mlPointScale: [pixelsPerUnit, largestPoint],
      mlTexture: texture && gpuTexture(frame, { image: texture, wrap: ['clamp', 'clamp'] }),
    },
    elements: null,
    primitive: 'points',
    offset: 0,
    count: slots,
    instances: Math.ceil(count / slotsInBlock),
  };
  extend(points, sliceShader(frame.view, work, frame.view.list.origin));
  frame.draw(points, blend, KEEP_DEPTH);
  frame.stats.points += count;

  // Points have a largest size. When the camera is near enough to pass it, a second draw takes those particles as quads.
  const nearest = camera.orthographic
    ? 1
    : Math.max(camera.depthOf(work.sphere.centre) - work.sphere.radius, camera.near);
  if ((size * pixelsPerUnit) / nearest <= largestPoint) return;
  const eachSlotTwice = (): Uint32Array => new Uint32Array(slotsInBlock * 2).map((_, index) => index >> 1);
  const corners = uploads.buffer('corner slots', version, () =>
    toCorners(eachSlotTwice(), [0, 0, 0, 0])(layout.slots(), CHANCE_WIDTH),
  );
  const quads: DrawCall = {
    ...points,
    defines: { ...points.defines, QUADS: true },
    attributes: {
      ...blockAttributes,
      ...slotAttributes(corners, 0),
      mlCorner: uploads.buffer('corners', slotsInBlock, () => repeated([-1, -1, 1, -1, -1, 1, 1, 1], slotsInBlock)),
    },
    elements: uploads.elements('quads', slotsInBlock, () => quadIndices(slotsInBlock)),
    primitive: 'triangles',
    count: slots * 6,
  };
  frame.draw(quads, blend, KEEP_DEPTH);
}

function drawBodies(frame: Frame, work: ParticlesDraw, blend: DrawConfig): void {
  const { uploads, version, slots, blocks } = layoutOf(frame, work);
  for (const body of work.bodies!) {
    const call = extend(surfaceCall(frame, body), {
      chunks: [PARTICLE],
      defines: { PARTICLES: true, BLEND: work.blended },
      attributes: slotAttributes(uploads.buffer('slots', version, slots), 1),
      uniforms: emitterUniforms(frame, work),
    });
    extend(call, sliceShader(frame.view, work, frame.view.list.origin));
    const states = work.blended ? [blend, KEEP_DEPTH] : [];
    if (body.drawable.material.singleSided) states.push(CULL_BACK);
    for (let at = 0; at < blocks.length; at += CHANCE_WIDTH) {
      call.uniforms.mlBlockChance = blocks.subarray(at);
      call.uniforms.mlBlockFill = call.instances = blocks[at + 4];
      frame.draw(call, ...states);
    }
    countPrimitives(frame, body, work.emitter.count);
  }
}

function drawParticles(frame: Frame, work: ParticlesDraw): void {
  (work.bodies ? drawBodies : drawSprites)(frame, work, work.emitter.blend === 'add' ? ADD : BLEND);
}

export const drawers = { particles: drawParticles };
export const refinements: Refinement[] = [
  {
    isFor: ({ list }) =>
      lacksSlices(list.draws) ||
      (list.draws as ParticlesDraw[]).some((draw) => draw.kind === 'particles' && isLarge(draw) && needsOrder(draw)),
    samples: () => 1,
  },
];
export const arrangers = [inSlices];
export const passes = [
  picturePass('mesh-particles', 'particles', 'opaque'),
  picturePass('particles', 'particles', 'blended'),
];
