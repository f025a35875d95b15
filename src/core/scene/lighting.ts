import type { Vec3 } from '../geometry/types.js';
import { along, distance, dot, subtract, unit } from '../math.js';
import type { Light } from './draw-list.js';

export interface LightTerm {
  /** n·l, before it is clamped at 0. */
  facing: number;
  distance: number;
  /** intensity / (4π r²) */
  falloff: number;
}

/** The bracket of the light formula at one point, term by term. */
export function explainLighting(
  position: Vec3,
  normal: Vec3,
  lights: Light[],
  ambient: number,
): { terms: LightTerm[]; sum: Vec3 } {
  let sum: Vec3 = [ambient, ambient, ambient];
  const terms = lights.map((light) => {
    const r = distance(light.position, position);
    const facing = dot(normal, unit(subtract(light.position, position)));
    const falloff = light.intensity / (4 * Math.PI * r * r);
    sum = along(sum, light.linearColor, Math.max(facing, 0) * falloff);
    return { facing, distance: r, falloff };
  });
  return { terms, sum };
}
