import vert from '../../shaders/explode.glsl';
import { uploadsOf } from '../buffers.js';
import type { Feature } from '../registry.js';

const CHUNKS = [{ name: 'explode', vert }];

/** Moves many parts of one mesh apart in one draw. */
const explode: Feature = (frame, { drawable }, layout) => {
  if (!drawable.explode) return undefined;
  const { ways, amount } = drawable.explode;
  const mlExplodeDirection = layout
    ? layout.uploads.buffer('ways', ways, () => layout.arrange(ways, 3))
    : uploadsOf(frame, ways).buffer('ways', 0, () => ways);
  return { chunks: CHUNKS, defines: { EXPLODE: true }, attributes: { mlExplodeDirection }, uniforms: { mlExplode: amount } };
};

export const features = [explode];
