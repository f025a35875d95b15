import { toCsv, type DataTable } from '../../../core/data/data-table.js';
import { tableOf } from '../../../core/data/from-script.js';
import { oncePer } from '../../../core/identity.js';
import type { GivenTable } from '../../content/table-script.js';

/** `toHTML()` writes no more characters of `data` than this. */
const MAX_INLINE = 1_000_000;

function asMarkup(table: DataTable): ReturnType<NonNullable<GivenTable['markup']>> {
  const csv = toCsv(table, MAX_INLINE);
  const values = { src: null };
  if (csv === undefined)
    return { values, inside: '', note: 'The data is too large for markup. Save it as a file, and name that in src.' };
  // Nothing can be escaped inside a script, so text that could end one goes in a URL.
  if (/<[/!a-z]/i.test(csv)) return { values: { src: `data:text/csv,${encodeURIComponent(csv)}` }, inside: '' };
  return { values, inside: `<script type="text/csv">\n${csv}\n</script>` };
}

/** Reads the property `data`, once for all the copies that a repeat may make of its tag. */
export const takeGiven = oncePer((given: GivenTable): { table?: DataTable; fault?: string } => {
  try {
    const table = tableOf(given.data);
    given.markup = () => asMarkup(table);
    return { table };
  } catch (error) {
    return { fault: (error as TypeError).message };
  }
});
