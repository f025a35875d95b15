import vert from '../../shaders/explode.glsl';
import { uploadsOf } from '../buffers.js';
import type { Feature } from '../registry.js';

const CHUNKS = [{ name: 'explode', vert }];

/** Moves many parts of one mesh apart in one draw. */
const explode: Feature = (frame, { drawable }, layout) => {
  if (!drawable.explode) return undefined;
  const { directions, amount } = drawable.explode;
  const mlExplodeDirection = layout
    ? layout.uploads.buffer('directions', directions, () => layout.arrange(directions, 3))
    : uploadsOf(frame, directions).buffer('directions', 0, () => directions);
  return {
    chunks: CHUNKS,
    defines: { EXPLODE: true },
    attributes: { mlExplodeDirection },
    uniforms: { mlExplode: amount },
  };
};

export const features = [explode];
