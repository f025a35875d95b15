import { counted } from '../model-file.js';
import type { Layout } from './layout.js';
import { isDigit, isNumber, isText } from './numbers.js';
import { COMMENT, forEachRow, SPACES, type Row } from './rows.js';

const TOTALS =
  'totals?|totale|totaal|totalt|sum|summe|suma|soma|somme|som|gesamt(?:summe)?|insgesamt|razem|итого|всего|合計|合计|总计';
const AVERAGES =
  'mean|average|avg|median|mittelwert|durchschnitt|moyenne|promedio|min(?:imum)?|max(?:imum)?|std\\.? ?dev|sd';
/** The label of a row that a spreadsheet works out from the others. */
const SUMMARY = new RegExp(
  `^ ?(?:(?:grand |overall )?(?:${TOTALS})(?: général| general)?|${AVERAGES})[ :.]{0,3}$`,
  'i',
);
const SUBTOTAL = /^ ?(?:sub-?total|zwischensumme|sous-total)\b/i;
/** "Max" and "SD" are also a person and a state, so they count only below another summary. */
const DOUBTFUL = /^\s*(?:min|max|sd|som|soma|suma)\W*$/i;

/** Why a row that holds something is no part of the table. */
export type Omission = 'summary' | 'other';

/** Refuses a row whose numbers may have slipped into other columns. */
function checkWidth({ file, separator, width, numeric }: Layout, cells: string[], line: number): void {
  const endsInText = numeric.at(-1) !== width - 1;
  const isLong = cells.slice(width).some((cell) => (endsInText ? isNumber(cell) && separator !== SPACES : cell.trim()));
  const isShort = separator === SPACES && cells.length <= numeric.at(-1)!;
  if (!isLong && !isShort) return;
  const advice = isShort
    ? 'With spaces between cells, an empty one needs a NaN'
    : 'A cell that holds the separator needs quotes';
  throw file.error(
    `the row has ${counted(cells.length, 'cell')}, where the others have ${width}. ${advice}`,
    `line ${line}`,
  );
}

/** Tables that were joined repeat their header. */
function repeatsHeader({ file, names }: Layout, cells: string[], line: number): boolean {
  if (!names?.includes(cells.at(-1)!.trim()) || cells.length < names.length - 1) return false;
  const [own, first] = [cells, names].map((row) => row.map((cell) => cell.trim()).filter(Boolean));
  if (own.join('\n') === first.join('\n')) return true;
  if (own.sort().join('\n') !== first.sort().join('\n')) return false;
  throw file.error(
    'a second header gives the columns in another order. Save its rows as a table of their own',
    `line ${line}`,
  );
}

/** What a row is that does not start with a number. */
function kindOf(layout: Layout, isNumeric: boolean[], cells: string[], line: number): 'data' | 'nothing' | 'other' {
  const { width, separator, numeric } = layout;
  if (!cells.some((cell) => cell.trim()) || repeatsHeader(layout, cells, line)) return 'nothing';
  const own = cells.filter((_, column) => isNumeric[column]);
  const numberCount = own.filter(isNumber).length;
  const hasWidth = cells.length === width;
  if (COMMENT.test(cells[0])) {
    // A row that has the table's shape is data, whatever its first character.
    const label = cells[0].replace(COMMENT, '');
    const fitsFirst = isNumeric[0] ? isNumber(label) : separator !== SPACES || label !== '';
    if (!fitsFirst || !numberCount) return 'nothing';
    if (hasWidth) return 'data';
    return numberCount >= Math.min(3, numeric.length) && !own.some(isText) && !isNumeric[0] ? 'other' : 'nothing';
  }
  if (!numberCount) return hasWidth && !own.some(isText) ? 'data' : 'other';
  if (hasWidth) return 'data';
  // A footer may hold a number or two.
  if (numberCount < Math.min(3, numeric.length) && (separator === SPACES || own.some(isText))) return 'other';
  checkWidth(layout, cells, line);
  return 'data';
}

/** Calls `visit` for each row of data, and `omit` for each that is left out and is no comment, header or blank. */
export function forEachDataRow(
  layout: Layout,
  visit: (cells: string[], line: number) => void,
  omit: (why: Omission, line: number) => void = () => {},
): void {
  const { width, numeric, firstLine, names } = layout;
  const isNumeric = Array.from({ length: width }, () => false);
  for (const column of numeric) isNumeric[column] = true;
  const [firstNumeric = 0] = numeric;
  // "Total" is a summary at the foot of a table, and a category where data follows it.
  const held: (Row & { label: string })[] = [];
  const categories = new Set<string>();
  const release = (): void => {
    for (const { cells, line, label } of held.splice(0)) {
      categories.add(label);
      visit(cells, line);
    }
  };

  forEachRow(layout, (cells, line) => {
    if (line < firstLine) return;
    const label = cells[0] || (cells.find(Boolean) ?? '');
    // Most rows are seen at a glance to have the table's width, no comment mark, and a number where one belongs.
    const cell = cells[firstNumeric];
    const isPlain =
      cells.length === width &&
      (isDigit(cell.charCodeAt(0)) || (cell[0] === '-' && isDigit(cell.charCodeAt(1)))) &&
      (!firstNumeric || (cells[0].charCodeAt(0) > 47 && cell !== names?.[firstNumeric]));
    const kind = isPlain ? 'data' : kindOf(layout, isNumeric, cells, line);
    if (kind === 'nothing') return;
    if (kind === 'other') return omit(kind, line);
    if ((!isPlain || firstNumeric) && !isDigit(label.charCodeAt(1))) {
      if (SUBTOTAL.test(label)) return omit('summary', line);
      const isSummary = SUMMARY.test(label) && !categories.has(label) && !held.some((row) => row.label === label);
      if (isSummary && line > firstLine && (held.length || !DOUBTFUL.test(label)))
        return void held.push({ cells, line, label });
    }
    if (held.length) release();
    visit(cells, line);
  });
  for (const { line } of held) omit('summary', line);
}
