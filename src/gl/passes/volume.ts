// Volumes: rays that are marched as far as the nearest solid, and slices.
import type { DrawConfig } from 'regl';
import { oncePer } from '../../core/identity.js';
import { invert, transformPoint, type Mat4 } from '../../core/math.js';
import type { Coloring } from '../../core/plot/coloring.js';
import type { Draw } from '../../core/scene/draw-list.js';
import { isTransparentSurface } from '../../core/scene/overlap.js';
import { gapsOf } from '../../core/volume/gaps.js';
import { mixturesOf, type Mixture } from '../../core/volume/mixtures.js';
import { BRICK, type Texels } from '../../core/volume/texels.js';
import type { VolumeDraw } from '../../core/volume/volume-node.js';
import cloudsFrag from '../../shaders/clouds.frag.glsl';
import rayFrag from '../../shaders/ray.frag.glsl';
import raysFrag from '../../shaders/rays.frag.glsl';
import raysVert from '../../shaders/rays.vert.glsl';
import slicesFrag from '../../shaders/slices.frag.glsl';
import slicesVert from '../../shaders/slices.vert.glsl';
import frag from '../../shaders/volume.frag.glsl';
import { sliceShader } from '../depth-slices.js';
import { extend, type DrawCall, type Shader } from '../draw-call.js';
import { COLORMAP_FRAG } from '../features/colormap.js';
import { hasOwnOutput, type Frame } from '../frame.js';
import type { Arranger, Pass } from '../graph.js';
import { BLEND, KEEP_DEPTH } from '../states.js';
import { offscreen } from '../targets.js';
import { FIRST_SLOT, Texture3D } from '../texture-3d.js';
import { stepUniforms, texelsFor, texelsToOwn, volumeUniforms } from '../volume-inputs.js';
import { depthPass } from './depth-pass.js';
import { cornersCall } from './full-screen-pass.js';
import { picturePass } from './picture-pass.js';

const SHARED = [COLORMAP_FRAG, { name: 'volume', frag, order: 2 }];
const RAY = { name: 'ray', vert: raysVert, frag: rayFrag, order: 8 };
const RAYS = [RAY, { name: 'rays', frag: raysFrag, order: 9 }];
const CLOUDS = [RAY, { name: 'clouds', frag: cloudsFrag, order: 9 }];
const SLICES = [{ name: 'slices', vert: slicesVert, frag: slicesFrag, order: 9 }];
const WHOLE_SCREEN = new Float32Array([-1, -1, 3, -1, -1, 3]);
const SLICE_CORNERS = new Float32Array(
  [0, 1, 2].flatMap((axis) => [0, 1, 2, 2, 1, 3].flatMap((corner) => [corner & 1, corner >> 1, axis])),
);
const NO_DEPTH_TEST: DrawConfig = { depth: { enable: false } };
const WRITE_DEPTH: DrawConfig = { depth: { enable: true, mask: true } };

const isMarched = (draw: Draw): boolean => draw.kind === 'volume' && (draw as VolumeDraw).mode !== 'slices';

const stopsRays = (draw: Draw): boolean =>
  draw.kind === 'volume' ? !draw.blended : !isTransparentSurface(draw) && (draw.kind !== 'particles' || !draw.blended);

const SOLIDS = offscreen({
  name: 'mlSolids',
  colors: [],
  readableDepth: true,
  isReadBy: ({ pass, draw }) => isMarched(draw) && !hasOwnOutput(pass),
});

const solidsPass: Pass = {
  ...depthPass(
    'volume-solids',
    'vec4 mlOutput(vec3 fromEye, vec3 normal, vec3 albedo, vec3 shown) { return vec4(1.0); }',
  ),
  target: SOLIDS,
  state: WRITE_DEPTH,
  draws: ({ list }) => list.draws.filter(stopsRays),
};

/** A colouring is made for one volume, so it keeps that volume's gaps. */
const gapsFor = oncePer(({ scale: [start, length], kind }: Coloring, { bricks }: Texels) =>
  gapsOf(bricks, (value) => ((kind === 'log' ? Math.log10(Math.max(value, 0)) : value) - start) / length > 0),
);

const sharedShader = (frame: Frame, draw: VolumeDraw, texels: Texels): Partial<Shader> => ({
  chunks: SHARED,
  // The colour map's chunk is given its levels, as it is by marks.
  defines: { MARKS: true, LOG: draw.coloring.kind === 'log' },
  uniforms: volumeUniforms(frame, draw, texels),
});

/** `unread` is for a sampler that is not read, and must be bound all the same. */
function march(frame: Frame, draw: Draw, call: DrawCall, unread: unknown): void {
  extend(call, sliceShader(frame.view, draw, frame.view.camera.eye));
  const isPicture = !hasOwnOutput(frame.overrides);
  const solids = isPicture && frame.uniforms.mlSolidsDepth;
  const mlUnclip = invert(frame.uniforms.mlClip as Mat4);
  extend(call, { uniforms: { mlUnclip, mlNearestSolid: solids || unread, mlHasSolids: !!solids } });
  frame.draw(call, ...(isPicture ? [BLEND, NO_DEPTH_TEST] : []));
}

function drawRays(frame: Frame, draw: VolumeDraw, texels: Texels): void {
  const gaps = gapsFor(draw.coloring, texels);
  const mlGaps = frame.use(gaps, () => new Texture3D(frame.device, texels.bricks.size, gaps)).bind(FIRST_SLOT + 2);
  const call = extend(cornersCall(frame, RAYS, WHOLE_SCREEN), sharedShader(frame, draw, texels));
  extend(call, {
    defines: { MAX: draw.mode === 'max', BRICK: BRICK.toFixed(1) },
    uniforms: { mlGaps, mlLastBrick: texels.bricks.size.map((side) => side - 1), ...stepUniforms(draw, texels) },
  });
  march(frame, draw, call, call.uniforms.mlStops);
}

function drawMixture(frame: Frame, { clouds }: Mixture): void {
  const call = cornersCall(frame, CLOUDS, WHOLE_SCREEN);
  clouds.forEach((cloud, index) => {
    const texels = texelsFor(frame, cloud);
    const own = { ...volumeUniforms(frame, cloud, texels, FIRST_SLOT + 2 * index), ...stepUniforms(cloud, texels) };
    for (const [name, value] of Object.entries(own)) call.uniforms[`${name}[${index}]`] = value;
  });
  extend(call, {
    defines: { CLOUDS: clouds.length, 'EACH_CLOUD(add)': clouds.map((_, index) => `add(${index})`).join(' ') },
  });
  march(frame, clouds[0], call, call.uniforms['mlStops[0]']);
}

function drawSlices(frame: Frame, draw: VolumeDraw, texels: Texels): void {
  const call = extend(cornersCall(frame, SLICES, SLICE_CORNERS), sharedShader(frame, draw, texels));
  call.count = SLICE_CORNERS.length / 3;
  const mlSlice = transformPoint(invert(texelsToOwn(draw.volume.field, texels)), draw.slice);
  for (const mlBehind of draw.blended ? [2, 1, 0] : [-1]) {
    const uniforms = { ...call.uniforms, mlSlice, mlBehind, mlSeamWidth: frame.view.pixelRatio / 2 };
    frame.draw({ ...call, uniforms }, ...(draw.blended ? [BLEND, KEEP_DEPTH] : []));
  }
}

function drawVolume(frame: Frame, draw: VolumeDraw | Mixture): void {
  if ('clouds' in draw) drawMixture(frame, draw);
  else (isMarched(draw) ? drawRays : drawSlices)(frame, draw, texelsFor(frame, draw));
}

/** Clouds that overlap are drawn together, in the turn of the last of them. */
const mixClouds: Arranger = (runs, view) =>
  runs.map((run) => {
    const { mixtures, crowded } = mixturesOf(run.map(({ draw }) => draw));
    if (crowded) view.warn('Only four clouds can mix in one place, so the others are drawn over or under those.');
    return run.flatMap(({ pass, draw }) => {
      const mixture = mixtures.get(draw);
      return !mixture || mixture.clouds.at(-1) === draw ? { pass, draw: mixture ?? draw } : [];
    });
  });

export const arrangers = [mixClouds];
export const drawers = { volume: drawVolume };
export const targets = [SOLIDS];
export const passes = [
  solidsPass,
  picturePass('slices', 'volume', 'opaque'),
  picturePass('volumes', 'volume', 'blended'),
];
