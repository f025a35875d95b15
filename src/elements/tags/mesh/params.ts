import { FORMAT_NAMES } from '../../../core/formats/formats.js';
import type { Vec3 } from '../../../core/geometry/types.js';
import { oncePer } from '../../../core/identity.js';
import { choice, color, flag, folder, number, text, url, vector } from '../../../core/params/kinds.js';
import type { Param } from '../../../core/params/param.js';
import type { ModelAnimation, LoadedModel } from '../../../core/scene/loaded-model.js';
import type { Content, ContentHost } from '../../content/content.js';
import { entriesOf, splitMorph } from '../../uniforms.js';
import { colorParams } from '../plots/color-params.js';
import { surfaceColor, surfaceParams } from '../shared-params.js';

interface ModelHost extends ContentHost {
  readonly content: Content & { readonly file?: LoadedModel };
  readonly animations: ModelAnimation[];
  readonly variants: string[];
}

export const meshParams = {
  ...folder('Shape', {
    src: url(`URL of an ${FORMAT_NAMES} file, which may be in a ZIP or under gzip.`),
    columns: text('The names or numbers of the three columns of a table that hold the coordinates.', {
      when: ({ values }) => !!values.columns || /\.(csv|tsv|xyz|txt)\b/i.test(values.src as string),
    }),
    where: text('Shows only the points of a cloud for which this condition on its values is true.', {
      when: ({ values }) => !!values.where || /\.(csv|tsv|xyz|txt|las|laz)\b/i.test(values.src as string),
    }),
    hiddenCategories: text(
      'The classes of a scan that are left out, separated by commas. The key’s buttons change this.',
      {
        when: ({ values }) => !!values.hiddenCategories,
      },
    ),
    warpBy: text('A vector formula of the model’s values, such as `200 U`, that is added to each position.', {
      when: ({ values, content }: ModelHost) =>
        !!values.warpBy || !!content?.valueNames?.().some((name) => name.endsWith('.x')),
      offers: ({ content }: ModelHost) =>
        content?.valueNames?.().flatMap((name) => (name.endsWith('.x') ? name.slice(0, -2) : [])) ?? [],
    }),
    up: choice(
      ['auto', 'y', 'z'],
      'The axis that is up in the file. With `auto`, it is z for 3MF and LAS, and y for the rest.',
    ),
    creaseAngle: number(null, 'Edges sharper than this angle stay sharp. By default, the file’s normals are kept.', {
      min: 0,
      max: 180,
      suggested: 30,
    }),
    pointSize: number(3, 'Diameter of points in CSS pixels.', { min: 0.1, max: 64, slider: [1, 16] }),
  }),
  ...folder('Section', {
    section: {
      ...vector(null, 'Cuts the model at the plane "nx ny nz d", removing all where n·p > d.'),
      length: 4,
      axes: 'xyzd',
      suggested: [0, 0, 0, 0],
    } as Param<[...Vec3, number] | null>,
    sectionColor: color(null, 'Colour of the cut faces. By default, each is hatched in the colour of its part.', {
      suggested: '#e2561b',
    }),
  }),
  ...folder('Assembly', {
    explode: number(0, 'Moves each part outwards by this many times its distance from the model’s centre.', {
      min: 0,
      max: 100,
      slider: [0, 2],
    }),
    ruler: flag('Shows a ruler, which measures distances, diameters and angles.'),
    rulerTool: choice(['distance', 'diameter', 'angle'], 'What the ruler measures. Its buttons switch this.', {
      when: ({ values }) => !!values.ruler,
    }),
    grid: flag('Draws a grid under the model, and writes the size of its cells.'),
    units: text(
      'The model’s unit, written after lengths and used to export GLB and USDZ in metres. By default, that of the file.',
    ),
  }),
  ...folder('Model', {
    variant: text('The name of one of the file’s material variants.', { offers: (host: ModelHost) => host.variants }),
    animation: text(
      'The names of the clips to play, separated by `;`, or `*` for all. If bare, the first clip plays.',
      {
        offers: ({ animations }: ModelHost) => [...animations.map(({ name }) => name), ...(animations[1] ? ['*'] : [])],
      },
    ),
  }),
  morph: {
    ...surfaceParams.uniforms,
    ...text('Weights of morph targets by name or number, as "smile: 0.5; 2: 1".', {
      read: oncePer((host: ModelHost) =>
        entriesOf(host, 'morph', splitMorph, (written) => host.content.file?.weights(written)),
      ),
    }),
  },
  ...colorParams,
  ...surfaceParams,
  color: surfaceColor('#cdd6e4'),
};

export const fitParams = folder('Shape', { fit: flag('Centres the model and scales it to half-diagonal 1.') });

export const dropParams = {
  droppable: flag('Opens files that are dropped on the viewer or chosen with its button.'),
};
