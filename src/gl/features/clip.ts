import { multiply, translation } from '../../core/math.js';
import { Batch, type Draw } from '../../core/scene/draw-list.js';
import frag from '../../shaders/clip.frag.glsl';
import vert from '../../shaders/clip.vert.glsl';
import { hasOwnOutput } from '../frame.js';
import { PICTURE, type Pass } from '../graph.js';
import type { Feature } from '../registry.js';
import { drawUncounted } from '../uncounted.js';

const CHUNKS = [{ name: 'clip', vert, frag }];
/** The least and the greatest coverage of the pixels that are drawn. */
const KEPT = { whole: [0.999, 1], rim: [0.001, 0.999], any: [0.001, 1], most: [0.5, 1] };

/** Cuts surfaces and their lines at the box of their axes. */
const clipped: Feature = ({ view, overrides }, { clip, blended, drawable: { material } }) => {
  if (!clip) return undefined;
  const ofColors = material.blended ? KEPT.any : blended ? KEPT.rim : KEPT.whole;
  return {
    chunks: CHUNKS,
    defines: { CLIP: true },
    uniforms: {
      mlToBox: multiply(clip.toBox, translation(view.list.origin)),
      mlBoxMin: clip.min,
      mlBoxMax: clip.max,
      mlCoverageKept: hasOwnOutput(overrides) ? KEPT.most : ofColors,
    },
  };
};

const hasRim = (draw: Draw): draw is Batch =>
  draw instanceof Batch && !!draw.clip && !draw.blended && draw.drawable.part?.primitive === 'triangles';

/** Multisampling does not smooth an edge that a shader cuts, so the pixels along it are blended in afterwards. */
const rim: Pass = {
  name: 'clip-rim',
  target: PICTURE,
  queue: 'caps',
  draws: ({ list }) => list.draws.filter(hasRim).map((batch) => Object.assign(batch.as('surface'), { blended: true })),
  drawer: drawUncounted,
  sortsFragments: true,
};

export const features = [clipped];
export const passes = [rim];
