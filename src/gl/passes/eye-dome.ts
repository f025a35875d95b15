import type { DrawConfig } from 'regl';
import { Batch, type Draw } from '../../core/scene/draw-list.js';
import type { SurfaceNode } from '../../core/scene/surface-node.js';
import depthFrag from '../../shaders/depth.frag.glsl';
import frag from '../../shaders/eye-dome.frag.glsl';
import { isLargeCloud } from '../draft-points.js';
import type { Shader } from '../draw-call.js';
import type { Frame } from '../frame.js';
import { PICTURE, type Pass } from '../graph.js';
import type { Refinement } from '../registry.js';
import { offscreen } from '../targets.js';
import { depthPass, linearDepth } from './depth-pass.js';
import { fullScreenPass } from './full-screen-pass.js';

const CHUNKS = [{ name: 'eye-dome', frag }];
const CLOUDS = offscreen({ name: 'mlClouds', readableDepth: true });
const DARKEN: DrawConfig = {
  blend: { enable: true, func: { srcRGB: 0, dstRGB: 'src color', srcAlpha: 0, dstAlpha: 1 } },
  depth: { enable: false },
};

/** Points that nothing else gives a form: they are of one colour or a scan's values, have no normals, and are not asked to be unlit. */
function isBareCloud(draw: Draw): draw is Batch {
  if (!(draw instanceof Batch) || draw.blended || draw.drawable.part?.primitive !== 'points') return false;
  const { material, coloring, part } = draw.drawable;
  const isColored = coloring?.stops ? !coloring.shaded : material.vertexColors || material.maps;
  const isLit = (draw.nodes[0] as SurfaceNode).settings?.shading !== 'unlit' && !part.material.unlit;
  return material.shading === 'unlit' && isLit && !isColored && !material.hooks?.fragment;
}

function shader({ view: { camera, width, height, pixelRatio, list } }: Frame): Partial<Shader> {
  const widest = list.draws.filter(isBareCloud).reduce((most, { drawable }) => Math.max(most, drawable.width ?? 1), 0);
  const pixels = Math.max(1, Math.round(widest * pixelRatio));
  const atUnitDepth = (pixels * 2) / (camera.focal * height);
  const range = camera.far - camera.near;
  return {
    chunks: CHUNKS,
    uniforms: {
      mlReach: [pixels / width, pixels / height],
      mlReachInDepth: camera.orthographic
        ? [atUnitDepth / range, 0]
        : [(atUnitDepth * camera.near) / range, atUnitDepth],
    },
  };
}

/** Whatever is solid is drawn, since it may hide a cloud. */
const depth: Pass = {
  ...depthPass('eye-dome-depth', depthFrag),
  state: undefined,
  followsPicture: true,
  target: CLOUDS,
  cameras: linearDepth,
  draws: ({ list }) => list.draws.filter(({ kind, blended }) => kind === 'surface' && !blended),
  uniformsOf: (draw) => ({ mlDepthTag: Number(isBareCloud(draw)) }),
};

const shade = fullScreenPass({
  name: 'eye-dome',
  target: PICTURE,
  inputs: [CLOUDS],
  queue: 'caps',
  state: DARKEN,
  when: ({ list }) => list.draws.some(isBareCloud),
  shader,
});

/** A draft has only some of a large cloud's points. */
export const refinements: Refinement[] = [{ isFor: ({ list }) => list.draws.some(isLargeCloud), samples: () => 1 }];

export const passes = [depth, shade];
