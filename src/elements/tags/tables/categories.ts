import { cellOf, type DataColumn } from '../../../core/data/data-table.js';
import { Coloring } from '../../../core/plot/coloring.js';

/** Matthew Petroff's ten colours, which readers with any of the common kinds of colour blindness can tell apart. */
const PALETTE = Uint8Array.from(
  '3f90da ffa90e bd1f01 94a4a2 832db6 a96b59 e76300 b9ac70 717581 92dadd'.match(/\w\w/g)!,
  (pair) => parseInt(pair, 16),
);
/** With a colour map of the author's. A longer key could not be read. */
const MOST = 30;

export interface Categories {
  title: string;
  names: string[];
  /** Of each row, its place in `names`, or NaN. */
  codes: Float64Array;
  /** Three bytes for each name. */
  colors: Uint8Array;
}

/** In rising order, and no more than one beyond the limit. */
function valuesIn({ values, labels }: DataColumn, rows: Uint32Array): number[] {
  if (labels && rows.length === values.length) return [...labels.slice(0, MOST + 1).keys()];
  const found = new Set<number>();
  for (let i = 0; i < rows.length && found.size <= MOST; i++) {
    const value = values[rows[i]];
    if (value !== values[rows[i - 1]] && !Number.isNaN(value)) found.add(value);
  }
  return [...found].sort((a, b) => a - b);
}

/**
 * The different values that a column has in some rows: those `listed` first, and then numbers by size and texts as they
 * come. `stops` are the author's colours. Throws a `RangeError` where there are too many.
 */
export function categoriesOf(column: DataColumn, rows: Uint32Array, listed: string[], stops?: Uint8Array): Categories {
  const { values } = column;
  const found = valuesIn(column, rows).map((value) => ({
    value,
    name: String(cellOf({ ...column, values: Float64Array.of(value) }, 0)),
  }));
  const names = [...new Set([...listed, ...found.map(({ name }) => name)])];
  const most = stops ? MOST : PALETTE.length / 3;
  if (names.length > most) {
    const advice = stops ? 'Choose some with where' : `Choose some with where, or give a colormap for up to ${MOST}`;
    throw new RangeError(
      `it has more than the ${most} categories that colours can tell apart. ${advice}. To name each row, use label-by.`,
    );
  }
  const places = new Map(found.map(({ value, name }) => [value, names.indexOf(name)]));
  const count = (stops ?? PALETTE).length / 3;
  // A short list gives its colours in order, and a long map is spread over the categories.
  const stopOf = (place: number): number =>
    count >= names.length && count <= MOST ? place : ((count - 1) * place) / (names.length - 1) || 0;
  const colors = new Uint8Array(names.length * 3).map((_, at) => {
    const stop = stopOf(Math.floor(at / 3));
    const [before, after] = [Math.floor(stop), Math.ceil(stop)].map((own) => (stops ?? PALETTE)[own * 3 + (at % 3)]);
    return Math.round(before + (after - before) * (stop % 1));
  });
  const keepsCodes = column.labels?.every((_, code) => places.get(code) === code);
  return {
    title: column.name,
    names,
    codes: keepsCodes ? values : values.map((value) => places.get(value) ?? NaN),
    colors,
  };
}

/** `valuesOf` gives the codes of a part's vertices. */
export const coloringOf = ({ names, colors }: Categories, valuesOf: (part: object) => Float64Array): Coloring<object> =>
  new Coloring([], valuesOf, { stops: colors, range: [0, names.length - 1], contours: 0, kind: names });
