import { keyOf } from '../../column-names.js';
import { MAX_TABLE_COLUMNS } from '../limits.js';
import { counted, type ModelFile } from '../model-file.js';
import { isNumber, isText, readNumber } from './numbers.js';
import { COMMENT, SPACES, type Row, type Source } from './rows.js';
import { countOf, NO_ROWS, readSample, readsAsComment, TOO_WIDE, type Sample } from './sample.js';

/** How far down a header may stand below titles that look like data. */
const MOST_TITLE_ROWS = 100;

/** How a table is written, as far as its first rows tell. The types of its columns are not decided here. */
export interface Layout extends Source {
  /** How many columns there are. */
  width: number;
  /** Empty for a column with none, and left out if there is no header. */
  names?: string[];
  /** The columns that hold no text at first, by which a row of data is told from a comment or a footer. */
  numeric: number[];
  /** Where the data starts, below titles, the header and its units. */
  firstLine: number;
  firstRow: Row;
}

interface Header {
  row: Row;
  names: string[];
}

const isMarked = ({ cells }: Row): boolean => COMMENT.test(cells[0]);
const filledWidth = (cells: string[]): number => cells.findLastIndex((cell) => cell.trim()) + 1;
/** A word that could name a column, as "<LOD" and "12 kg" could not. */
const isName = (cell: string): boolean => /^\s*[^\s<>≤≥\d]/.test(cell) && /\p{L}/u.test(cell) && isText(cell);
const isYear = (number: number): boolean => Number.isInteger(number) && number >= 1700 && number <= 2200;

/** pandas numbers the columns that have no names. */
const isNumbering = (cells: string[]): boolean =>
  cells.length > 3 && cells.every((cell, i) => cell === (i ? String(i - 1) : ''));

const UNIT =
  /^(|[-%°1]|[kcmµμn]?[msglAVWJN]|°[CF]?|K|deg(rees?)?(_\w+|[CF])?|rad|ft|in|min|[hkM]?Pa|bar|ppm|Hz|\S+\/\S+)$/;

/** Whether a row holds nothing but units, as one below the header may. */
const isUnits = (names: string[]): boolean =>
  names.every((name) => !keyOf(name) || (name.length < 20 && UNIT.test(name)));

const usedWidthOf = (typical: Row[]): number =>
  typical.reduce((most, { cells }) => Math.max(most, filledWidth(cells)), 0);

/** Whether numbers rise in equal steps, as the years or wavelengths of a header do. */
function isSeries(numbers: number[]): boolean {
  const step = numbers[1] - numbers[0];
  return step > 0 && numbers.every((number, i) => Math.abs(number - numbers[0] - i * step) < step * 1e-6);
}

const numbersIn = (cells: string[]): number[] => cells.flatMap((cell) => readNumber(cell)?.value ?? []);

function areYears(cells: string[]): boolean {
  const numbers = numbersIn(cells);
  return numbers.length > 1 && numbers.every((year, i) => isYear(year) && !(year <= numbers[i - 1]));
}

/** The names that a row would give as a header. */
function namesIn({ cells }: Row, separator: string, width: number): string[] {
  const names = cells.map((cell) => cell.replace(/\s+/g, ' ').trim());
  // A "#" by itself may be the name of the index.
  if (names[0] !== '#' || names.length !== width) names[0] = names[0].replace(COMMENT, '');
  if (separator !== SPACES) return names;
  // Spaces also separate a name from its unit.
  const words = names.filter(Boolean);
  const joined: string[] = [];
  let spare = words.length - width;
  for (const word of words) {
    if (joined.length && !keyOf(word) && spare-- > 0) joined[joined.length - 1] += ` ${word}`;
    else joined.push(word);
  }
  return joined;
}

/** The columns of the typical rows in which numbers are at least as common as text. */
function numericColumns(typical: Row[], width: number): number[] {
  const balance = new Int32Array(width);
  for (const { cells } of typical) {
    cells.forEach((cell, column) => (balance[column] += isNumber(cell) ? 1 : isText(cell) ? -1 : 0));
  }
  return [...balance.keys()].filter((column) => balance[column] >= 0);
}

/** The index of the first row that is surely data, so that the header lies above it. */
function findFirstData({ source, rows, typical }: Sample, hasWanted: (names: string[]) => boolean): number {
  const width = typical[0].cells.length;
  const numeric = new Set(numericColumns(typical, width));
  const ownOf = ({ cells }: Row): string[] => cells.filter((_, column) => numeric.has(column));
  const last = typical.at(-1)!;

  /** A header may hold numbers: "lon,lat,2019,2020". Its names come first, where "1,2,<LOD" has its text last. */
  const namesColumns = (row: Row, above?: Row): boolean => {
    const own = ownOf(row);
    const numbers = numbersIn(own);
    const nameCount = new Set(own.filter(isName)).size;
    if (nameCount > numbers.length) return true;
    if (row === last || (above?.cells.length === width && above.cells.every(isName))) return false;
    if (isName(own[0] ?? '')) return nameCount > 1 || areYears(own) || (numbers.length > 2 && isSeries(numbers));
    return !isNumber(row.cells[0]) && areYears(own) && !areYears(ownOf(last));
  };
  const isData = (row: Row, index: number): boolean => {
    const { cells } = row;
    const numberCount = countOf(ownOf(row), isNumber);
    if (!numberCount || hasWanted(cells)) return false;
    if (isMarked(row) && (cells.length !== width || numeric.has(0) || (readsAsComment(row) && !readsAsComment(last)))) {
      return false;
    }
    const isLongEnough = filledWidth(cells) >= Math.min(3, width) || (cells.length === width && numberCount > 1);
    // A title may hold a number too, but seldom has the table's width.
    const hasShape = cells.length === width || numberCount > countOf(ownOf(row), isText);
    return isLongEnough && hasShape && !isNumbering(cells) && !namesColumns(row, rows[index - 1]);
  };

  // Titles such as "Scale,1,1,1" look like data, but have text and stand above a header that names the coordinates.
  const named = rows
    .slice(0, MOST_TITLE_ROWS)
    .findIndex((row) => !isMarked(row) && hasWanted(namesIn(row, source.separator, width)));
  const isBelowTitles = rows.slice(0, named).every((row) => !countOf(row.cells, isNumber) || ownOf(row).some(isText));
  const start = named > 0 && isBelowTitles ? named : 0;
  return rows.findIndex((row, index) => index >= start && isData(row, index));
}

function findHeader(
  { source: { separator }, typical }: Sample,
  above: Row[],
  hasWanted: (names: string[]) => boolean,
): Header | undefined {
  const width = typical[0].cells.length;
  const usedWidth = usedWidthOf(typical);
  const candidates = above
    .map((row) => ({ row, names: namesIn(row, separator, width) }))
    .filter(({ row, names }) => {
      const wordCount = countOf(names, (name) => !!keyOf(name) && !isNumber(name));
      const hasNumbers =
        names.length === width &&
        !isMarked(row) &&
        (areYears(names) || (wordCount > 0 && filledWidth(names) === width));
      return wordCount >= 2 || hasNumbers || hasWanted(names);
    });
  const fitting = candidates.filter(({ names }) =>
    separator === SPACES
      ? names.length === width
      : names.length >= usedWidth && filledWidth(names) >= Math.min(3, usedWidth),
  );
  const isDistinct = (names: string[]): boolean => new Set(names.filter(Boolean)).size === countOf(names, Boolean);
  const plain = fitting.filter(({ row }) => !isMarked(row));
  const worded = plain.filter(({ names }) => isDistinct(names) && !isUnits(names));
  return (
    fitting.findLast(({ names }) => hasWanted(names)) ??
    candidates.findLast(({ row, names }) => hasWanted(names) && !isMarked(row)) ??
    worded.findLast(({ names }) => !names.some(isNumber)) ??
    worded.at(-1) ??
    plain.at(-1) ??
    fitting.at(-1) ??
    candidates.find(
      ({ row, names }) => row === above.at(-1) && separator !== SPACES && !isMarked(row) && filledWidth(names) > 2,
    )
  );
}

/** `wanted` are names by which a header is known among titles, comments and units. */
export function findLayout(file: ModelFile, encoding: string, wanted: string[]): Layout {
  const sample = readSample(file, encoding);
  const { source, rows, typical } = sample;
  const { separator } = source;
  const typicalWidth = typical[0].cells.length;
  if (typicalWidth > MAX_TABLE_COLUMNS) throw file.error(TOO_WIDE);
  const keys = wanted.filter((name) => !isNumber(name)).map(keyOf);
  const hasWanted = (names: string[]): boolean =>
    keys.length > 0 && keys.every((key) => names.some((name) => keyOf(name) === key));

  const first = findFirstData(sample, hasWanted);
  if (first < 0) throw file.error(NO_ROWS);
  const header = findHeader(sample, rows.slice(0, first), hasWanted);
  const below = typical.filter(({ line }) => line >= rows[first].line);
  const firstRow = rows.find(({ cells }) => cells.length === typicalWidth)!;
  const data = below.length ? below : [rows[first]];
  if (!header) {
    // Above the first sure row, one of numbers alone is data that lacks some cells. A lone number counts the points.
    const isPartial = ({ cells }: Row): boolean =>
      cells.length > 1 && cells.some(isNumber) && !cells.some(isName) && !COMMENT.test(cells[0]) && !isNumbering(cells);
    const start = rows.slice(0, first).find(isPartial);
    return {
      ...source,
      firstRow,
      width: typicalWidth,
      numeric: numericColumns(data, typicalWidth),
      firstLine: (start ?? rows[first]).line,
    };
  }

  const { names } = header;
  const usedWidth = usedWidthOf(data);
  // R names every column but that of the rows' own names.
  const hasRowNames = data.every(
    ({ cells }, i) => !isNumber(cells[0]) || Number(cells[0]) - Number(data[0].cells[0]) === i,
  );
  const startsRowNames = !isNumber(data[0].cells[0]) || /^\s*[01]\s*$/.test(data[0].cells[0]);
  if (
    names.length === usedWidth - 1 &&
    hasRowNames &&
    startsRowNames &&
    (data.length > 1 || !isNumber(data[0].cells[0]))
  )
    names.unshift('');
  if (names.length < usedWidth || (separator === SPACES && names.length !== typicalWidth)) {
    const advice = separator === ',' ? '. Numbers with decimal commas need quotes, or semicolons between them' : '';
    throw file.error(
      `the row has ${counted(usedWidth, 'cell')}, and the header names ${counted(filledWidth(names), 'column')}${advice}`,
      `line ${data[0].line}`,
    );
  }
  const width = Math.max(names.length, typicalWidth);
  if (width > MAX_TABLE_COLUMNS) throw file.error(TOO_WIDE);
  const numeric = numericColumns(data, width);
  // Below the header come units and rules. Every other row is data, though it may lack its numbers.
  const isHeading = (cells: string[]): boolean =>
    !cells.some(isNumber)
      ? cells.some((cell, column) => isText(cell) && numeric.includes(column)) || isUnits(cells)
      : cells.some(isName) && isUnits(cells);
  const start = rows.slice(rows.indexOf(header.row) + 1, first).find(({ cells }) => !isHeading(cells));
  return { ...source, firstRow, width, names, numeric, firstLine: (start ?? rows[first]).line };
}
