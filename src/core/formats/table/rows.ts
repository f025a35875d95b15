import Papa from 'papaparse';
import type { ModelFile } from '../model-file.js';
import { isNumber } from './numbers.js';

/** As a separator, it stands for any run of spaces and tabs. */
export const SPACES = ' ';

/** What a comment starts with. A row of data may start so too. */
export const COMMENT = /^\s*(?:#(?!N\/A|NV$|DIV|VALUE|NUM!|REF!)[#%!]*|\/\/+|[%!][#%!]*|```)\s*/;

/** The text is decoded a piece at a time, so that a large table is never one string. */
const PIECE_BYTES = 2 ** 18;
const LONGEST_ROW = 2 ** 20;
const QUOTED = '"[^"]*(?:""[^"]*)*"';

/** A file, and how its bytes become cells. */
export interface Source {
  file: ModelFile;
  encoding: string;
  separator: string;
}

export type Visit = (cells: string[], line: number) => void;

export interface Row {
  cells: string[];
  /** From 1. */
  line: number;
}

/** A line that starts as a comment does, without its quotation marks if they would open a cell that is none. */
function withoutStrayQuotes(line: string, separator: string): string {
  const cells = line
    .replace(new RegExp(`([${separator}]) *${QUOTED}(?= *(?:[${separator}]|$))`, 'g'), '$1')
    .split(separator);
  const open = cells.findIndex((cell) => cell.trimStart().startsWith('"'));
  const isData = separator !== SPACES && cells.slice(0, open).filter(isNumber).length > 1;
  return open < 0 || isData ? line : line.replaceAll('"', '');
}

/** To the parser, a quotation mark in a comment opens a cell, and one after a space does not. Neither is meant. */
function tidied(text: string, separator: string): string {
  if (separator === SPACES) text = text.replace(/[ \t]{2,}|\t/g, ' ').replace(/^ | (?=\n)/gm, '');
  if (!text.includes('"') || !/^[#%/!].*"| "/m.test(text)) return text;
  // Quoted cells are matched too, so that a line within one is not taken for a comment.
  const parts = new RegExp(`^([#%/!].*)|(?<=^|[${separator}]) *(${QUOTED}?)`, 'gm');
  return text.replace(
    parts,
    (_, comment?: string, quoted?: string) => quoted ?? withoutStrayQuotes(comment!, separator),
  );
}

/** Splits whole lines that hold no quotation mark, in about half of Papa's time. Returns the number of the next line. */
function splitRows(text: string, separator: string, line: number, visit: Visit): number {
  const between = separator.charCodeAt(0);
  let cells: string[] = [];
  for (let at = 0, start = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code !== between && code !== 10) continue;
    cells.push(text.slice(start, at));
    start = at + 1;
    if (code === between) continue;
    visit(cells, line++);
    cells = [];
  }
  return line;
}

/** Calls `visit` for each row that ends within the first `length` bytes. */
export function forEachRow({ file, encoding, separator }: Source, visit: Visit, length = file.bytes.length): void {
  const { bytes } = file;
  const decoder = new TextDecoder(encoding);
  let line = 1;
  let rest = '';
  for (let start = 0, end = 0; end < Math.min(length, bytes.length); start = end) {
    end = Math.min(start + PIECE_BYTES, length);
    if (bytes[end - 1] === 13 && bytes[end] === 10) end++;
    const isLast = end >= bytes.length;
    const piece = decoder.decode(bytes.subarray(start, end), { stream: true }).replace(/\r\n?/g, '\n');
    // Old programs end a file with padding or Ctrl+Z.
    // eslint-disable-next-line no-control-regex
    const all = isLast ? `${rest}${piece.replace(/[\0\x1a]/g, '')}${decoder.decode()}\n` : rest + piece;
    const wholeLines = all.lastIndexOf('\n') + 1;
    const text = tidied(all.slice(0, wholeLines), separator);
    const hasQuotes = text.includes('"');
    let [damaged, taken]: [number | undefined, number] = [undefined, text.length];
    if (hasQuotes) {
      const { data, errors, meta } = new Papa.Parser({ delimiter: separator, newline: '\n' }).parse(text, 0, true);
      [damaged, taken] = [errors.find(({ row }) => row < data.length)?.row, meta.cursor];
      for (let row = 0; row < data.length && row !== damaged; row++) {
        visit(data[row], line++);
        for (const cell of data[row]) if (cell.includes('\n')) line += cell.split('\n').length - 1;
      }
    } else line = splitRows(text, separator, line, visit);
    rest = text.slice(taken) + all.slice(wholeLines);
    if (damaged !== undefined || (isLast && rest) || rest.length > LONGEST_ROW) {
      const cause = hasQuotes ? 'a quotation mark opens a cell, and none closes it' : 'the row is longer than 1 MB';
      throw file.error(cause, `line ${line}`);
    }
  }
}
