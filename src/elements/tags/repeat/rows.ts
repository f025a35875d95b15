import type { Cell } from '../../../core/formula/cells.js';
import { wholeSteps } from '../../../core/formula/loops.js';
import { FormulaError, type Value } from '../../../core/formula/tree.js';
import { asNumber } from '../../../core/formula/values.js';
import { spend } from '../../../core/formula/work.js';
import type { Plan } from './plan.js';

export const MAX_COPIES = 100_000;
/** Trying one set of values, in steps of work. */
const ROW_WORK = 20;

/** A table's columns by the names that formulas may use. */
export type NamedColumns = Map<string, ArrayLike<Value>>;

/** The values of a repeat's range and table for each of its copies. */
export class Rows {
  count = 0;
  /** Each copy's row of the table, and then its value for each name of the range. */
  readonly #numbers: number[] = [];
  readonly #plan: Plan;
  /** The cell of each name of the range. */
  readonly #range: Cell[];
  readonly #columns: [Cell, ArrayLike<Value>][];
  readonly #limit: number;

  /** Throws a `FormulaError` past a limit. `outer` is the number of copies that there are of the repeat itself. */
  constructor(plan: Plan, range: string[], columns: NamedColumns, rowCount: number, outer: number) {
    const cellOf = (name: string): Cell => plan.names.get(name)!.cell;
    [this.#plan, this.#range, this.#limit] = [plan, range.map(cellOf), MAX_COPIES / outer];
    this.#columns = [...columns].map(([name, column]) => [cellOf(name), column]);
    for (let row = 0; row < rowCount; row++) {
      this.#setColumns(row);
      this.#list([row], 0);
    }
  }

  /** Gives the plan's names the values of one copy. */
  goTo(index: number): void {
    const range = this.#range;
    const first = index * (range.length + 1);
    this.#setColumns(this.#numbers[first]);
    for (let i = 0; i < range.length; i++) range[i].value = this.#numbers[first + 1 + i];
    this.#plan.setVariables();
  }

  #setColumns(row: number): void {
    for (const [cell, column] of this.#columns) cell.value = column[row];
  }

  /** `chosen` are the row and the values of the range's first `level` names. */
  #list(chosen: number[], level: number): void {
    const plan = this.#plan;
    if (level === this.#range.length) {
      spend(ROW_WORK);
      if (plan.where) plan.setVariables();
      if (plan.where && !plan.resultOf(plan.where, asNumber)) return;
      if (++this.count > this.#limit) throw tooMany();
      for (let i = 0; i <= level; i++) this.#numbers.push(chosen[i]);
      return;
    }
    const [from = NaN, to = NaN] = plan.ends[level].map((end) => plan.resultOf(end, asNumber));
    const [first, count] = wholeSteps(from, to);
    if (count > this.#limit && !plan.where && level + 1 === this.#range.length) throw tooMany();
    const cell = this.#range[level];
    for (let i = 0; i < count; i++) {
      spend(1);
      cell.value = chosen[level + 1] = first + i;
      this.#list(chosen, level + 1);
    }
  }
}

const tooMany = (): FormulaError =>
  new FormulaError(
    `it makes more than the limit of ${MAX_COPIES.toLocaleString('en')} copies, counting those of any repeats round it.`,
  );
