import type { Vec3 } from '../core/geometry/types.js';
import { oncePer } from '../core/identity.js';
import { along, column, dot, identity, invert, multiply, scaling } from '../core/math.js';
import { transformPoint, translation, type Mat4 } from '../core/math.js';
import { boxOf, type Field } from '../core/volume/field.js';
import { texelsOf, type Texels } from '../core/volume/texels.js';
import type { VolumeDraw } from '../core/volume/volume-node.js';
import type { Device } from './device.js';
import type { Inputs } from './draw-call.js';
import { colormapUniforms } from './features/colormap.js';
import type { Frame } from './frame.js';
import { FIRST_SLOT, Texture3D } from './texture-3d.js';

/** A ray takes a sample in each texel, and at least this many along the longest side. */
const LEAST_SAMPLES = 160;
const FAR_OUT = 1e15;

const maxSideOf = oncePer(({ gl }: Device) => gl.getParameter(gl.MAX_3D_TEXTURE_SIZE) as number);
const fittedTo = oncePer((field: Field, maxSide: number) => texelsOf(field, maxSide));

export function texelsFor({ device, view }: Frame, { volume: { field, texels: usual } }: VolumeDraw): Texels {
  const maxSide = maxSideOf(device);
  const texels = Math.max(...usual.size) > maxSide ? fittedTo(field, maxSide) : usual;
  if (Math.max(...texels.factors) > 1)
    view.warn(
      `A volume of ${field.size.join(' × ')} voxels is too large to draw, and is averaged down to ${texels.size.join(' × ')}. Its values are still read exactly.`,
    );
  return texels;
}

/** An averaged texel lies in the middle of its voxels. */
const voxelsToTexels = ({ factors }: Texels): Mat4 =>
  multiply(scaling(factors.map((factor) => 1 / factor) as Vec3), translation(along([0.5, 0.5, 0.5], factors, -0.5)));

export const texelsToOwn = ({ affine }: Field, texels: Texels): Mat4 =>
  multiply(affine, invert(voxelsToTexels(texels)));

/** As volume.frag.glsl has them. Its two 3D textures are bound from `slot` on. */
export function volumeUniforms(frame: Frame, draw: VolumeDraw, texels: Texels, slot = FIRST_SLOT): Inputs {
  const { volume, coloring, section, clip } = draw;
  const toOwn = texelsToOwn(volume.field, texels);
  const toWorld = multiply(draw.nodes[0].world, toOwn);
  const toEye = multiply(translation(along([0, 0, 0], frame.view.camera.eye, -1)), toWorld);
  const { min, max } = boxOf(volume.field);
  const [[scale, offset], [start, length]] = [texels.toValue, coloring.scale];
  const cut = section && [0, 1, 2, 3].map((axis) => dot(section.slice(0, 3) as Vec3, column(toOwn, axis)));
  const isLog = coloring.kind === 'log';
  const { known } = texels;
  const knownUnit = known && frame.use(known, () => new Texture3D(frame.device, texels.size, known)).bind(slot + 1);
  const mlTexels = frame.use(texels, () => new Texture3D(frame.device, texels.size, texels.data)).bind(slot);
  return {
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
  };
}

/** How a ray steps through it, as rays.frag.glsl has that. */
export function stepUniforms({ volume: { field }, density }: VolumeDraw, texels: Texels): Inputs {
  const { min, max } = boxOf(field);
  const longest = Math.max(...max.map((end, axis) => (end - min[axis]) * Math.hypot(...column(field.affine, axis))));
  return {
    mlStep: Math.min(Math.max(...texels.size) / LEAST_SAMPLES, 1),
    mlToOpticalDepth: texelsToOwn(field, texels).map((entry) => (entry * density) / longest),
  };
}
