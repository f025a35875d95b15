import { folder, number, text, url, vector } from '../../../core/params/kinds.js';
import type { Param } from '../../../core/params/param.js';
import type { ContentHost } from '../../content/content.js';
import { hasTable } from '../../content/table-script.js';
import { stroke } from '../marks/params.js';
import { colorParams } from '../plots/color-params.js';
import { transformParams } from '../shared-params.js';

const when = ({ tag }: ContentHost): boolean => hasTable(tag);

/** An attribute that names one column, which the panel offers in a menu. */
export const columnParam = (help: string): Param<string | null> =>
  text(help, { when, offers: ({ content }: ContentHost) => content?.valueNames?.() ?? [] });

export const TABLE_URL = 'URL of a table: CSV, TSV, XYZ, JSON or NumPy’s .npy.';

export const tableParams = folder('Table', {
  src: { ...url(TABLE_URL), when: (host: ContentHost) => when(host) || !host.values.of },
  columns: text('The columns that hold the coordinates. Entries that are separated by commas may be formulas.', {
    when,
  }),
  labelBy: columnParam('The column that names a row in the readout.'),
});

export const categoryParams = folder('Colour', {
  categories: text('Takes the values of `color-by` as categories. It may list them in order, separated by commas.', {
    when,
  }),
  hiddenCategories: text('The categories that are left out, separated by commas. The key’s buttons change this.', {
    when: ({ values }) => !!values.hiddenCategories,
  }),
});

const { color, opacity } = stroke('#2f7bf5', 0);

export const scatterParams = {
  ...tableParams,
  ...folder('Table', { where: text('Draws only the rows for which this condition is true.') }),
  ...colorParams,
  ...categoryParams,
  color,
  opacity,
  ...folder('Appearance', {
    size: number(null, 'Diameter of a dot in CSS pixels. By default, it suits the number of rows.', {
      min: 0,
      max: 200,
      slider: [1, 24],
      suggested: 8,
    }),
    sizeBy: columnParam('A column, or a formula of columns, that the area of a dot follows.'),
    sizeRange: {
      ...vector(
        null,
        'The least and the greatest diameter for `size-by`. By default, areas are in proportion to the values.',
      ),
      length: 2,
      min: 0,
      max: 200,
      suggested: [4, 44],
      when: ({ values }) => !!values.sizeBy,
    } as Param<[number, number] | null>,
  }),
  ...transformParams,
};
