import { nameOf, type Table } from '../../../core/formats/table/table.js';
import type { Value } from '../../../core/formula/tree.js';
import type { Content } from '../../content/content.js';
import type { Slot } from '../../content/slot.js';
import { aliasesOf } from './value-names.js';

/** A table, with its columns by the names that formulas may use. */
export interface NamedTable {
  rowCount: number;
  named: Map<string, ArrayLike<Value>>;
}

function withNames(table: Table): NamedTable {
  const names = table.columns.map((_, index) => nameOf(table, index));
  const named = [...aliasesOf(names)].map(([alias, name]) => {
    const column = table.columns[names.indexOf(name)];
    return [alias, 'values' in column ? column.values : column.cells] as const;
  });
  return { rowCount: table.rowCount, named: new Map<string, ArrayLike<Value>>(named) };
}

/** The table that a tag takes its rows from. */
export class TableSource {
  isWanted = false;
  readonly #file: Slot<NamedTable>;

  constructor(content: Content) {
    this.#file = content.slot('src');
  }

  update(url?: string): NamedTable | undefined {
    this.isWanted = !!url;
    return this.#file.want(url, async (_, job) =>
      withNames(await (await import('../../../load/tables.js')).loadTable(url!, job)),
    );
  }
}
