import { toCsv, type DataTable } from '../../../core/data/data-table.js';
import { tableOf } from '../../../core/data/from-script.js';
import { openTable } from '../../../load/open-table.js';
import { openInlineTable } from '../../../load/tables.js';
import type { Content } from '../../content/content.js';
import type { Slot } from '../../content/slot.js';
import { tableData, tableScript } from '../../content/table-script.js';

/** `toHTML()` writes no more characters of `data` than this. */
const MAX_INLINE = 1_000_000;

/** The table that a tag takes its rows from: its `data`, or else its `src`, or else its script. */
export class TableSource {
  readonly #content: Content;
  readonly #file: Slot<DataTable>;
  readonly #inline: Slot<DataTable>;
  readonly #refusal: Slot<never>;
  #given?: { from: object; table?: DataTable; fault?: string };
  #last?: DataTable;

  constructor(content: Content) {
    this.#content = content;
    [this.#file, this.#inline, this.#refusal] = [content.slot('src'), content.slot(), content.slot()];
  }

  /** The last table stays until the next has arrived. `url` is that of `src`. */
  update(url?: string): DataTable | undefined {
    const { tag } = this.#content;
    const given = tableData.get(tag);
    if (given !== this.#given?.from) this.#given = given && { from: given, ...convert(given.data) };
    const file = this.#file.want(given ? undefined : url, openTable);
    const inline = this.#inline.want((!given && !url && tableScript(tag)?.textContent) || undefined, openInlineTable);
    this.#refusal.want(this.#given?.fault, (fault) =>
      Promise.reject(new TypeError(`The property data was not taken: ${fault}.`)),
    );
    const isPending = this.#file.pending || this.#inline.pending;
    return (this.#last = isPending ? this.#last : (this.#given?.table ?? file ?? inline));
  }

  /** `data` as markup. */
  markup(): ReturnType<NonNullable<Content['markup']>> {
    const table = this.#given?.table;
    if (!table) return undefined;
    const csv = toCsv(table, MAX_INLINE);
    const values = { src: null };
    if (csv === undefined)
      return { values, inside: '', note: 'The data is too large for markup. Save it as a file, and name that in src.' };
    // Nothing can be escaped inside a script, so text that could end one goes in a URL.
    if (/<[/!a-z]/i.test(csv)) return { values: { src: `data:text/csv,${encodeURIComponent(csv)}` }, inside: '' };
    return { values, inside: `<script type="text/csv">\n${csv}\n</script>` };
  }
}

function convert(data: unknown): { table?: DataTable; fault?: string } {
  try {
    return { table: tableOf(data) };
  } catch (error) {
    return { fault: (error as TypeError).message };
  }
}
