import { shadowedLights } from '../core/scene/lighting.js';
import frag from '../shaders/shadow-probe.frag.glsl';
import type { View } from './frame.js';
import type { Spot } from './passes/pick.js';
import { pixelPass } from './passes/pixel-pass.js';
import { readPass } from './read-pass.js';
import { outputChunk } from './passes/depth-pass.js';

/** For each light, the fraction of it that no shadow takes from the surface at a spot, as the shader found it. */
export function unshadowedAt(view: View, spot: Spot): number[] {
  const indices = shadowedLights(view.lights);
  if (!indices.length) return [];
  const surfaces = view.list.draws.filter(({ kind, bodies }) => kind === 'surface' || kind === 'cap' || bodies);
  const lights = [0, 1, 2, 3].map((channel) => `ask(${indices[channel] ?? -1})`).join();
  const pixel = readPass(view, {
    ...pixelPass(surfaces, [{ spot, channel: 'id' }]),
    variant: { chunks: [outputChunk('shadow-probe', frag)], defines: { OUTPUT: true, 'FOUR_LIGHTS(ask)': lights } },
  });
  return view.lights.map((_, index) => 1 - (pixel[indices.indexOf(index)] ?? 0) / 255);
}
