import { cellOf, gather, type DataColumn, type DataTable } from '../../../core/data/data-table.js';
import { counted } from '../../../core/formats/model-file.js';
import type { Value } from '../../../core/formula/tree.js';
import type { Measurements } from '../../../core/geometry/measure.js';
import type { Bounds, Vec3 } from '../../../core/geometry/types.js';
import { invert, transformPoint } from '../../../core/math.js';
import { isFalse } from '../../../core/params/param.js';
import type { Scaled } from '../../../core/plot/axes-node.js';
import type { Coloring } from '../../../core/plot/coloring.js';
import { XYZ } from '../../../core/plot/lattice.js';
import { formatSample } from '../../../core/plot/readings.js';
import type { Content, PlottedRows } from '../../content/content.js';
import { hasTable } from '../../content/table-script.js';
import { axesOf, logOf } from '../plots/axes-of.js';
import type { ColorChannel } from '../plots/color-channel.js';
import { warn } from '../plots/warn.js';
import { categoriesOf, coloringOf, type Categories } from './categories.js';
import { Channel, columnNamed } from './channel.js';
import { Coordinates, listColumns } from './coordinates.js';
import { Memo } from './memo.js';
import { splitNames } from './names.js';
import { boundsAt, rowsWhere, rowsWithPlace, type Placed } from './placed.js';
import { TableSource } from './table-source.js';

/** What a plot of a table draws. */
export interface Selection {
  placed: Placed;
  rows: Uint32Array;
  /** The rows that the axes, the colours and the sizes span. */
  scale: { rows: Uint32Array; bounds?: Bounds };
  categories?: Categories;
}

const textOf = (column: DataColumn, row: number): string => {
  const cell = cellOf(column, row);
  if (typeof cell !== 'number') return cell ?? 'no value';
  // A number from a 32-bit array has only that many true digits.
  return formatSample(cell, Math.abs(cell), Math.fround(cell) === cell ? Math.abs(cell) * 2 ** -24 : undefined);
};

/** What scatters, curves, surfaces and fields of a table share: which rows are shown, where, and in what colour. */
export abstract class TablePlot implements PlottedRows {
  selection?: Selection;
  coloring?: Coloring<object>;
  protected readonly content: Content;
  protected readonly where: Channel;
  /** For what is coloured, a column's value at each vertex. A part that is not here has a vertex for every row. */
  protected readonly atVertices = new WeakMap<object, (values: Float64Array, isText?: boolean) => Float64Array>();
  readonly #source: TableSource;
  readonly #coordinates: Coordinates;
  readonly #colorBy: Channel;
  readonly #memos = {
    placed: new Memo<Placed>(),
    where: new Memo<Uint32Array>(),
    scale: new Memo<Selection['scale']>(),
    categories: new Memo<Categories | string>(),
    coloring: new Memo<Coloring<object>>(),
    rows: new Memo<Uint32Array>(),
  };
  #table?: DataTable;

  constructor(content: Content, columnCount = 3) {
    this.content = content;
    this.#source = new TableSource(content);
    this.#coordinates = new Coordinates(content, columnCount);
    [this.where, this.#colorBy] = [new Channel(content, 'where'), new Channel(content, 'color-by')];
  }

  get names(): string[] {
    return this.selection?.placed.columns.map(({ name }) => name) ?? [];
  }

  protected get values(): Record<string, string | null> {
    return this.content.host.values as Record<string, string | null>;
  }

  measure(): Measurements {
    const { placed, rows } = this.selection ?? {};
    const bounds =
      placed &&
      boundsAt(
        placed.coordinates.map(({ values }) => values),
        rows!,
      );
    return {
      triangles: 0,
      points: rows?.length ?? 0,
      min: [0, 0, 0],
      max: [0, 0, 0],
      ...bounds,
      area: 0,
      volume: 0,
      watertight: false,
    };
  }

  read(position: Vec3): string[][] {
    const { placed } = this.selection!;
    const row = this.rowAt(position);
    const label = columnNamed(placed.columns, this.values.labelBy ?? '');
    const shown = [label, ...placed.coordinates, ...this.alsoRead()].filter((column) => !!column?.name) as DataColumn[];
    const different = shown.filter(
      ({ values }, index) => shown.findIndex((other) => other.values === values) === index,
    );
    return different.map((column) => [column.name, textOf(column, row)]);
  }

  valuesAt(position: Vec3): Record<string, Value | null> {
    const row = this.rowAt(position);
    return Object.fromEntries(this.#table!.columns.map((column) => [column.name, cellOf(column, row)]));
  }

  /** What a readout shows besides the coordinates. */
  protected alsoRead(): (DataColumn | undefined)[] {
    return [...this.#colorBy.reads, ...(this.where.isLive ? this.where.reads : [])];
  }

  /** The shown row that is nearest to a place in the world. */
  protected rowAt(position: Vec3): number {
    const { rows, placed } = this.selection!;
    const [xs, ys, zs] = placed.axes;
    const { world: m } = this.content.node;
    const own = transformPoint(invert(m), position);
    let [nearest, least] = [rows[0], Infinity];
    for (const row of rows) {
      const [x, y, z] = [xs[row] - own[0], ys[row] - own[1], zs[row] - own[2]];
      const squared =
        (m[0] * x + m[4] * y + m[8] * z) ** 2 +
        (m[1] * x + m[5] * y + m[9] * z) ** 2 +
        (m[2] * x + m[6] * y + m[10] * z) ** 2;
      if (squared < least) [nearest, least] = [row, squared];
    }
    return nearest;
  }

  /** A plot may read the table in another way. */
  protected reshape(table: DataTable): DataTable | undefined {
    return table;
  }

  /** Brings the selection and the colouring up to date. `url` is that of `src`. */
  protected select(url: string | undefined): Selection | undefined {
    const { content, values } = this;
    const memos = this.#memos;
    const read = this.#source.update(url);
    const table = (this.#table = read && this.reshape(read));
    const coordinates = this.#coordinates.read(table);
    const placed = coordinates && this.#place(table!, coordinates);
    const columns = placed?.columns ?? [];
    const condition = this.where.read(columns, values.where)?.values;
    const colorBy = this.#colorBy.read(
      columns,
      values.colorBy && columnNamed(columns, values.colorBy) ? values.colorBy : null,
    );
    const hadRows = !!this.selection?.scale.rows.length;
    content.rows = placed && this;
    if (!placed || (values.where?.trim() && !condition)) {
      (content.node as Scaled).scales = undefined;
      if (hasTable(content.tag)) (content.colors as ColorChannel).update();
      return (this.selection = this.coloring = undefined);
    }
    warn(
      content,
      'label-by',
      values.labelBy ?? '',
      !!values.labelBy && !columnNamed(columns, values.labelBy) && `there is no such column. ${listColumns(table!)}`,
    );

    const chosen = memos.where.of([placed, condition], () =>
      condition ? rowsWhere(placed.rows, (row) => condition[row]) : placed.rows,
    );
    const spanned = this.where.isLive ? placed.rows : chosen;
    const scale = memos.scale.of([placed, spanned], () => ({
      rows: spanned,
      bounds: spanned === placed.rows ? placed.bounds : boundsAt(placed.axes, spanned),
    }));
    if (spanned.length < table!.rowCount) this.atVertices.set(scale, (all) => gather(all, spanned));
    const categories = this.#color(placed, scale, colorBy);
    const rows = memos.rows.of([chosen, categories, values.hiddenCategories], () => {
      const hidden = splitNames(values.hiddenCategories);
      const isHidden = categories?.names.map((name) => hidden.includes(name));
      return isHidden?.includes(true) ? rowsWhere(chosen, (row) => !isHidden[categories!.codes[row]]) : chosen;
    });
    if (!hadRows && spanned.length) content.stage?.reframe();
    return (this.selection = { placed, rows, scale, categories });
  }

  /** The categories along an axis, which all the tables within the same axes share. */
  #labelsOn(axis: number, own: string[]): string[] {
    const { stage, node } = this.content;
    const axes = axesOf(node);
    const all = [...(axes ? stage!.contents : [this.content])].flatMap((other) => {
      if (other === this.content) return own;
      const isBeside = other.rows && axesOf(other.node) === axes;
      return (isBeside && (other.rows as TablePlot).selection?.placed.coordinates[axis].labels) || [];
    });
    return [...new Set(all)];
  }

  #place(table: DataTable, coordinates: DataColumn[]): Placed {
    const { content } = this;
    const log = logOf(content.node).map((isLog, axis) => isLog && coordinates[axis].type === 'number');
    const labels = coordinates.slice(0, 3).map((column, axis) => column.labels && this.#labelsOn(axis, column.labels));
    (content.node as Scaled).scales = labels.map((own, axis) => ({
      title: table.hasHeader || this.values.columns ? coordinates[axis].name : XYZ[axis],
      isDate: coordinates[axis].type === 'date',
      labels: own,
    }));
    return this.#memos.placed.of([table, ...coordinates, JSON.stringify([log, labels])], () => {
      // The other tables within these axes may have to make room for its categories.
      if (labels.some(Boolean))
        queueMicrotask(() =>
          content.stage?.contents.forEach((other) => other.rows && other !== content && other.changed()),
        );
      const axes = coordinates.map(({ values, labels: own }, axis) => {
        const places = own && labels[axis] && new Map(labels[axis].map((label, place) => [label, place]));
        return places
          ? values.map((code) => places.get(own[code]) ?? NaN)
          : log[axis]
            ? values.map(Math.log10)
            : values;
      });
      const { rows, bounds } = rowsWithPlace(axes, coordinates);
      this.reportLeftOut(table.rowCount - rows.length, log.includes(true));
      const named = coordinates.slice(0, 3).map((column, axis) => ({ ...column, name: XYZ[axis] }));
      const [u, v, w] = coordinates.slice(3).map(({ values }) => values);
      if (u)
        named.push({
          name: 'magnitude',
          type: 'number',
          values: u.map((part, row) => Math.hypot(part, v[row], w[row])),
        });
      const isFree = ({ name }: DataColumn): boolean => !table.columns.some((column) => column.name === name);
      return { columns: [...table.columns, ...named.filter(isFree)], coordinates, axes, rows, bounds };
    });
  }

  protected reportLeftOut(count: number, isLog: boolean): void {
    const message = `Left out ${counted(count, 'row')} with a coordinate that is missing${isLog ? ', or that is not positive on a log axis' : ''}.`;
    this.content.stage?.loads.setWarnings(this.content.tag, 'rows', count ? [{ message }] : []);
  }

  #color({ columns }: Placed, scale: Selection['scale'], column?: DataColumn): Categories | undefined {
    const { content, values } = this;
    const channel = content.colors as ColorChannel;
    const wantsCategories =
      !!column && (!!column.labels || ((values.categories ?? null) !== null && !isFalse(values.categories)));
    const stops =
      wantsCategories && values.colormap !== content.host.table.colormap.default ? channel.stops() : undefined;
    const found = wantsCategories
      ? this.#memos.categories.of([column.values, scale, values.categories, stops], () => {
          if (!('categories' in values)) return 'a surface can be coloured only by numbers.';
          try {
            return categoriesOf(
              column,
              scale.rows,
              values.categories === 'true' ? [] : splitNames(values.categories),
              stops,
            );
          } catch (error) {
            return (error as RangeError).message;
          }
        })
      : undefined;
    warn(content, 'color-by', values.colorBy ?? '', typeof found === 'string' && found, 'categories');
    const categories = typeof found === 'object' && found.names.length ? found : undefined;
    const valuesOn = (part: object, { values: all, labels }: Pick<DataColumn, 'values' | 'labels'>): Float64Array =>
      this.atVertices.get(part)?.(all, !!labels) ?? all;
    const named = (name: string): DataColumn => columns.find((each) => each.name === name)!;
    this.coloring = channel.update(
      found
        ? undefined
        : {
            owner: scale,
            names: columns.map(({ name }) => name),
            usual: 'z',
            parts: () => [scale],
            column: (part: object, name) => valuesOn(part, named(name)),
            labelsOf: (name) => named(name).labels,
            isDate: (name) => named(name).type === 'date',
          },
    );
    if (categories)
      this.coloring = channel.coloring = this.#memos.coloring.of([categories], () =>
        coloringOf(categories, (part) => valuesOn(part, { values: categories.codes })),
      );
    return categories;
  }
}
