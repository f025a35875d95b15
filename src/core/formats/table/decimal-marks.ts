import { quote } from '../model-file.js';
import type { ColumnReader, Doubt } from './column-reader.js';
import { readNumber, type DecimalMark } from './numbers.js';
import { SPACES, type Source } from './rows.js';

const MARKS: DecimalMark[] = ['.', ','];
const ADVICE = 'Save the table with one decimal mark and no marks for thousands';

/** The decimal marks of the cells that can mean only one thing. */
const marksIn = (readers: ColumnReader[]): DecimalMark[] =>
  MARKS.filter((mark) => readers.some((reader) => (mark === '.' ? reader.hasPoints : reader.hasCommas)));

function readingsOf({ text }: Doubt): string {
  const { value } = readNumber(text)!;
  return `${quote(text)} may be ${value} or ${Math.round(value * 1000)}`;
}

/** Whether a doubtful mark is the decimal one, going by the separator alone. */
function isLikelyDecimal(separator: string, mark: DecimalMark, { largestWhole, doubts }: ColumnReader): boolean {
  // Beside 850, 1.200 looks like thousands. Beside 1200 it cannot be.
  const looksGrouped = largestWhole > 0 && largestWhole < 1000;
  const isPadded = looksGrouped && doubts[mark]!.endsInZero;
  // Semicolons are chosen to leave the comma for decimals, and scanners write no thousands.
  if (mark === ',') return separator === SPACES || (separator === ';' && !isPadded);
  if (separator === ';') return !looksGrouped;
  return separator === ',' || separator === SPACES || !isPadded;
}

/** Decides whether 1.234 and 1,234 are decimals or thousands: by their column, or else by the whole table. */
export function settleDecimalMarks({ file, separator }: Source, readers: ColumnReader[]): void {
  const ofTable = marksIn(readers);
  const doubted = MARKS.filter((mark) => readers.some(({ doubts }) => doubts[mark]));
  let guessed: Doubt | undefined;
  for (const reader of readers) {
    const own = marksIn([reader]);
    const known = own.length ? own : ofTable;
    for (const mark of MARKS) {
      const doubt = reader.doubts[mark];
      if (!doubt) continue;
      if (known.length === 1) {
        if (known[0] !== mark) reader.takeAsThousands(mark);
      } else if (known.length || doubted.length > 1 || !isLikelyDecimal(separator, mark, reader)) {
        throw file.error(`${readingsOf(doubt)}. ${ADVICE}`, `line ${doubt.line}`);
      } else if (separator === ';' && mark === '.') guessed ??= doubt;
    }
  }
  if (guessed) file.warn(`${readingsOf(guessed)}, and all such numbers are read as decimals`, `line ${guessed.line}`);
}
