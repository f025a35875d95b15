import type { OtherColumns } from '../../geometry/types.js';
import { counted, quote, type ModelFile } from '../model-file.js';
import { modelOfOneMesh, pointCloud, type RawModel } from '../raw-model.js';
import { findCoordinates, type Coordinates } from './coordinates.js';
import { isText } from './numbers.js';
import { COMMENT } from './rows.js';
import { findShading, streamsOf, type Columns, type Shading } from './streams.js';
import { HOLDS, nameOf, type NumberColumn, type Table } from './table.js';

export { splitColumns } from './coordinates.js';

/** The rows that lack a coordinate. Text in place of one is refused, unless it has turned the row into a comment. */
function findPlaceless(file: ModelFile, table: Table, coordinates: number[]): number[] {
  const axes = coordinates.map((column) => table.columns[column] as NumberColumn);
  const [x, y, z] = axes.map(({ values }) => values);
  const rows: number[] = [];
  for (let row = 0; row < table.rowCount; row++) if (Number.isNaN(x[row] + y[row] + z[row])) rows.push(row);
  for (const row of axes.some(({ strays }) => strays) ? rows : []) {
    const axis = axes.findIndex((column) => column.strays && isText(column.cells[row]));
    if (axis < 0 || axes.every(({ values }) => Number.isNaN(values[row]))) continue;
    const text = axes[axis].cells[row];
    if (coordinates[axis] === 0 && COMMENT.test(text)) continue;
    const name = quote(nameOf(table, coordinates[axis]));
    throw file.error(`${quote(text)} in the column ${name} is not a number`, `line ${table.lineOf(row)}`);
  }
  return rows;
}

/** `rows` are in rising order. */
function withoutRows(values: Float64Array, rows: number[]): Float64Array {
  let next = 0;
  return rows.length ? values.filter((_, row) => row !== rows[next] || !++next) : values;
}

/** Says which columns were taken, unless they are in the order that a scanner's format gives them. */
function reportGuess(file: ModelFile, table: Table, { columns, isGuess, index }: Coordinates, shading: Shading): void {
  const { colors, normals } = table.hasHeader ? ({} as Shading) : shading;
  const path = file.name.replace(/[?#].*/, '');
  const isScan = /\.(xyz|pts)(\.gz)?$/i.test(path) || ((colors ?? normals) && !/\.[ct]sv(\.gz)?$/i.test(path));
  if (!isGuess || (isScan && !table.hasHeader && columns[2] === columns[0] + 2 && index === undefined)) return;
  const list = (own: number[]): string => {
    const [a, b, c] = own.map((column) => (table.columns[column].name ? quote(nameOf(table, column)) : column + 1));
    return `${a}, ${b} and ${c}`;
  };
  const reason = index === undefined ? '' : `column ${index + 1} seems to number the points, so `;
  const more = `${colors ? `, ${list(colors)} as colours` : ''}${normals ? `, ${list(normals)} as normals` : ''}`;
  const isWide = table.columns.length > 3 && !colors && !normals;
  const mayBeMatrix =
    isWide &&
    table.columns.every(
      ({ name, type }) => type === 'number' && /^\p{L}{0,3}\d*$/u.test(name) && !/^\p{L}+$/u.test(name),
    );
  const hint = mayBeMatrix ? '. If it is a matrix of heights, <scene-surface src> would draw it' : '';
  file.warn(`${reason}the columns ${list(columns)} are taken as x, y and z${more}. Set columns to choose them${hint}`);
}

function reportStrays(file: ModelFile, table: Table, columns: number[]): void {
  const strays = columns.flatMap((column) => {
    const own = (table.columns[column] as NumberColumn).strays;
    return own ? [{ ...own, column }] : [];
  });
  if (!strays.length) return;
  const count = strays.reduce((sum, each) => sum + each.count, 0);
  const [{ row, column }] = strays.sort((a, b) => a.row - b.row);
  file.warn(
    `text among numbers counts as empty in ${counted(count, 'cell')}, the first of them in the column ${quote(nameOf(table, column))}`,
    `line ${table.lineOf(row)}`,
  );
}

function otherColumnsOf(table: Table, coordinates: number[], { colors, normals }: Shading): OtherColumns {
  const unusable = table.columns.flatMap(({ type }, column): OtherColumns['unusable'] => {
    const role = colors?.includes(column)
      ? 'is part of the colours'
      : normals?.includes(column) && 'is part of the normals';
    const why = type === 'number' ? role : HOLDS[type];
    return why ? [[nameOf(table, column), why]] : [];
  });
  return { axes: coordinates.map((column) => nameOf(table, column)), unusable };
}

/** A point for each row of a table. `wanted` names or numbers the coordinates. */
export function pointCloudOf(file: ModelFile, table: Table, wanted?: string[]): RawModel {
  const coordinates = findCoordinates(file, table, wanted);
  const placeless = findPlaceless(file, table, coordinates.columns);
  const count = table.rowCount - placeless.length;
  if (!count) throw file.error('the model is empty: no row has all three coordinates');
  const valuesAt = (column: number): Float64Array =>
    withoutRows((table.columns[column] as NumberColumn).values, placeless);

  const positions = new Float64Array(count * 3);
  coordinates.columns.map(valuesAt).forEach((values, axis) => {
    for (let i = 0; i < count; i++) positions[i * 3 + axis] = values[i];
  });
  const others: Columns = new Map();
  table.columns.forEach(({ type }, column) => {
    if (type === 'number' && !coordinates.columns.includes(column)) others.set(column, valuesAt(column));
  });
  const shading = findShading(table, others);

  reportGuess(file, table, coordinates, shading);
  if (placeless.length) {
    file.warn(
      `left out ${counted(placeless.length, 'row')} without three coordinates${placeless.length > 1 ? ', the first of them here' : ''}`,
      `line ${table.lineOf(placeless[0])}`,
    );
  }
  reportStrays(file, table, [...others.keys()]);
  return modelOfOneMesh({
    positions,
    streams: streamsOf(table, others, shading),
    otherColumns: otherColumnsOf(table, coordinates.columns, shading),
    ...pointCloud(count),
  });
}
