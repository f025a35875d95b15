import { choice, folder, integer, number } from '../../../core/params/kinds.js';
import type { ParamHost } from '../../../core/params/param.js';
import { surfaceParams } from '../shared-params.js';

const isKind = (kind: string) => (host: ParamHost) => host.values.kind === kind;

export const sphereParams = {
  ...folder('Shape', {
    kind: choice(['uv', 'ico'], 'Kind of mesh: rings and segments, or a subdivided icosahedron.'),
    segments: integer(20, 'Number of steps round the equator.', {
      min: 3,
      max: 2048,
      slider: [3, 128],
      when: isKind('uv'),
    }),
    rings: integer(20, 'Number of steps from pole to pole.', {
      min: 2,
      max: 2048,
      slider: [2, 128],
      when: isKind('uv'),
    }),
    subdivisions: integer(3, 'Number of times that each triangle is split in four.', {
      min: 0,
      max: 8,
      when: isKind('ico'),
    }),
    radius: number(1, 'Radius of the sphere.', { min: 1e-6, slider: [0.1, 2] }),
  }),
  ...surfaceParams,
};
