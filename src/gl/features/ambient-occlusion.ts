import { idOf } from '../../core/identity.js';
import { along, subtract } from '../../core/math.js';
import type { Draw } from '../../core/scene/draw-list.js';
import horizons from '../../shaders/horizons.frag.glsl';
import occludersFrag from '../../shaders/occluders.frag.glsl';
import occluders from '../../shaders/occluders.glsl';
import blur from '../../shaders/occlusion-blur.frag.glsl';
import frag from '../../shaders/occlusion.glsl';
import type { Inputs } from '../draw-call.js';
import { isDepthOnly, type View } from '../frame.js';
import type { Pass, Target } from '../graph.js';
import { depthPass, linearDepth } from '../passes/depth-pass.js';
import { fullScreenPass } from '../passes/full-screen-pass.js';
import { meanPasses } from '../passes/mean.js';
import type { Feature, Refinement } from '../registry.js';
import { offscreen } from '../targets.js';

/** What lies within this fraction of the scene's radius can take light from a point. */
const REACH = 0.4;
const SAMPLES = 4;
const CHUNKS = [{ name: 'occlusion', frag }];

const strengthIn = ({ lighting }: View): number => lighting.settings.ambientOcclusion;

const isSolid = ({ kind, blended, bodies }: Draw): boolean =>
  !blended && (kind === 'surface' || kind === 'cap' || !!bodies);

const OCCLUDERS = offscreen({ name: 'mlOccluders', readableDepth: true });
const HORIZONS = offscreen({ name: 'mlHorizons' });
const OCCLUSION = offscreen({
  name: 'mlOcclusion',
  filter: 'linear',
  isReadBy: ({ pass, draw }, view) => strengthIn(view) > 0 && isSolid(draw) && !isDepthOnly(pass),
  // It is kept for picking, and so that all the tiles of a picture read one copy of the whole.
  keep(view) {
    const whole = view.tile?.whole ?? view;
    return { revision: `${idOf(whole.camera)} ${whole.sample?.index}`, view: whole };
  },
});

/** The uniforms of occluders.glsl. */
function raysOf({ camera, list, height, sample }: View): Inputs {
  const { eye, near, far, focal, orthographic } = camera;
  const reach = REACH * list.extent.radius;
  const planeAt = (depth: number): number[] => {
    const [corner, right, top] = [
      camera.unproject(0, 1, depth),
      camera.unproject(1, 1, depth),
      camera.unproject(0, 0, depth),
    ];
    return [subtract(right, corner), subtract(top, corner), subtract(corner, eye)].flatMap((column) =>
      along([0, 0, 0], column, 1 / reach),
    );
  };
  const start = planeAt(near);
  const perDepth = 2 / (focal * height * reach);
  return {
    mlRayStart: start,
    mlRaySpan: planeAt(far).map((value, at) => value - start[at]),
    mlReachInPixels: orthographic ? [perDepth, 0] : [perDepth * near, perDepth * (far - near)],
    mlPhase: ((sample?.index ?? 0) + 0.5) / SAMPLES,
  };
}

const normalsAndDepth: Pass = {
  ...depthPass('occluders', occludersFrag),
  state: undefined,
  target: OCCLUDERS,
  cameras: linearDepth,
  draws: ({ list }) => list.draws.filter(isSolid),
};

const screenPass = (name: string, source: string, target: Target, inputs: Target[]): Pass =>
  fullScreenPass({
    name,
    target,
    inputs,
    shader: ({ view }) => ({
      chunks: [
        { name: 'occluders-read', frag: occluders },
        { name, frag: source },
      ],
      uniforms: raysOf(view),
    }),
  });

/** Creases and contacts of opaque surfaces get less of the light from all round. */
const occluded: Feature = ({ view, overrides, uniforms }, { kind, drawable }) => {
  if (!uniforms.mlOcclusion || kind !== 'surface' || drawable.material.blended || isDepthOnly(overrides))
    return undefined;
  return {
    chunks: CHUNKS,
    defines: { OCCLUDED: true },
    uniforms: { mlOcclusionClip: (view.tile?.whole ?? view).camera.clip, mlOcclusionStrength: strengthIn(view) },
  };
};

export const features = [occluded];
export const targets = [OCCLUSION];
export const passes = [
  normalsAndDepth,
  screenPass('horizons', horizons, HORIZONS, [OCCLUDERS]),
  screenPass('occlusion-blur', blur, OCCLUSION, [OCCLUDERS, HORIZONS]),
  ...meanPasses,
];
export const refinements: Refinement[] = [{ isFor: strengthIn, samples: () => SAMPLES }];
