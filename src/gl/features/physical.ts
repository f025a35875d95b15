import { toLinear } from '../../core/color.js';
import { slotDefine, slotEntries } from '../../core/geometry/texture-slots.js';
import type { PhysicalMaterial } from '../../core/geometry/types.js';
import { oncePer } from '../../core/identity.js';
import type { Material } from '../../core/scene/material.js';
import shared from '../../shaders/material.glsl';
import physicalFrag from '../../shaders/physical.glsl';
import tangents from '../../shaders/tangents.vert.glsl';
import thinFilm from '../../shaders/thin-film.glsl';
import { streamAttribute } from '../buffers.js';
import { extend, type Shader } from '../draw-call.js';
import { ENVIRONMENT, environmentUniforms, TONE_MAPPING, toneCurve } from '../environment.js';
import { isDepthOnly, type Frame } from '../frame.js';
import type { Feature } from '../registry.js';
import { samplersOf } from '../samplers.js';
import { eachLight } from '../surface.js';

const CHUNKS = [ENVIRONMENT, TONE_MAPPING, { name: 'material', vert: tangents, frag: shared, order: 5 }];
const THIN_FILM = { name: 'thin-film', frag: thinFilm, order: 6 };
const PHYSICAL = { name: 'physical', frag: physicalFrag, order: 7 };

/** The fields of MlFactors, with the values of a material that does not give them. */
const FACTORS = {
  metalness: 0,
  roughness: 0.5,
  occlusionStrength: 1,
  ior: 1.5,
  specular: 1,
  specularColor: [1, 1, 1],
  clearcoat: 0,
  clearcoatRoughness: 0,
  clearcoatNormalScale: 1,
  sheenColor: [0, 0, 0],
  sheenRoughness: 0,
  transmission: 0,
  anisotropy: 0,
  anisotropyRotation: 0,
  iridescence: 0,
  iridescenceIor: 1.3,
  iridescenceThinnest: 100,
  iridescenceThickest: 400,
} satisfies PhysicalMaterial;

/** All that depends on the material alone. */
const materialShader = oncePer((material: Material, frame: Frame): Partial<Shader> => {
  const { physical, emissive } = material;
  const samplers = samplersOf(material, frame);
  const glows = !physical?.glowsByMap || samplers.has('emissive');
  const uniforms: Shader['uniforms'] = {
    mlEmissive: emissive ? toLinear(emissive).slice(0, 3) : (glows && physical?.emissive) || [0, 0, 0],
    mlNormalScale: physical?.normalScale ?? 1,
  };
  if (!physical) return { uniforms };
  for (const [name, fallback] of Object.entries(FACTORS))
    uniforms[`mlFactors.${name}`] = physical[name as keyof typeof FACTORS] ?? fallback;
  const defines: Shader['defines'] = {
    PHYSICAL: true,
    GLOSSINESS: physical.glossiness,
    CLEARCOAT: !!physical.clearcoat,
    ANISOTROPY: !!physical.anisotropy,
    IRIDESCENCE: !!physical.iridescence,
    SHEEN: physical.sheenColor?.some(Boolean),
  };
  for (const [slot] of slotEntries) {
    const isShared = ['color', 'opacity', 'normal', 'emissive'].includes(slot);
    if (!isShared && !samplers.has(slot)) defines[`${slotDefine(slot)}_MAP`] = 'vec4(1.0)';
  }
  return { chunks: physical.iridescence ? [THIN_FILM, PHYSICAL] : [PHYSICAL], defines, uniforms };
});

/** Shades a physical surface, and gives any other lit one its environment, tone mapping, emission and normal map. */
const lit: Feature = (frame, { drawable: { mesh, material, lines } }) => {
  const { physical, emissive, maps, shading } = material;
  const { lights, lighting } = frame.view;
  const { environment, settings, usesStudio } = lighting;
  const isAdjusted = settings.exposure !== 1 || settings.toneMapping !== 'auto';
  const isPlain = !(physical ?? emissive ?? maps?.normal ?? environment) && !isAdjusted;
  if (isPlain || lines || !/smooth|flat|lambert/.test(shading) || isDepthOnly(frame.overrides)) return undefined;

  const inStudio = !!physical && !environment && usesStudio;
  const hasTangents = !!(maps?.normal ?? maps?.clearcoatNormal ?? physical?.anisotropy) && !!mesh.data.streams.tangents;
  const shader: Shader = {
    chunks: CHUNKS,
    defines: {
      SHOW: 'mlShow',
      CURVE: toneCurve(frame, physical ? 'neutral' : 'none'),
      ENVIRONMENT: !!environment,
      SKY: inStudio || !!environment,
      BENT: samplersOf(material, frame).has('normal'),
      TANGENTS: hasTangents,
      // The studio takes the place of the built-in light, which is the first.
      ...(inStudio && { 'EACH_LIGHT(add)': eachLight(lights.length, 1) }),
    },
    attributes: hasTangents ? { mlFileTangent: streamAttribute(frame, mesh, 'tangents', undefined, 'normals') } : {},
    uniforms: { ...environmentUniforms(frame) },
  };
  return extend(shader, materialShader(material, frame));
};

export const features = [lit];
