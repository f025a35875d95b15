import baked from 'meshlight:studio';
import type { Texture2D } from 'regl';
import {
  directionOf,
  packAtlas,
  sideOf,
  STUDIO_SHARPEST,
  TABLE_SIDE,
  type Environment,
  type Pixels,
} from '../core/environment/atlas.js';
import { roomLight } from '../core/environment/room.js';
import { oncePer } from '../core/identity.js';
import { RADIANS } from '../core/math.js';
import frag from '../shaders/environment.glsl';
import toneMapping from '../shaders/tone-mapping.glsl';
import type { Inputs } from './draw-call.js';
import type { Frame } from './frame.js';
import type { Chunk } from './shader.js';

export const ENVIRONMENT: Chunk = { name: 'environment', frag };
export const TONE_MAPPING: Chunk = { name: 'tone-mapping', frag: toneMapping };

let unpacked: Environment | undefined;

export function studio(): Environment {
  if (unpacked) return unpacked;
  // The two sharp levels need no blur, and are quicker to paint than to download.
  const painted = [0.05, 0.09].map((edge, level) => {
    const side = sideOf(STUDIO_SHARPEST, level);
    return new Float32Array(side * side).map((_, texel) => roomLight(directionOf(texel, side), edge));
  });
  const levels = [...painted, ...baked.blurred.map((level) => Float32Array.from(level, (root) => (root / 255) ** 2))];
  return (unpacked = { atlas: packAtlas(levels, STUDIO_SHARPEST, 1), scale: 1 });
}

/** The tables share the atlas, to spare a texture unit. */
const withTables = oncePer((atlas: Pixels): Pixels => {
  baked.tables.forEach((bytes, table) =>
    bytes.forEach((byte, cell) => {
      const column = (cell % TABLE_SIDE) + (table >> 2) * TABLE_SIDE;
      atlas.data[(Math.floor(cell / TABLE_SIDE) * atlas.width + column) * 4 + (table & 3)] = byte;
    }),
  );
  return atlas;
});

export const smoothTexture = (frame: Frame, pixels: Pixels): Texture2D =>
  frame.use(pixels, () => frame.device.regl.texture({ ...pixels, min: 'linear', mag: 'linear' }));

/** The uniforms of the two chunks above. */
export const environmentUniforms = oncePer((frame: Frame): Inputs => {
  const { environment = studio(), settings, zUp } = frame.view.lighting;
  const { atlas, scale } = environment;
  const angle = settings.environmentRotation * RADIANS;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return {
    mlAtlas: smoothTexture(frame, withTables(atlas)),
    mlAtlasSize: [atlas.width, atlas.height],
    mlSkyScale: scale * settings.environmentIntensity,
    mlToSky: [cos, 0, sin, ...(zUp ? [sin, 0, -cos, 0, 1, 0] : [0, 1, 0, -sin, 0, cos])],
    mlExposure: settings.exposure,
  };
});

/** The name of the function in tone-mapping.glsl. */
export function toneCurve({ view }: Frame, fallback: 'neutral' | 'none'): string {
  const { toneMapping } = view.lighting.settings;
  return `mlCurve_${toneMapping === 'auto' ? fallback : toneMapping}`;
}
