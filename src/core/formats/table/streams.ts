import { matchName } from '../../column-names.js';
import { valueStream } from '../../geometry/values.js';
import { packColors } from '../colors.js';
import type { RawMesh } from '../raw-model.js';
import { namesOf } from './coordinates.js';
import { nameOf, type Table } from './table.js';

/** The numbers of each column that is no coordinate, by its place in the row. */
export type Columns = Map<number, Float64Array>;

/** The columns that are colours, and those that are normals. */
export type Shading = Partial<Record<keyof typeof SPELLINGS, number[]>>;

type Triple = Float64Array[];

const SPELLINGS = {
  colors: ['r g b', 'red green blue'],
  normals: ['nx ny nz', 'normal_x normal_y normal_z', 'normals:0 normals:1 normals:2'],
};
/** Where scanners put colours and normals after the coordinates, by how many columns follow. The odd one is an intensity. */
const USUAL_PLACES: Record<number, number[] | undefined> = { 3: [0], 4: [1, 0], 6: [0, 3], 7: [1, 4] };

const areNormals = ([x, y, z]: Triple): boolean =>
  x.some((value) => value !== 0 && value !== 1) &&
  x.every((value, i) => Math.abs(value * value + y[i] * y[i] + z[i] * z[i] - 1) < 0.02);

const areBytes = (values: Float64Array): boolean => values.every((value) => value === (value & 255));

const areColors = (triple: Triple): boolean =>
  triple.every(areBytes) || triple.every((values) => values.every((value) => value >= 0 && value <= 1));

/** In a table with no header, they are known by their place and their numbers. */
function findUnnamed(columns: Columns): Shading {
  const places = [...columns.keys()];
  const found: Shading = {};
  const endsInAlpha = places.length === 4 && columns.get(places[3])!.every((value) => value === 255);
  for (const start of endsInAlpha ? [0] : (USUAL_PLACES[places.length] ?? [])) {
    const own = places.slice(start, start + 3);
    const triple = own.map((column) => columns.get(column)!);
    if (own[2] !== own[0] + 2 || Object.values(found).flat().includes(own[2])) continue;
    if (areNormals(triple)) found.normals ??= own;
    else if (areColors(triple)) found.colors ??= own;
  }
  return found;
}

export function findShading(table: Table, columns: Columns): Shading {
  if (!table.hasHeader) return findUnnamed(columns);
  const names = namesOf(table);
  const [colors, normals] = [SPELLINGS.colors, SPELLINGS.normals].map((spellings) =>
    spellings
      .map((spelling) => spelling.split(' ').map((name) => matchName(names, name)[0]))
      .find((found) => found.every((column) => columns.has(column))),
  );
  // Elsewhere, r, g and b are a radius, gravity or magnitudes.
  const isOutOfRange = colors?.some((column) => columns.get(column)!.some((value) => value < 0 || value > 65535));
  return { colors: isOutOfRange ? undefined : colors, normals };
}

/** Colours, normals and named values. */
export function streamsOf(table: Table, columns: Columns, { colors, normals }: Shading): RawMesh['streams'] {
  const interleaved = (own: number[], width: number): Float32Array => {
    const numbers = new Float32Array(columns.get(own[0])!.length * width).fill(NaN);
    own.forEach((column, channel) => {
      const values = columns.get(column)!;
      for (let i = 0; i < values.length; i++) numbers[i * width + channel] = values[i];
    });
    return numbers;
  };
  const streams: RawMesh['streams'] = {
    colors: colors && packColors(interleaved(colors, 4)),
    normals: normals && interleaved(normals, 3),
  };
  for (const [column, values] of columns) {
    if (colors?.includes(column) || normals?.includes(column)) continue;
    const name = valueStream(nameOf(table, column));
    streams[name in streams ? `${name}_${column + 1}` : name] = values;
  }
  return streams;
}
