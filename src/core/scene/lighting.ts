import type { Vec3 } from '../geometry/types.js';
import { along, clamp, distance, dot, RADIANS, subtract, unit } from '../math.js';
import type { Light } from './draw-list.js';
import { MAX_SHADOWED_LIGHTS } from './max-lights.js';

/** A spot is at full strength within this fraction of its angle, unless it has an inner angle of its own. */
const FULL_FRACTION = 0.8;

/** The places in the list of those that cast shadows. */
export const shadowedLights = (lights: Light[]): number[] =>
  lights.flatMap(({ shadows }, index) => (shadows ? [index] : [])).slice(0, MAX_SHADOWED_LIGHTS);

/** How far the edge of a light's shadow spreads to each side, for each unit of distance from its caster. */
export const spreadOf = ({ softness = 0 }: Light): number => Math.tan(softness * RADIANS);

/** The unit vector along which the light of a sun or a spot travels. */
export const axisOf = ({ direction }: Light): Vec3 => (direction?.some(Boolean) ? unit(direction) : [0, -1, 0]);

/** The cone lets through the square of scale × cos + offset, clamped to 0 to 1, as in KHR_lights_punctual. */
export function coneOf({
  kind,
  angle = 0,
  innerAngle = angle * FULL_FRACTION,
}: Light): [scale: number, offset: number] {
  if (kind !== 'spot') return [0, 1];
  const rim = Math.cos(angle * RADIANS);
  const scale = 1 / Math.max(Math.cos(innerAngle * RADIANS) - rim, 1e-5);
  return [scale, -rim * scale];
}

export const toLightFrom = (position: Vec3, light: Light): Vec3 =>
  light.kind === 'sun' ? subtract([0, 0, 0], axisOf(light)) : unit(subtract(light.position, position));

export interface LightTerm {
  /** n·l, before it is clamped at 0. */
  facing: number;
  /** Infinite for a sun. */
  distance: number;
  /** intensity / (4π r²), less what a range takes; a sun's intensity. */
  falloff: number;
  /** The fraction that a spot's cone lets through. */
  cone: number;
  /** The fraction that no shadow takes. */
  unshadowed: number;
}

/** The bracket of the light formula at one point, term by term. `fractions` are the lights' `unshadowed`. */
export function explainLighting(
  position: Vec3,
  normal: Vec3,
  lights: Light[],
  ambient: number,
  fractions: number[] = [],
): { terms: LightTerm[]; sum: Vec3 } {
  let sum: Vec3 = [ambient, ambient, ambient];
  const terms = lights.map((light, index) => {
    const { kind, intensity, range = Infinity } = light;
    const toLight = toLightFrom(position, light);
    const facing = dot(normal, toLight);
    const r = kind === 'sun' ? Infinity : distance(light.position, position);
    const falloff =
      kind === 'sun' ? intensity : (intensity / (4 * Math.PI * r * r)) * Math.max(1 - (r / range) ** 4, 0);
    const [scale, offset] = coneOf(light);
    const cone = clamp(offset - scale * dot(axisOf(light), toLight), 0, 1) ** 2;
    const unshadowed = fractions[index] ?? 1;
    sum = along(sum, light.linearColor, Math.max(facing, 0) * falloff * cone * unshadowed);
    return { facing, distance: r, falloff, cone, unshadowed };
  });
  return { terms, sum };
}
