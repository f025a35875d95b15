import type { DataColumn } from '../../../core/data/data-table.js';
import type { Measurements } from '../../../core/geometry/measure.js';
import type { Bounds, Vec3 } from '../../../core/geometry/types.js';
import type { Values } from '../../../core/params/param.js';
import { DotPlaces, DotsNode } from '../../../core/plot/dots-node.js';
import { afterTimers } from '../../../gl/frame-loop.js';
import { Content, type ContentHost } from '../../content/content.js';
import { ColorChannel } from '../plots/color-channel.js';
import { warn } from '../plots/warn.js';
import { Channel } from './channel.js';
import { Memo } from './memo.js';
import type { scatterParams } from './params.js';
import { sizesOf, type Sizes } from './sizes.js';
import { TablePlot, type Selection } from './table-plot.js';

/** Up to so many rows, a dot has so many CSS pixels. */
const USUAL_SIZES = [
  [300, 9],
  [3000, 6],
  [20_000, 4],
  [200_000, 3],
  [Infinity, 2],
];
const MANY_ROWS = 200_000;
/** The axes reach this fraction of their length beyond the outermost dots, or this far beyond a category. */
const [MARGIN, CATEGORY_MARGIN] = [0.04, 0.4];

function padded({ min, max }: Bounds, coordinates: DataColumn[]): Bounds {
  const margins = max.map((high, axis) => (coordinates[axis].labels ? CATEGORY_MARGIN : (high - min[axis]) * MARGIN));
  return {
    min: min.map((low, axis) => low - margins[axis]) as Vec3,
    max: max.map((high, axis) => high + margins[axis]) as Vec3,
  };
}

export class ScatterPlot extends TablePlot {
  sizes?: Sizes;
  readonly #sizeBy = new Channel(this.content, 'size-by');
  readonly #sizes = new Memo<Sizes>();

  update(url: string | undefined): Selection | undefined {
    const selection = this.select(url);
    const { sizeBy, sizeRange } = this.content.host.values as Values<typeof scatterParams>;
    const column = this.#sizeBy.read(selection?.placed.columns ?? [], sizeBy);
    const isNumbers = column?.type === 'number';
    warn(this.content, 'size-by', sizeBy ?? '', !!column && !isNumbers && 'that column holds no numbers.');
    const { scale } = selection ?? {};
    this.sizes = isNumbers
      ? this.#sizes.of([column.values, scale, sizeRange?.join()], () => sizesOf(column, scale!.rows, sizeRange))
      : undefined;
    return selection;
  }

  protected override alsoRead(): (DataColumn | undefined)[] {
    return [...this.#sizeBy.reads, ...super.alsoRead()];
  }
}

export class ScatterContent extends Content<DotsNode, Values<typeof scatterParams>> {
  override colors: ColorChannel = new ColorChannel(this);
  override readonly annotated = true;
  readonly #plot = new ScatterPlot(this);
  readonly #places = new Memo<DotPlaces>();
  readonly #levels = new Memo<Float32Array | undefined>();
  readonly #pause = this.slot<void>();

  constructor(host: ContentHost) {
    super(host, new DotsNode());
  }

  override get holdsPicture(): boolean {
    return this.#pause.pending;
  }

  override valueNames(): string[] {
    return this.#plot.names;
  }

  override measure(): Measurements {
    this.stage?.flush();
    return this.#plot.measure();
  }

  protected override update(): void {
    super.update();
    const { node } = this;
    const plot = this.#plot;
    const selection = plot.update(this.url('src'));
    node.bounds = selection?.scale.bounds && padded(selection.scale.bounds, selection.placed.coordinates);
    if (!selection || !node.bounds) return void (node.dots = undefined);
    const { placed, rows, scale } = selection;
    const places = this.#places.of([placed], () => new DotPlaces(placed.axes, placed.bounds!));
    // Placing so many rows and uploading them are each a long task, so the page gets a turn between the two.
    this.#pause.want(placed.rows.length > MANY_ROWS ? placed : undefined, afterTimers);
    const [r, g, b, a] = this.color(this.values.color);
    node.dots = {
      places,
      rows,
      diameters: plot.sizes?.diameters,
      largest: plot.sizes?.largest ?? this.values.size ?? USUAL_SIZES.find(([most]) => scale.rows.length <= most)![1],
      color: [r, g, b, a * this.values.opacity],
      coloring: plot.coloring,
      levels: this.#levels.of([plot.coloring, placed], () => plot.coloring?.levelsOf(placed)),
    };
  }
}
