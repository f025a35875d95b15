interface BaseColumn {
  /** Empty where the header gives none, or there is no header. */
  name: string;
  /** Each row's cell as it is written. The first reading, in any column, takes another pass over the file. */
  readonly cells: string[];
}

export interface NumberColumn extends BaseColumn {
  type: 'number';
  /** NaN where a cell is empty or holds text. 12.5% is 12.5. */
  readonly values: Float64Array;
  /** The signs that stand beside the numbers, such as "%" or "€". */
  units: string[];
  /** The cells that hold text, and the row of the first. */
  strays?: { count: number; row: number };
}

export interface DateColumn extends BaseColumn {
  type: 'date';
  /** Milliseconds since 1970, or NaN. A time with no zone is taken as UTC. */
  readonly values: Float64Array;
}

/** A column is empty if all its cells are missing. */
export interface TextColumn extends BaseColumn {
  type: 'text' | 'empty';
}

export type Column = NumberColumn | DateColumn | TextColumn;

/** A file as typed columns of one length. It knows nothing of what will be drawn from them. */
export interface Table {
  columns: Column[];
  rowCount: number;
  hasHeader: boolean;
  /** The encoding that the file was read in, such as "utf-8". */
  encoding: string;
  /** The first row that has the table's width, be it a header or data. */
  firstRow: { cells: string[]; line: number };
  /** Of the first row of data that has fewer cells than the table. */
  shortLine?: number;
  /** The line of the file, from 1, on which a row starts. */
  lineOf: (row: number) => number;
}

/** What a column is called: its name or, if it has none, `column4` for the fourth. */
export const nameOf = ({ columns }: Table, index: number): string => columns[index].name || `column${index + 1}`;

/** For messages: why a column gives no numbers. */
export const HOLDS = { text: 'holds text', date: 'holds dates', empty: 'is empty' };
