import { maskBrackets } from '../brackets.js';
import { matchName } from '../column-names.js';
import { findMapAxes, findTriples } from '../formats/table/axis-names.js';
import type { DataTable } from './data-table.js';

const INDEX = /^(column1|#|id|idx|index|row|unnamed: 0)$/i;

/** One entry of a `columns` attribute, and where it stands in the text. */
export interface ColumnEntry {
  text: string;
  span: [start: number, end: number];
}

/** Commas or semicolons separate the entries, or else spaces do. Neither counts within brackets or quotes. */
export function splitEntries(text: string): ColumnEntry[] {
  const outer = maskBrackets(
    text.replace(/"[^"]*"|`[^`]*`|(?<![\p{L}\d'])'[^']*'/gu, (held) => '_'.repeat(held.length)),
  );
  return [...outer.matchAll(/[,;]/.test(outer) ? /[^,;]+/g : /\S+/g)].flatMap(
    ({ 0: { length }, index }): ColumnEntry[] => {
      const own = text.slice(index, index + length).trim();
      return own ? [{ text: own.replace(/^(["'`])([^"'`]*)\1$/, '$2'), span: [index, index + length] }] : [];
    },
  );
}

/** The columns that a tag plots when it names none: 3 for a place, or 6 with a vector. There may be too few. */
export function usualColumns({ columns, hasHeader }: DataTable, count: number): number[] {
  const numeric = [...columns.keys()].filter((index) => columns[index].type === 'number');
  const names = columns.map(({ name, type }) => (type === 'empty' ? '' : name));
  const byName = (letters: string): number[] => [...letters].flatMap((name) => matchName(names, name).slice(0, 1));
  const usable = names.map((name, index) => (numeric.includes(index) ? name : ''));
  const triples = findTriples(usable);
  const candidates = [
    byName('xyz'),
    triples.find(({ isPosition }) => isPosition)?.columns,
    findMapAxes(usable).flatMap((found) => found.slice(0, 1)),
  ];
  const hasIndex = hasHeader && numeric.length > count && numeric[0] === 0 && INDEX.test(names[0]);
  const dates = numeric.length < count ? [...columns.keys()].filter((index) => columns[index].type === 'date') : [];
  const inOrder = [...dates, ...numeric.slice(+hasIndex)];
  const place = candidates.find((own) => own?.length === 3) ?? inOrder.slice(0, 3);
  if (count === 3) return place;
  const vectors = [
    byName('uvw'),
    ...triples.map((triple) => triple.columns),
    inOrder.filter((index) => !place.includes(index)).slice(0, 3),
  ];
  return [...place, ...(vectors.find((own) => own.length === 3 && !own.some((index) => place.includes(index))) ?? [])];
}
