export type DecimalMark = '.' | ',';

/** A number as a cell writes it. */
export interface WrittenNumber {
  /** A lone point or comma is read as the decimal mark. */
  value: number;
  /** The decimal mark that the cell has, or that its marks for thousands imply. */
  mark?: DecimalMark;
  /** As in 1.234 and 1,234, the mark may also stand for thousands. */
  isAmbiguous: boolean;
  /** Such as "%" or "€". */
  unit?: string;
}

/** No program writes a longer number, and the bound keeps every pattern here quick. */
const LONGEST_NUMBER = 400;
/** So many digits are an exact integer, and one division by a power of ten then rounds as `Number` does. */
const EXACT_DIGITS = 15;
const POWERS = Array.from({ length: EXACT_DIGITS + 1 }, (_, exponent) => Number(`1e${exponent}`));
const [SPACE, COMMA, MINUS, POINT, ZERO, NINE, LETTER_A, LETTER_Z] = [...' ,-.09Az'].map((character) =>
  character.charCodeAt(0),
);

const MISSING = /^(|[-–—]|--|\.\.?|\?|n\/?a|[-+]?(nan|inf(inity)?)|null|none|#(n\/a|nv|div\/0!|value!|num!|ref!))$/i;
const LONGEST_MISSING = '-infinity'.length;
const PLAIN = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const AMBIGUOUS = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;
/** India groups the digits above a thousand in twos. */
const GROUPED = /^[-+]?[1-9]\d{0,2}([.,' ])(?:\d{3}(?:\1\d{3})*|(?<=,)(?:\d\d,)+\d{3})(?!\1)([.,]\d+)?$/;
const CURRENCY = String.raw`(?:R|US|[ACS]|AU|CA|HK|NZ)?\p{Sc}|(?:USD|EUR|GBP|CHF|JPY|CNY|SEK|NOK|DKK|PLN|kr\.?|zł|Kč)`;
/** Rules out most other text before the slower patterns are tried. */
const COULD_BE_NUMBER = /^\s*[^\d:/]{0,8}\d[^:/]*$/;
const UNIT_BEFORE = new RegExp(`^([-+]?)(${CURRENCY}) ?(.+)$`, 'u');
const UNIT_AFTER = new RegExp(`^(.+?) ?([%‰°]|${CURRENCY})$`, 'u');

export function isMissing(cell = ''): boolean {
  const text = cell.trim();
  return text.length <= LONGEST_MISSING && MISSING.test(text);
}

export const isDigit = (code: number): boolean => code >= ZERO && code <= NINE;

/** Nearly every cell is a sign, digits and a decimal mark. Reading those here takes a fraction of the time of `Number`. */
function readPlain(cell: string): WrittenNumber | undefined {
  const { length } = cell;
  let at = cell.charCodeAt(0) === SPACE ? 1 : 0;
  const isNegative = cell.charCodeAt(at) === MINUS;
  if (isNegative) at++;
  const start = at;
  if (length - start > EXACT_DIGITS + 1) return undefined;
  let digits = 0;
  let markAt = -1;
  for (; at < length; at++) {
    const code = cell.charCodeAt(at);
    if (isDigit(code)) digits = digits * 10 + (code - ZERO);
    else if (markAt < 0 && (code === POINT || code === COMMA)) markAt = at;
    else return undefined;
  }
  const digitCount = length - start - (markAt < 0 ? 0 : 1);
  if (digitCount < 1 || digitCount > EXACT_DIGITS) return undefined;
  const decimals = markAt < 0 ? 0 : length - markAt - 1;
  return {
    value: (isNegative ? -digits : digits) / POWERS[decimals],
    mark: markAt < 0 ? undefined : cell.charCodeAt(markAt) === POINT ? '.' : ',',
    isAmbiguous: decimals === 3 && markAt > start && markAt <= start + 3 && cell.charCodeAt(start) !== ZERO,
    unit: undefined,
  };
}

/** A number with an exponent or many digits. The point rules out what else `Number` takes, such as 0x1F. */
function readLong(cell: string): WrittenNumber | undefined {
  if (cell.length < 9 || !cell.includes('.')) return undefined;
  const value = Number(cell);
  // Only spaces or a plus can have kept 1.234 from `readPlain`.
  const isShort = cell.charCodeAt(0) <= SPACE || cell.charCodeAt(cell.length - 1) <= SPACE;
  if (!Number.isFinite(value) || (isShort && AMBIGUOUS.test(cell.trim()))) return undefined;
  return { value, mark: '.', isAmbiguous: false, unit: undefined };
}

/** Fortran writes D for a 64-bit exponent, and drops the letter from an exponent of three digits. */
const withoutFortran = (text: string): string =>
  text.replace(/(?<=[\d.,])d(?=[-+]\d+$)|(?<=[.,]\d*)d(?=\d+$)|(?<=^[-+]?\d?\.\d+)(?=[-+][1-3]\d\d$)/i, 'e');

function splitUnit(text: string): [number: string, unit?: string] {
  const before = UNIT_BEFORE.exec(text);
  if (before) return [before[1] + before[3].trim(), before[2]];
  const after = UNIT_AFTER.exec(text);
  return after ? [after[1], after[2]] : [text];
}

/** A number as spreadsheets, typists and Fortran write it. */
function readFormatted(cell: string): WrittenNumber | undefined {
  if (!COULD_BE_NUMBER.test(cell)) return undefined;
  const typed = cell.trim().replace(/[−–]/g, '-').replace(/\s+/g, ' ').replaceAll('’', "'");
  // Accountants put a loss in brackets, but "(1)" alone is a footnote.
  const loss = /^(\p{Sc} ?)?\((.*[^\d)].*)\)$/u.exec(typed) ?? /^(\p{Sc} ?)\((\d+)\)$/u.exec(typed);
  const [bare, unit] = splitUnit(loss ? `-${loss[1] ?? ''}${loss[2]}` : typed);
  const text = withoutFortran(bare);
  // No one who counts in these currencies writes three decimals after a comma.
  const isAmbiguous = AMBIGUOUS.test(text) && !(text.includes(',') && /^[$£¥]$/.test(unit ?? ''));
  const group = isAmbiguous ? undefined : GROUPED.exec(text)?.[1];
  const ungrouped = group ? text.replaceAll(group, '') : text;
  const number = ungrouped.replace(',', '.');
  const value = PLAIN.test(number) ? Number(number) : NaN;
  if (!Number.isFinite(value)) return undefined;
  const mark = group === '.' ? ',' : group === ',' ? '.' : (/[.,]/.exec(ungrouped)?.[0] as DecimalMark | undefined);
  return { value, mark, isAmbiguous, unit };
}

/** Tells most labels and dates from numbers at a glance. Only a currency may put letters before a number. */
function isLabel(cell: string): boolean {
  const first = cell.charCodeAt(0);
  if (first < LETTER_A || first > LETTER_Z) return cell.charCodeAt(4) === MINUS && cell.charCodeAt(7) === MINUS;
  return isDigit(cell.charCodeAt(1)) || cell.charCodeAt(cell.length - 1) >= LETTER_A;
}

/** The number in a cell, if it holds one. */
export function readNumber(cell: string): WrittenNumber | undefined {
  if (!cell || cell.length > LONGEST_NUMBER) return undefined;
  return readPlain(cell) ?? (isLabel(cell) ? undefined : (readLong(cell) ?? readFormatted(cell)));
}

export const isNumber = (cell = ''): boolean => readNumber(cell) !== undefined;

export const isText = (cell = ''): boolean => !isNumber(cell) && !isMissing(cell);
