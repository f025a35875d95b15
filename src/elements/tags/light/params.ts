import { choice, color, flag, folder, number, vector } from '../../../core/params/kinds.js';
import type { ParamHost, Table } from '../../../core/params/param.js';
import { LIGHT_INTENSITY, transformParams } from '../shared-params.js';

/** A sun's intensity is on another scale, so it has a default and a slider of its own. */
function rescaleIntensity(light: ParamHost & Element & { table: Table }): void {
  const intensity = { ...lightParams.intensity, ...(light.values.kind === 'sun' && SUN_INTENSITY) };
  light.table = { ...light.table, intensity };
  if (!light.hasAttribute('intensity')) light.values.intensity = intensity.default;
}

const SUN_INTENSITY = { default: 1, slider: [0, 3] as [number, number] };

export const lightParams = {
  ...transformParams,
  ...folder('Light', {
    kind: choice(['omni', 'sun', 'spot'], 'Kind of light: a bulb, parallel rays or a cone.', {
      changed: rescaleIntensity,
    }),
    position: vector([2, 3, 3], 'Position in the parent.'),
    direction: vector(null, 'Direction in which a sun or a spot shines. By default, towards the parent’s origin.', {
      suggested: [0, -1, 0],
      when: ({ values }) => values.kind !== 'omni',
    }),
    angle: number(30, 'Half-angle of a spot’s cone.', {
      min: 1,
      max: 90,
      when: ({ values }) => values.kind === 'spot',
    }),
    intensity: number(
      200,
      'Power of the light. For a sun, it is the brightness of a surface that faces the sun, and 1 by default.',
      LIGHT_INTENSITY,
    ),
    color: color('white', 'Colour of the light.'),
    shadows: flag('Makes opaque surfaces cast shadows from this light.'),
    softness: number(0, 'Angular radius of the light in degrees, so that the edge of a shadow widens with distance.', {
      min: 0,
      max: 45,
      slider: [0, 15],
      when: ({ values }) => !!values.shadows,
    }),
    marker: flag('Shows a bulb that can be dragged.'),
  }),
};
