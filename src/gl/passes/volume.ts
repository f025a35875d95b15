// Volumes: rays that are marched as far as the nearest solid, and slices.
import type { DrawConfig } from 'regl';
import type { Vec3 } from '../../core/geometry/types.js';
import { oncePer } from '../../core/identity.js';
import { along, column, dot, identity, invert, multiply, scaling } from '../../core/math.js';
import { transformPoint, translation, type Mat4 } from '../../core/math.js';
import type { Coloring } from '../../core/plot/coloring.js';
import type { Draw } from '../../core/scene/draw-list.js';
import { isTransparentSurface } from '../../core/scene/overlap.js';
import { boxOf, type Field } from '../../core/volume/field.js';
import { gapsOf } from '../../core/volume/gaps.js';
import { BRICK, texelsOf, type Texels } from '../../core/volume/texels.js';
import type { VolumeDraw } from '../../core/volume/volume-node.js';
import raysFrag from '../../shaders/rays.frag.glsl';
import raysVert from '../../shaders/rays.vert.glsl';
import slicesFrag from '../../shaders/slices.frag.glsl';
import slicesVert from '../../shaders/slices.vert.glsl';
import frag from '../../shaders/volume.frag.glsl';
import type { Device } from '../device.js';
import { extend, type Shader } from '../draw-call.js';
import { COLORMAP_FRAG, colormapUniforms } from '../features/colormap.js';
import { hasOwnOutput, type Frame } from '../frame.js';
import type { Pass } from '../graph.js';
import { BLEND, KEEP_DEPTH } from '../states.js';
import { offscreen } from '../targets.js';
import { Texture3D } from '../texture-3d.js';
import { depthPass } from './depth-pass.js';
import { cornersCall } from './full-screen-pass.js';
import { picturePass } from './picture-pass.js';

const SHARED = [COLORMAP_FRAG, { name: 'volume', frag, order: 2 }];
const RAYS = [{ name: 'rays', vert: raysVert, frag: raysFrag, order: 9 }];
const SLICES = [{ name: 'slices', vert: slicesVert, frag: slicesFrag, order: 9 }];
const WHOLE_SCREEN = new Float32Array([-1, -1, 3, -1, -1, 3]);
const SLICE_CORNERS = new Float32Array(
  [0, 1, 2].flatMap((axis) => [0, 1, 2, 2, 1, 3].flatMap((corner) => [corner & 1, corner >> 1, axis])),
);
const NO_DEPTH_TEST: DrawConfig = { depth: { enable: false } };
const WRITE_DEPTH: DrawConfig = { depth: { enable: true, mask: true } };
/** A ray takes a sample in each texel, and at least this many along the longest side. */
const LEAST_SAMPLES = 160;
const FAR_OUT = 1e15;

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

const maxSideOf = oncePer(({ gl }: Device) => gl.getParameter(gl.MAX_3D_TEXTURE_SIZE) as number);
const fittedTo = oncePer((field: Field, maxSide: number) => texelsOf(field, maxSide));

function texelsFor({ device, view }: Frame, { volume: { field, texels: usual } }: VolumeDraw): Texels {
  const maxSide = maxSideOf(device);
  const texels = Math.max(...usual.size) > maxSide ? fittedTo(field, maxSide) : usual;
  if (Math.max(...texels.factors) > 1)
    view.warn(
      `A volume of ${field.size.join(' × ')} voxels is too large to draw, and is averaged down to ${texels.size.join(' × ')}. Its values are still read exactly.`,
    );
  return texels;
}

/** A colouring is made for one volume, so it keeps that volume's gaps. */
const gapsFor = oncePer(({ scale: [start, length], kind }: Coloring, { bricks }: Texels) =>
  gapsOf(bricks, (value) => ((kind === 'log' ? Math.log10(Math.max(value, 0)) : value) - start) / length > 0),
);

/** An averaged texel lies in the middle of its voxels. */
const voxelsToTexels = ({ factors }: Texels): Mat4 =>
  multiply(scaling(factors.map((factor) => 1 / factor) as Vec3), translation(along([0.5, 0.5, 0.5], factors, -0.5)));

const texelsToOwn = ({ affine }: Field, texels: Texels): Mat4 => multiply(affine, invert(voxelsToTexels(texels)));

function sharedShader(frame: Frame, draw: VolumeDraw, texels: Texels): Partial<Shader> {
  const { volume, coloring, section, clip } = draw;
  const toOwn = texelsToOwn(volume.field, texels);
  const toWorld = multiply(draw.nodes[0].world, toOwn);
  const toEye = multiply(translation(along([0, 0, 0], frame.view.camera.eye, -1)), toWorld);
  const { min, max } = boxOf(volume.field);
  const [[scale, offset], [start, length]] = [texels.toValue, coloring.scale];
  const cut = section && [0, 1, 2, 3].map((axis) => dot(section.slice(0, 3) as Vec3, column(toOwn, axis)));
  const isLog = coloring.kind === 'log';
  // Making a texture binds it in the first slot, so this comes before the texels are bound there.
  const { known } = texels;
  const knownUnit = known && frame.use(known, () => new Texture3D(frame.device, texels.size, known)).bind(2);
  const mlTexels = frame.use(texels, () => new Texture3D(frame.device, texels.size, texels.data)).bind(0);
  return {
    chunks: SHARED,
    // The colour map's chunk is given its levels, as it is by marks.
    defines: { MARKS: true, LOG: isLog },
    uniforms: {
      ...colormapUniforms(frame, coloring),
      mlTexels,
      mlKnown: knownUnit ?? mlTexels,
      mlHasUnknown: !!known,
      mlPerTexel: texels.size.map((side) => 1 / side),
      mlToLevel: isLog
        ? [scale, offset, Math.log10(2) / length, -start / length]
        : [scale / length, (offset - start) / length, 0, 0],
      mlFromTexels: toEye,
      mlToTexels: invert(toEye),
      mlBoxMin: transformPoint(voxelsToTexels(texels), min),
      mlBoxMax: transformPoint(voxelsToTexels(texels), max),
      mlCut: cut ? cut.with(3, cut[3] - section[3]) : [0, 0, 0, -1],
      mlToAxes: clip ? multiply(clip.toBox, toWorld) : identity(),
      mlAxesMin: clip?.min ?? [-FAR_OUT, -FAR_OUT, -FAR_OUT],
      mlAxesMax: clip?.max ?? [FAR_OUT, FAR_OUT, FAR_OUT],
      mlOpacity: draw.opacity,
      mlInstance: 0,
    },
  };
}

function drawRays(frame: Frame, draw: VolumeDraw, texels: Texels): void {
  const { field } = draw.volume;
  const gaps = gapsFor(draw.coloring, texels);
  // Making a texture binds it in the first slot, so this comes before the texels are bound there.
  const mlGaps = frame.use(gaps, () => new Texture3D(frame.device, texels.bricks.size, gaps)).bind(1);
  const call = extend(cornersCall(frame, RAYS, WHOLE_SCREEN), sharedShader(frame, draw, texels));
  const { min, max } = boxOf(field);
  const longest = Math.max(...max.map((end, axis) => (end - min[axis]) * Math.hypot(...column(field.affine, axis))));
  const isPicture = !hasOwnOutput(frame.overrides);
  const solids = isPicture && frame.uniforms.mlSolidsDepth;
  extend(call, {
    defines: { MAX: draw.mode === 'max', BRICK: BRICK.toFixed(1) },
    uniforms: {
      mlGaps,
      mlLastBrick: texels.bricks.size.map((side) => side - 1),
      mlUnclip: invert(frame.uniforms.mlClip as Mat4),
      mlStep: Math.min(Math.max(...texels.size) / LEAST_SAMPLES, 1),
      mlToOpticalDepth: texelsToOwn(field, texels).map((entry) => (entry * draw.density) / longest),
      // A sampler that is not read must be bound all the same.
      mlNearestSolid: solids || call.uniforms.mlStops,
      mlHasSolids: !!solids,
    },
  });
  frame.draw(call, ...(isPicture ? [BLEND, NO_DEPTH_TEST] : []));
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

function drawVolume(frame: Frame, draw: VolumeDraw): void {
  (isMarched(draw) ? drawRays : drawSlices)(frame, draw, texelsFor(frame, draw));
}

export const drawers = { volume: drawVolume };
export const targets = [SOLIDS];
export const passes = [
  solidsPass,
  picturePass('slices', 'volume', 'opaque'),
  picturePass('volumes', 'volume', 'blended'),
];
