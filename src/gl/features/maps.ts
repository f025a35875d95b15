import { slotDefine, texCoordStream, TEXTURE_SLOTS } from '../../core/geometry/texture-slots.js';
import frag from '../../shaders/maps.frag.glsl';
import vert from '../../shaders/maps.vert.glsl';
import { streamAttribute } from '../buffers.js';
import type { Shader } from '../draw-call.js';
import type { Feature } from '../registry.js';
import { samplersOf } from '../samplers.js';
import { gpuTexture } from '../textures.js';

const CHUNKS = [{ name: 'maps', vert, frag }];

/** Binds a material's maps by the table of slots. They may use the first set of texture coordinates and one other. */
const maps: Feature = (frame, { drawable: { mesh, material } }) => {
  if (!material.maps) return undefined;
  const shader: Shader = { chunks: CHUNKS, defines: { MAPS: true }, attributes: {}, uniforms: {} };
  const { defines, attributes, uniforms } = shader;
  let eachMap = '';
  for (const [slot, owner] of samplersOf(material, frame)) {
    const name = `ml${owner[0].toUpperCase()}${owner.slice(1)}`;
    const texture = material.maps[slot]!;
    const { image, uvSet, transform: [a, b, c, d, e, f] = [1, 0, 0, 1, 0, 0] } = texture;
    defines[`${slotDefine(slot)}_MAP`] = `${name}Texel`;
    if (/normal|anisotropy/i.test(slot)) defines[`${slotDefine(slot)}_AT`] = `${name}At`;
    if (slot === 'opacity') uniforms.mlMaskHasAlpha = image.transparent;
    if (slot === 'color' && material.decal) {
      defines.DECAL_AT = `${name}At`;
      uniforms.mlDecalClip = material.decal.clip.map(Number);
    }
    if (slot !== owner) continue;

    eachMap += `use(${name}Image, ${name}Map, ${name}At, ${name}Texel) `;
    if (uvSet) {
      defines.SECOND_UV = true;
      attributes.mlSecondUv = streamAttribute(frame, mesh, texCoordStream(uvSet), undefined, 'texCoords');
    }
    uniforms[`${name}Image`] = gpuTexture(frame, texture, TEXTURE_SLOTS[slot].colorSpace === 'srgb');
    // Images are stored top row first, and v runs up.
    uniforms[`${name}Map.transform`] = [a, -b, 0, c, -d, 0, e, 1 - f, 1];
    uniforms[`${name}Map.usesSecondUv`] = !!uvSet;
  }
  defines['EACH_MAP(use)'] = eachMap;
  return shader;
};

export const features = [maps];
