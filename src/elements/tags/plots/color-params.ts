import { choice, folder, integer, text, vector } from '../../../core/params/kinds.js';
import type { Param, ParamHost } from '../../../core/params/param.js';
import type { ContentHost } from '../../content/content.js';

export const COLORMAPS = ['viridis', 'inferno', 'turbo', 'coolwarm', 'gray'];

const when = (host: ParamHost): boolean =>
  !!(host.values.colorBy || (host as ContentHost).content?.colors?.coloring?.stops);

export const colorParams = folder('Colour', {
  colorBy: text('The name of a value of the file, the mesh or the plot, or a formula of those and x, y, z.', {
    offers: ({ content }: ContentHost) => content?.valueNames?.() ?? [],
  }),
  colormap: {
    ...text('The name viridis, inferno, turbo, coolwarm or gray, or a list of CSS colours.', {
      when,
      offers: () => COLORMAPS,
    }),
    default: 'viridis',
  } as Param<string>,
  colorRange: {
    ...vector(null, 'The values of the first and the last colour. By default, the least and the greatest.', { when }),
    length: 2,
    show: ({ content }: ContentHost) => content?.colors?.coloring?.range ?? [0, 1],
  } as Param<[number, number] | null>,
  colorScale: choice(['linear', 'log'], 'Whether the colours follow the value or its logarithm.', { when }),
  legend: text('Shows a colour bar with this title or, if bare, with that of `color-by`.', { when, live: true }),
  contours: integer(0, 'Draws about this many level lines, at round values.', { min: 0, max: 1000, slider: [0, 40] }),
});
