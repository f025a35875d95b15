import { splitEntries, usualColumns } from '../../../core/data/choose-columns.js';
import type { DataColumn, DataTable } from '../../../core/data/data-table.js';
import type { Content } from '../../content/content.js';
import { warn } from '../plots/warn.js';
import { Channel, columnNamed } from './channel.js';
import { Memo } from './memo.js';

const MOST_LISTED = 30;
/** A date in another order than ISO's, where day and month may be either way round. */
const OTHER_DATE = /^(\d{1,4}[-/. ]+(\d\d?|\p{L}{3,9})[-/. ]+\d{1,4}|\p{L}{3,9}\.? \d\d?, \d{4})\b/u;

export function listColumns({ columns, hasHeader }: DataTable): string {
  if (!hasHeader) return `The table has no header, so its columns go by number, from 1 to ${columns.length}.`;
  const names = columns.slice(0, MOST_LISTED).map(({ name }) => `"${name.slice(0, 40)}"`);
  return `The columns are ${names.join(', ')}${columns.length > MOST_LISTED ? ' and more' : ''}.`;
}

/** Reads a tag's `columns`: the three of a place or, for a field, those and the three of a vector. */
export class Coordinates {
  readonly #content: Content;
  readonly #channels: Channel[];
  readonly #zeros = new Memo<DataColumn>();

  constructor(content: Content, count: number) {
    this.#content = content;
    this.#channels = Array.from({ length: count }, () => new Channel(content, 'columns'));
  }

  read(table: DataTable | undefined): DataColumn[] | undefined {
    const text = (this.#content.host.values.columns as string | null) ?? '';
    const entries = table ? splitEntries(text) : [];
    const count = this.#channels.length;
    const columns = table?.columns ?? [];
    const byNumber = (name: string): DataColumn | undefined =>
      /^[1-9]\d*$/.test(name) ? columns[Number(name) - 1] : undefined;
    const named = this.#channels.map((channel, index) => {
      const { text: name = '', span } = entries[index] ?? {};
      const found = columnNamed(columns, name) ?? byNumber(name);
      const computed = channel.read(columns, found || !name ? null : text, span, found ? '' : name);
      return found ?? computed;
    });
    // Rows that are still to come have no columns either.
    if (!table?.rowCount) return void warn(this.#content, 'columns', text, false);
    const chosen = entries.length
      ? named.slice(0, entries.length)
      : usualColumns(table, count).map((index) => columns[index]);
    const isFlat = chosen.length === (count / 3) * 2 && (count === 3 || entries.length > 0);
    const hasCount = (entries.length || chosen.length) === count || isFlat;
    const need = count === 3 ? 'three columns' : 'six columns, for the place and the vector';
    const advice = entries.length
      ? `name ${need}, with commas between names that hold spaces.`
      : `the table lacks the ${need}.`;
    warn(this.#content, 'columns', text, !hasCount && `${advice} ${listColumns(table)}`);
    if (!hasCount || chosen.includes(undefined)) return undefined;
    const dated = chosen.find((column) => column!.labels?.every((label) => OTHER_DATE.test(label)));
    const hint =
      dated && `"${dated.name}" is drawn as categories, evenly spaced. For an axis of dates, write them as 2024-01-31.`;
    warn(this.#content, 'columns', text, hint, 'dates');
    if (!isFlat) return chosen as DataColumn[];
    const zeros = this.#zeros.of([table], () => ({
      name: '',
      type: 'number',
      values: new Float64Array(table.rowCount),
    }));
    return (chosen as DataColumn[]).flatMap((column, index) => (index % 2 ? [column, zeros] : column));
  }
}
