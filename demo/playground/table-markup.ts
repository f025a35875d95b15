import { matchName } from '../../src/core/column-names.js';
import { usualColumns } from '../../src/core/data/choose-columns.js';
import type { DataColumn, DataTable } from '../../src/core/data/data-table.js';
import { isMatrix } from '../../src/core/data/matrix.js';
import { readData } from '../../src/core/data/read-data.js';
import { extremesOf } from '../../src/core/plot/lattice.js';

/** A larger file would hold the page up, and is taken to be a scan. */
const LARGEST = 20e6;
/** A column whose values differ by this factor gets a log axis. */
const WIDE_RANGE = 300;
const MOST_CATEGORIES = 10;

const attribute = (name: string, text?: string): string =>
  text ? ` ${name}="${text.replaceAll('&', '&amp;').replaceAll('"', '&quot;').replaceAll('<', '&lt;')}"` : '';

/** Most of its values must be small beside its greatest, or a single one near zero would decide. */
function needsLog({ type, values }: DataColumn): boolean {
  const [low, high] = extremesOf(values);
  return (
    type === 'number' &&
    low > 0 &&
    high > low * WIDE_RANGE &&
    values.filter((value) => value < high / 10).length > values.length / 2
  );
}

/** A matrix's columns have no names, or names that only count them. */
const looksLikeMatrix = (table: DataTable): boolean =>
  isMatrix(table) &&
  table.rowCount > 3 &&
  (table.hasHeader
    ? table.columns.slice(1).every(({ name }) => /^\p{L}*[-\d.]+$/u.test(name))
    : table.columns.length > 9);

/** The attributes of the axes, and the plot's tag. Nothing for a table that a mesh tag shows better. */
function plotFor(table: DataTable, src: string): [axes: string, tag: string] | undefined {
  const { columns } = table;
  const has = (...names: string[]): boolean =>
    names.every(
      (name) =>
        matchName(
          columns.map((column) => column.name),
          name,
        ).length,
    );
  if (has('r', 'g', 'b') || has('red', 'green', 'blue') || has('nx', 'ny', 'nz')) return undefined;
  if (looksLikeMatrix(table))
    return [' aspect="1 1 0.5"', `<scene-surface ${src} color-by="z" contours="10" legend></scene-surface>`];
  if (has('u', 'v', 'w') && usualColumns(table, 6).length === 6)
    return ['', `<scene-field ${src} color-by="magnitude" legend></scene-field>`];
  const place = usualColumns(table, 3).map((index) => columns[index]);
  const category = columns.find(({ labels }) => labels && labels.length > 1 && labels.length <= MOST_CATEGORIES);
  const label = columns.find(({ labels }) => labels && labels.length > MOST_CATEGORIES);
  const log = place.flatMap((column, axis) => (needsLog(column) ? 'xyz'[axis] : [])).join(' ');
  const colors = `${attribute('color-by', category?.name ?? place.at(-1)?.name)}${attribute('label-by', label?.name)}`;
  return [attribute('log', log), `<scene-scatter ${src}${colors} legend></scene-scatter>`];
}

/** Chooses the tag and the axes that suit a table. One that cannot be read gets a tag that will say why. */
export async function plotOfTable(file: File, src: string): Promise<[axes: string, tag: string] | undefined> {
  const scatter: [string, string] = ['', `<scene-scatter ${src}></scene-scatter>`];
  const isOnlyTable = /\.(json|npy)(\.gz)?$/i.test(file.name);
  if (file.size > LARGEST || /\.xyz\b/i.test(file.name)) return isOnlyTable ? scatter : undefined;
  const read = await readData(file.name, new Uint8Array(await file.arrayBuffer())).catch(() => undefined);
  return read ? (plotFor(read.table, src) ?? (isOnlyTable ? scatter : undefined)) : scatter;
}
