import type { DrawConfig } from 'regl';
import { along } from '../../core/math.js';
import type { View } from '../frame.js';
import type { Pass, PassCamera } from '../graph.js';
import type { Chunk } from '../shader.js';

const BOTH_SIDES: DrawConfig = { cull: { enable: false } };

/** For an `mlOutput` that needs nothing from the vertex shader. It may call what the features define. */
export const outputChunk = (name: string, frag: string): Chunk => ({
  name,
  vert: 'void mlPrepareOutput() {}',
  frag,
  order: 1,
});

/** What a pass needs to draw casters with no shading. `frag` defines `mlOutput`. */
export const depthPass = (name: string, frag: string): Pick<Pass, 'name' | 'variant' | 'state'> => ({
  name,
  variant: { chunks: [outputChunk(name, frag)], defines: { OUTPUT: true, DEPTH_ONLY: true, UNLIT: true } },
  state: BOTH_SIDES,
});

/** Divides a pass of casters in two. The transparent ones come second, and each adds its output times its alpha. */
export const withVeils = (pass: Pass): Pass[] => [
  { ...pass, draws: (view) => pass.draws(view).filter(({ blended }) => !blended) },
  {
    ...pass,
    variant: { ...pass.variant, defines: { ...pass.variant!.defines, VEIL: true } },
    sortsFragments: true,
    draws: (view) => pass.draws(view).filter(({ blended }) => blended),
  },
];

/** The view's own camera, with an `mlDepthPlane` that runs from its near plane to its far one. */
export function linearDepth({ camera: { clip, back, near, far } }: View): PassCamera[] {
  const mlDepthPlane = [...along([0, 0, 0], back, -1 / (far - near)), -near / (far - near)];
  return [{ clip, uniforms: { mlDepthPlane } }];
}
