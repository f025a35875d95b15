import { keyOf, matchName } from '../../column-names.js';
import { counted, quote, type ModelFile } from '../model-file.js';
import { findMapAxes, findTriples } from './axis-names.js';
import { HOLDS, nameOf, type NumberColumn, type Table } from './table.js';

const INDEX_NAMES =
  /^(|#|i|n|no\.?|nr\.?|id|idx|index|row|pt|point|(point|row|node)[ _]?(id|no\.?|number)|unnamed: 0)$/;
const MOST_LISTED = 30;
/** Enough rows to tell the numbers of points from a coordinate. */
const INDEX_ROWS = 10_000;

/** The columns of x, y and z. */
export interface Coordinates {
  columns: number[];
  /** Neither `columns` nor the header settles them, and there were others to choose from. */
  isGuess: boolean;
  /** In a table with no header, a first column that was passed over because it numbers the points. */
  index?: number;
}

/** The names or numbers in `columns`. Commas or quotes separate those that hold spaces. */
export function splitColumns(file: ModelFile, text = ''): string[] | undefined {
  if (!text.trim()) return undefined;
  const words =
    text.match(/[,;]/.test(text.replace(/"[^"]*"|'[^']*'/g, '')) ? /[^,;]+/g : /"[^"]*"|'[^']*'|\S+/g) ?? [];
  const names = words.map((word) => word.trim().replace(/^(["'])(.*)\1$/, '$2'));
  if (names.length === 3) return names;
  throw file.error(`columns is ${quote(text)}, and must name three. Put commas between names that hold spaces`);
}

export const namesOf = ({ columns }: Table): string[] => columns.map(({ name }) => name);

function listed(table: Table): string {
  const { hasHeader, columns, encoding } = table;
  if (!hasHeader) return `It has no header, so its columns go by number, from 1 to ${columns.length}`;
  const shown = namesOf(table)
    .filter(Boolean)
    .map((name) => quote(name));
  const list = `Its columns are ${shown.slice(0, MOST_LISTED).join(', ')}${shown.length > MOST_LISTED ? ' and more' : ''}`;
  return encoding === 'utf-8'
    ? list
    : `${list}. Its encoding is a guess (${encoding}): if these look wrong, save it as UTF-8`;
}

function checkNumbers(file: ModelFile, table: Table, index: number): void {
  const { type } = table.columns[index];
  if (type !== 'number') throw file.error(`the column ${quote(nameOf(table, index))} ${HOLDS[type]}. ${listed(table)}`);
}

function findWanted(file: ModelFile, table: Table, name: string): number {
  const names = namesOf(table);
  // The name may also carry a unit that the header lacks.
  const found = [name, keyOf(name)].map((each) => matchName(names, each)).find(({ length }) => length) ?? [];
  const [column = /^\d+$/.test(name) ? Number(name) - 1 : -1] = found;
  if (column < 0 || column >= names.length) throw file.error(`it has no column ${quote(name)}. ${listed(table)}`);
  if (found.length > 1) file.warn(`${found.length} columns are called ${quote(name)}, and the first is taken`);
  checkNumbers(file, table, column);
  return column;
}

/** Whether a column counts the rows, or holds the different whole numbers by which surveyors name their points. */
function numbersPoints([first, ...next]: NumberColumn[]): boolean {
  const ids = first.values.subarray(0, INDEX_ROWS);
  if (ids.length < 3) return false;
  if (ids[0] <= 1 && ids[0] >= 0 && ids.every((id, row) => id === Math.round(ids[0]) + row)) return true;
  const known = ids.filter((id) => !Number.isNaN(id));
  const hasFractions = ({ values }: NumberColumn): boolean => values.subarray(0, INDEX_ROWS).some((value) => value % 1);
  // A survey may measure a point twice.
  const areDistinct = new Set(known).size > known.length * 0.9;
  return known.every((id) => Number.isInteger(id) && id >= 0) && areDistinct && next.slice(0, 2).every(hasFractions);
}

/** The columns that the header names as each axis. There may be none for an axis, or several. */
function findNamed(table: Table, numeric: number[]): number[][] {
  const names = namesOf(table);
  const xyz = [...'xyz'].map((name) => matchName(names, name));
  if (xyz.every(({ length }) => length)) return xyz;
  const usable = names.map((name, column) => (numeric.includes(column) ? name : ''));
  const positions = findTriples(usable).filter(({ isPosition }) => isPosition);
  if (positions.length) return [0, 1, 2].map((axis) => positions.map(({ columns }) => columns[axis]));
  const [east, north, up] = findMapAxes(usable);
  const [x, y, z] = xyz.map((found) => found.filter((column) => numeric.includes(column)));
  if (x.length && y.length) return [x, y, up];
  return east.length && north.length ? [east, north, z.length ? z : up] : [x, y, z];
}

/** Chooses the three coordinates: those that are `wanted`, those that the header names, or the first with numbers. */
export function findCoordinates(file: ModelFile, table: Table, wanted?: string[]): Coordinates {
  if (wanted) return { columns: wanted.map((name) => findWanted(file, table, name)), isGuess: false };
  const numeric = [...table.columns.keys()].filter((column) => table.columns[column].type === 'number');
  const named = findNamed(table, numeric);
  const isAmbiguous = named.some(({ length }) => length > 1);
  if (named.every(({ length }) => length)) {
    const columns = named.map(([column]) => column);
    for (const column of columns) checkNumbers(file, table, column);
    return { columns, isGuess: isAmbiguous };
  }
  if (numeric.length < 3) {
    throw file.error(
      `the table has ${counted(numeric.length, 'column')} of numbers, and points need three. ${listed(table)}`,
      `line ${table.lineOf(0)}`,
    );
  }

  const columnAt = (column: number): NumberColumn => table.columns[column] as NumberColumn;
  const [first] = numeric;
  const hasIndex =
    numeric.length > 3 &&
    (table.hasHeader ? INDEX_NAMES.test(keyOf(columnAt(first).name)) : numbersPoints(numeric.map(columnAt)));
  const candidates = hasIndex ? numeric.slice(1) : numeric;
  const taken = named.map(([column]) => column);
  // Prices, percentages and columns that are mostly text come last.
  const isUnlikely = (column: number): number => {
    const { units, strays } = columnAt(column);
    return Number(units.some((unit) => unit !== '°') || (strays?.count ?? 0) * 2 > table.rowCount);
  };
  let others = candidates.filter((column) => !taken.includes(column));
  // In "time, acc_x, acc_y, acc_z" the three that belong together are meant.
  const [triple] = findTriples(namesOf(table).map((name, column) => (others.includes(column) ? name : '')));
  if (triple && others.length < 6 && others.length === candidates.length) others = triple.columns;
  else others.sort((a, b) => isUnlikely(a) - isUnlikely(b));
  const missing = named.filter(({ length }) => !length).length;
  const chosen = others === triple?.columns ? others : others.slice(0, missing).sort((a, b) => a - b);
  const columns = taken.map((column) => column ?? chosen.shift()!);
  // An empty column may be the very one that was meant.
  const isGapped = table.columns.some(
    ({ type, name }, column) =>
      type === 'empty' && (name || !table.hasHeader) && column < Math.max(...columns) && column > first,
  );
  const index = hasIndex && !table.hasHeader ? first : undefined;
  return { columns, index, isGuess: isAmbiguous || isGapped || candidates.length > 3 || index !== undefined };
}
