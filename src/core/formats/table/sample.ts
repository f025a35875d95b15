import { MAX_TABLE_COLUMNS } from '../limits.js';
import { counted, decodeText, ModelError, type ModelFile } from '../model-file.js';
import { isNumber } from './numbers.js';
import { COMMENT, forEachRow, SPACES, type Row, type Source } from './rows.js';

/** The larger sample is for a file whose comments fill the smaller. */
const SAMPLE_BYTES = [2 ** 16, 2 ** 21];
/** The earlier wins a tie: the later ones are more often part of a cell. */
const SEPARATORS = ['\t', ';', '|', ',', SPACES];

export const NO_ROWS = 'the model is empty: the table has no rows of numbers';
export const TOO_WIDE = `it has more than the limit of ${counted(MAX_TABLE_COLUMNS, 'column')}`;

/** The first rows of a file, as one separator splits them. */
export interface Sample {
  source: Source;
  rows: Row[];
  /** The rows with enough numbers, of the width that most such rows have. */
  typical: Row[];
}

export function countOf(cells: string[], test: (cell: string) => boolean): number {
  let count = 0;
  for (const cell of cells) if (test(cell)) count++;
  return count;
}

/** "# Survey" reads as a comment, while "#2" and "#ff0000" read as cells. */
export const readsAsComment = ({ cells }: Row): boolean => /^\s*[#%!/`]+(\s|$)/.test(cells[0]);

function typicalOf(rows: Row[]): Row[] {
  const byWidth = new Map<number, Row[]>();
  let typical: Row[] = [];
  for (const row of rows) {
    const alike = byWidth.get(row.cells.length) ?? [];
    byWidth.set(row.cells.length, alike);
    if (alike.push(row) >= typical.length) typical = alike;
  }
  return typical;
}

function readRows(source: Source, length: number, faults: ModelError[]): (Row & { numbers: number })[] {
  const rows: ReturnType<typeof readRows> = [];
  try {
    forEachRow(source, (cells, line) => rows.push({ cells, line, numbers: countOf(cells, isNumber) }), length);
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    faults.push(error);
  }
  return rows;
}

/** Finds the separator: the one that gives rows of numbers. */
export function readSample(file: ModelFile, encoding: string): Sample {
  // Spreadsheets understand such a first line.
  const stated = /^"?sep=([\t;|, ])/i.exec(decodeText(file.bytes.subarray(0, 12)))?.[1];
  const sources = (stated ? [stated] : SEPARATORS).map((separator) => ({ file, encoding, separator }));
  const faults: ModelError[] = [];
  for (const length of SAMPLE_BYTES) {
    const readings = sources.map((source) => ({ source, rows: readRows(source, length, faults) }));
    const bestWith = (least: number, counts: (row: Row, source: Source) => boolean): Sample | undefined => {
      const samples = readings.map(({ source, rows }) => ({
        source,
        rows,
        typical: typicalOf(rows.filter((row) => row.numbers >= least && counts(row, source))),
      }));
      const most = Math.max(...samples.map(({ typical }) => typical.length));
      // Rows with empty or missing cells count for a true separator, though they hold too few numbers.
      return samples.find(({ typical }) => typical.length * 2 > most);
    };
    const isPlain = (row: Row): boolean => !readsAsComment(row);
    const best = bestWith(3, isPlain) ?? bestWith(2, isPlain) ?? bestWith(1, isPlain);
    if (best) return best;
    if (length < file.bytes.length && length !== SAMPLE_BYTES.at(-1)) continue;
    // Every row may have a label such as "% water".
    const labelled = bestWith(
      2,
      ({ cells }, { separator }) => separator !== SPACES && !isNumber(cells[0].replace(COMMENT, '')),
    );
    if (labelled) return labelled;
    break;
  }
  throw faults[0] ?? file.error(NO_ROWS);
}
