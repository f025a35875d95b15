import { cellOf, type DataTable } from '../../../core/data/data-table.js';
import type { Value } from '../../../core/formula/tree.js';
import { oncePer } from '../../../core/identity.js';
import { byAlias } from '../tables/channel.js';
import { TableSource } from '../tables/table-source.js';
import type { NamedColumns } from './rows.js';

const withNames = oncePer(({ columns, rowCount }: DataTable) => {
  const named = [...byAlias(columns)].map(([alias, column]): [string, ArrayLike<Value>] => [
    alias,
    column.labels ? Array.from(column.values, (_, row) => cellOf(column, row) ?? '') : column.values,
  ]);
  return { rowCount, named: new Map(named) };
});

export class RepeatTable extends TableSource {
  /** The table, with its columns by the names that formulas may use. */
  named(url?: string): { rowCount: number; named: NamedColumns } | undefined {
    const table = this.update(url);
    return table && withNames(table);
  }
}
