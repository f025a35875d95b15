import type { Vec3 } from '../../core/geometry/types.js';
import { oncePer } from '../../core/identity.js';
import { dot, subtract } from '../../core/math.js';
import type { Drawable } from '../../core/scene/drawables.js';
import { shadowedLights, spreadOf } from '../../core/scene/lighting.js';
import { mostTilesOf, type ShadowTile } from '../../core/scene/shadow-tiles.js';
import frag from '../../shaders/shadow.frag.glsl';
import type { Shader } from '../draw-call.js';
import { isDepthOnly, type Frame, type View } from '../frame.js';
import { meanPasses } from '../passes/mean.js';
import { hasDetailedCasters, planAtlas, SHADOW_ATLAS, shadowPasses } from '../passes/shadow-atlas.js';
import type { Feature, Refinement } from '../registry.js';
import { hasSpareUnit } from '../samplers.js';

const CHUNKS = [{ name: 'shadow', frag }];
/** The edge of a soft shadow is grainy, and the mean of this many pictures is smooth. */
const SOFT_SAMPLES = 8;
const NO_TILE = Array<number>(16).fill(0);

/** A tile as shadow.frag.glsl reads it. */
function tileMatrix({ origin, axes, halfWidth, growth, depth }: ShadowTile, place: number, eye: Vec3): number[] {
  const offset = subtract(eye, origin);
  return [...axes.flatMap((axis) => [...axis, dot(axis, offset)]), halfWidth, growth, depth, place];
}

const isSoft = ({ lights }: View): boolean => lights.some(({ shadows, softness }) => shadows && softness);

/** Tells the frame's surfaces how to read the atlas. */
const shaderFor = oncePer(({ uniforms, view }: Frame): Partial<Shader> | undefined => {
  const indices = shadowedLights(view.lights);
  if (!indices.length) return undefined;
  const atlas = planAtlas(view);
  uniforms.mlShadowColumns = atlas.columns;
  uniforms.mlShadowSide = atlas.side;
  uniforms.mlShadowPhase = (view.sample?.index ?? 0) / SOFT_SAMPLES;

  // A light has the same number of slots however many it fills, so that motion never calls for another shader.
  let [slots, place, functions, choice] = [0, 0, '', ''];
  atlas.tiles.forEach((tiles, own) => {
    const [index, first] = [indices[own], slots];
    for (; slots < first + mostTilesOf(view.lights[index]); slots++) {
      const tile = tiles[slots - first];
      uniforms[`mlShadowTile[${slots}]`] = tile ? tileMatrix(tile, place++, view.camera.eye) : NO_TILE;
    }
    uniforms[`mlShadowSpread${index}`] = spreadOf(view.lights[index]);
    functions += `write(mlShadow${index}, mlShadowSpread${index}, ${first}, ${slots - 1}) `;
    choice += `i == ${index} ? mlShadow${index}(fromEye, normal) : `;
  });
  return {
    chunks: CHUNKS,
    defines: {
      SHADOWS: true,
      SHADOW_TILES: slots,
      SOFT_SHADOWS: isSoft(view),
      'EACH_SHADOW(write)': functions,
      'UNSHADOWED(i, fromEye, normal)': `(${choice}1.0)`,
    },
  };
});

/**
 * The atlas knows only the light that reaches the nearest solid. Reading that takes one more texture unit, for which a
 * colour map's will do.
 */
const readsVeils = (frame: Frame, { material, coloring }: Drawable): boolean =>
  planAtlas(frame.view).hasVeils &&
  !material.blended &&
  !material.physical?.transmission &&
  (!coloring || hasSpareUnit(material, frame));

const shadows: Feature = (frame, { kind, drawable }) => {
  const isShaded = kind === 'surface' && !drawable.material.noShadow && !isDepthOnly(frame.overrides);
  const shader = isShaded ? shaderFor(frame) : undefined;
  return shader && readsVeils(frame, drawable) ? { ...shader, defines: { ...shader.defines, VEILED: true } } : shader;
};

export const features = [shadows];
export const passes = [...shadowPasses, ...meanPasses];
export const refinements: Refinement[] = [
  { isFor: isSoft, samples: () => SOFT_SAMPLES },
  { isFor: (view) => view.lights.some(({ shadows }) => shadows) && hasDetailedCasters(view), samples: () => 1 },
];
export const targets = [SHADOW_ATLAS];
