import type { DataTable } from '../../../core/data/data-table.js';
import { openTable } from '../../../load/open-table.js';
import { openInlineTable } from '../../../load/tables.js';
import type { Content } from '../../content/content.js';
import type { Slot } from '../../content/slot.js';
import { tableData, tableScript } from '../../content/table-script.js';
import { takeGiven } from './given-table.js';

/** The table that a tag takes its rows from: its `data`, or else its `src`, or else its script. */
export class TableSource {
  readonly #content: Content;
  readonly #file: Slot<DataTable>;
  readonly #inline: Slot<DataTable>;
  readonly #refusal: Slot<never>;
  #last?: DataTable;

  constructor(content: Content) {
    this.#content = content;
    [this.#file, this.#inline, this.#refusal] = [content.slot('src'), content.slot(), content.slot()];
  }

  /** The last table stays until the next has arrived. `url` is that of `src`. */
  update(url?: string): DataTable | undefined {
    const { tag } = this.#content;
    const given = tableData.get(tag);
    const taken = given && takeGiven(given);
    const file = this.#file.want(given ? undefined : url, openTable);
    const inline = this.#inline.want((!given && !url && tableScript(tag)?.textContent) || undefined, openInlineTable);
    this.#refusal.want(taken?.fault, (fault) =>
      Promise.reject(new TypeError(`The property data was not taken: ${fault}.`)),
    );
    const isPending = this.#file.pending || this.#inline.pending;
    return (this.#last = isPending ? this.#last : (taken?.table ?? file ?? inline));
  }
}
