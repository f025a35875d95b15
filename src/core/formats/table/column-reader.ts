import { isDate } from './dates.js';
import { isMissing, readNumber, type DecimalMark, type WrittenNumber } from './numbers.js';
import type { Column } from './table.js';

/** With more different texts than this, they are labels, and not notes such as "<LOD" that stand in for numbers. */
const MOST_NOTES = 32;

/** The cells of a column that read as 1.234 or as 1234, written with one mark. */
export interface Doubt {
  /** The first of them, and its line. */
  text: string;
  line: number;
  /** Runs of rows, each as its first row and the one after its last. */
  runs: number[];
  /** One of them ends in a zero, which a program that writes 850 with no decimals would have dropped. */
  endsInZero: boolean;
}

/** Gathers one column's numbers. Its type and its decimal mark are decided only when all its cells have been seen. */
export class ColumnReader {
  numberCount = 0;
  textCount = 0;
  firstTextRow = 0;
  hasPoints = false;
  hasCommas = false;
  /** The largest size of a number with no mark at all, or −1. */
  largestWhole = -1;
  readonly doubts: Partial<Record<DecimalMark, Doubt>> = {};
  readonly units: string[] = [];
  /** Its cells, for as long as none is a number. */
  texts?: string[];
  #unitCount = 0;
  #dateCount = 0;
  #lastText?: string;
  readonly #notes = new Set<string>();
  #values = new Float64Array(0);
  /** The rows up to the last number. */
  #length = 0;

  constructor(keepsText = false) {
    if (keepsText) this.texts = [];
  }

  add(cell: string, row: number, line: number): void {
    // Categories come in runs, which need not be looked at again.
    if (this.textCount && cell === this.#lastText) {
      this.texts?.push(this.#lastText);
      return void this.textCount++;
    }
    const number = readNumber(cell);
    if (!number) return this.#addText(cell.trim(), row);
    this.texts = undefined;
    if (row !== this.#length || row >= this.#values.length) this.#makeRoom(row);
    this.#values[row] = number.value;
    this.#length = row + 1;
    this.numberCount++;
    if (number.isAmbiguous) this.#addDoubt(number, cell, row, line);
    else if (number.mark === '.') this.hasPoints = true;
    else if (number.mark === ',') this.hasCommas = true;
    else if (Math.abs(number.value) > this.largestWhole) this.largestWhole = Math.abs(number.value);
    if (number.unit) this.#addUnit(number.unit);
  }

  get type(): Column['type'] {
    const { numberCount, textCount } = this;
    if (this.#dateCount * 2 > textCount + numberCount) return 'date';
    if (!numberCount) return textCount ? 'text' : 'empty';
    return numberCount >= (this.#notes.size > MOST_NOTES ? textCount : this.#notes.size) ? 'number' : 'text';
  }

  /** Whether some numbers have a unit that others, zeros apart, lack: 50% beside 0.5. */
  get mixesUnits(): boolean {
    if (this.units.length !== 1) return this.units.length > 1;
    if (this.#unitCount === this.numberCount) return false;
    return (
      this.#values.subarray(0, this.#length).reduce((count, value) => count + (value ? 1 : 0), 0) > this.#unitCount
    );
  }

  /** Reads the doubtful cells that have this mark as thousands. */
  takeAsThousands(mark: DecimalMark): void {
    const values = this.#values;
    const runs = this.doubts[mark]?.runs ?? [];
    for (let run = 0; run < runs.length; run += 2) {
      for (let row = runs[run]; row < runs[run + 1]; row++) values[row] = Math.round(values[row] * 1000);
    }
  }

  /** The numbers in an array of just their length. The reader is used up. */
  takeValues(rowCount: number): Float64Array {
    const values = new Float64Array(rowCount).fill(NaN, this.#length);
    values.set(this.#values.subarray(0, this.#length));
    this.#values = new Float64Array(0);
    return values;
  }

  #makeRoom(row: number): void {
    if (row >= this.#values.length) {
      const larger = new Float64Array(row * 2 + 64);
      larger.set(this.#values);
      this.#values = larger;
    }
    this.#values.fill(NaN, this.#length, row);
  }

  #addText(text: string, row: number): void {
    this.texts?.push(text);
    if (isMissing(text)) return;
    if (!this.textCount++) this.firstTextRow = row;
    if (isDate(text)) this.#dateCount++;
    else this.#lastText = text;
    if (this.#notes.size <= MOST_NOTES) this.#notes.add(text);
  }

  #addDoubt({ mark, value }: WrittenNumber, cell: string, row: number, line: number): void {
    // Once the column has shown this to be its decimal mark, the cell is read rightly already.
    if (mark === '.' ? this.hasPoints && !this.hasCommas : this.hasCommas && !this.hasPoints) return;
    const doubt = (this.doubts[mark!] ??= { text: cell.trim(), line, runs: [], endsInZero: false });
    const { runs } = doubt;
    if (runs[runs.length - 1] === row) runs[runs.length - 1]++;
    else runs.push(row, row + 1);
    doubt.endsInZero ||= Math.round(value * 1000) % 10 === 0;
  }

  #addUnit(unit: string): void {
    this.#unitCount++;
    if (!this.units.includes(unit)) this.units.push(unit);
  }
}
