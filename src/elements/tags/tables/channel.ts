import { matchName } from '../../../core/column-names.js';
import type { DataColumn } from '../../../core/data/data-table.js';
import { namesIn } from '../../../core/formula/tree.js';
import { metered } from '../../../core/formula/work.js';
import { oncePer } from '../../../core/identity.js';
import { valuesBetween, type Between } from '../../../core/plot/cut-rows.js';
import { overColumns } from '../../../core/plot/over-columns.js';
import type { Content } from '../../content/content.js';
import type { FormulaSource } from '../../formulas/formula.js';
import { OpenFormula } from '../../formulas/open-formula.js';
import { aliasesOf } from '../plots/value-names.js';
import { Memo } from './memo.js';

/** Columns by the names that a formula may use. Of two with one name, the first counts. */
export const byAlias = oncePer((columns: DataColumn[]) => {
  const aliases = aliasesOf(columns.map(({ name }) => name));
  return new Map([...aliases].map(([alias, name]) => [alias, columns.find((column) => column.name === name)!]));
});

export const columnNamed = (columns: DataColumn[], text: string): DataColumn | undefined =>
  columns[
    matchName(
      columns.map(({ name }) => name),
      text.trim().replace(/^`(.*)`$/, '$1'),
    )[0]
  ];

/** An attribute, or a part of one, that is the name of a column or a formula of columns. */
export class Channel {
  /** Whether its formula reads a variable or the clock. */
  isLive = false;
  /** The columns that it reads. */
  reads: DataColumn[] = [];
  /** Its values between rows, where the columns are taken to change evenly. */
  between?: (places: Between) => Float64Array;
  readonly #formula: OpenFormula;
  readonly #memo = new Memo<DataColumn | undefined>();

  constructor(content: Content, attribute: string) {
    this.#formula = new OpenFormula(content, attribute, false);
  }

  /** Nothing for no text, and for a mistake. `name` is the part of the text that `span` covers. */
  read(
    columns: DataColumn[],
    text: string | null,
    span?: FormulaSource['span'],
    name = text?.trim(),
  ): DataColumn | undefined {
    const named = name ? columnNamed(columns, name) : undefined;
    const aliases = byAlias(columns);
    const formula = this.#formula.want(name && !named && columns.length ? text : null, [...aliases.keys()], span);
    this.isLive = !!this.#formula.formula?.uses.size;
    this.reads = named
      ? [named]
      : formula
        ? [...namesIn(formula.tree).keys()].flatMap((each) => aliases.get(each) ?? [])
        : [];
    this.between = named && ((places) => valuesBetween(named.values, places, true));
    if (!formula) return named;
    this.between = (places) =>
      overColumns(formula, [...aliases.keys()], (alias) => {
        const { values, labels } = aliases.get(alias)!;
        return { values: valuesBetween(values, places, !!labels), labels };
      });
    return this.#memo.of([formula, columns], () => {
      try {
        const values = metered(() => overColumns(formula, [...aliases.keys()], (alias) => aliases.get(alias)!));
        this.#formula.formula!.withdraw();
        return { name: name!.replace(/^=\s*/, ''), type: 'number', values };
      } catch (error) {
        return void this.#formula.report(error);
      }
    });
  }
}
