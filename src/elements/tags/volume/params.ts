import type { Vec3 } from '../../../core/geometry/types.js';
import { ANY_SIZE, choice, folder, integer, number, url, vector, withDetails } from '../../../core/params/kinds.js';
import type { Param, ParamHost } from '../../../core/params/param.js';
import type { Content, ContentHost } from '../../content/content.js';
import { meshParams } from '../mesh/params.js';
import { colorParams } from '../plots/color-params.js';
import { surfacePlotParams } from '../plots/params.js';
import { surfaceParams, transformParams } from '../shared-params.js';

/** What the rows need of the content, once its code is there. */
interface VolumeHost extends ContentHost {
  readonly content: Content & { readonly frames?: number; readonly level?: number; readonly slice?: Vec3 };
}

const inMode = (mode: string): Pick<Param, 'when'> => ({ when: ({ values }: ParamHost) => values.mode === mode });
const forFormula = { when: ({ values }: ParamHost) => !values.src };
const whenColored = { when: ({ values }: ParamHost) => values.mode !== 'surface' || !!values.colorBy };
const { of, range, where, segments } = surfacePlotParams;
const { colorBy, colormap, colorScale, legend, contours, colorRange } = colorParams;

export const volumeParams = {
  ...folder('Shape', {
    src: url('URL of a NIfTI, NRRD, VTK image or 3D .npy file, which may be under gzip.'),
    ...withDetails(forFormula, { of, range, where, segments }),
    frame: integer(0, 'Which frame of a 4D file is shown, from 0.', {
      min: 0,
      when: ({ content }: VolumeHost) => content.frames! > 1,
    }),
    mode: choice(
      ['cloud', 'max', 'slices', 'surface'],
      'Shows a glowing cloud, the greatest value along each ray, three slices, or the surface at `level`.',
    ),
    density: number(40, 'The optical depth of a cloud across its longest side, at the top of `color-range`.', {
      min: 0,
      slider: [0, 100],
      ...inMode('cloud'),
    }),
    slice: vector(null, 'The point that the slices pass through. By default, the middle.', {
      show: ({ content }: VolumeHost) => content.slice ?? [0, 0, 0],
      ...inMode('slices'),
    }),
    level: number(null, 'The value on the surface. By default, it suits the data.', {
      ...ANY_SIZE,
      slider: [0, 1],
      show: ({ content }: VolumeHost) => content.level ?? 0,
      ...inMode('surface'),
    }),
  }),
  section: { ...meshParams.section, help: 'Cuts the volume at the plane "nx ny nz d", removing all where n·p > d.' },
  colorBy: { ...colorBy, ...inMode('surface'), help: 'Colours the surface by a formula of x, y and z.' },
  contours: { ...contours, when: ({ values }: ParamHost) => values.mode === 'slices' || values.mode === 'surface' },
  ...withDetails(whenColored, {
    colormap,
    colorScale,
    legend: { ...legend, help: 'Shows a colour bar with this title or, if bare, with the name of the value.' },
    colorRange: {
      ...colorRange,
      help: 'The values of the first and the last colour. By default, it suits the data.',
    },
  }),
  ...withDetails(inMode('surface'), surfaceParams),
  opacity: surfaceParams.opacity,
  ...transformParams,
};
